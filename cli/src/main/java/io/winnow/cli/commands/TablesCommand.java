package io.winnow.cli.commands;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cli.client.Answer;
import io.winnow.cli.client.Answers;
import io.winnow.cli.client.WinnowClient;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tables",
        description = "Create, list, show, update and delete tables.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            TablesCommand.Create.class,
            TablesCommand.ListAll.class,
            TablesCommand.Show.class,
            TablesCommand.Update.class,
            TablesCommand.Delete.class
        })
public final class TablesCommand {
    @Command(name = "create", description = "Create a table. --schema may be left out if the schema exists.")
    static final class Create extends ClientCommand {
        @Mixin
        DefinitionFiles files = new DefinitionFiles();

        @Override
        protected int run(WinnowClient client, Output output) throws IOException {
            if (files.config == null) {
                throw badUsage("Give the table's config with --config.");
            }
            DefinitionFiles.Definition definition = files.read();
            Map<String, Answer<Answers.Written>> written = new LinkedHashMap<>();
            Optional.ofNullable(definition.schema())
                    .flatMap(schema -> createSchema(client, definition.name(), schema))
                    .ifPresent(answer -> written.put("schema", answer));
            try {
                written.put("table", client.createTable(requireNonNull(definition.config())));
            } catch (WinnowException e) {
                // Otherwise a second try, with a corrected schema, would find this one in its way.
                if (written.containsKey("schema") && e.code().httpStatus() == 400) {
                    client.deleteUnusedSchema(definition.name());
                }
                throw e;
            }
            return report(output, "Created " + definition.name() + ".", written);
        }

        /** Empty if the same one exists. */
        private static Optional<Answer<Answers.Written>> createSchema(
                WinnowClient client, String name, JsonNode schema) {
            try {
                return Optional.of(client.createSchema(schema));
            } catch (WinnowException e) {
                if (e.code() != ErrorCode.ALREADY_EXISTS) {
                    throw e;
                }
                if (!client.schema(name).equals(schema)) {
                    throw new WinnowException(
                            e.code(),
                            "A different schema " + name
                                    + " exists. Leave --schema out, or change it with bin/winnow tables update.",
                            e);
                }
                return Optional.empty();
            }
        }
    }

    @Command(name = "list", description = "List the tables.")
    static final class ListAll extends ClientCommand {
        @Override
        protected int run(WinnowClient client, Output output) throws IOException {
            Answers.TableNames names = client.tables();
            output.result(
                    names,
                    Output.table(
                            "TABLE TYPE",
                            names.tables(),
                            name -> Output.row(
                                    TableName.rawOf(name),
                                    TableName.typeOf(name).orElseThrow()),
                            "There are no tables."));
            output.warnOfEach(names.problems());
            return OK;
        }
    }

    @Command(name = "show", description = "Show a table's schema and config.")
    static final class Show extends ClientCommand {
        @Parameters(paramLabel = "TABLE", description = "The table, with or without its suffix.")
        String table = "";

        record Shown(JsonNode schema, Map<String, JsonNode> configs) {}

        @Override
        protected int run(WinnowClient client, Output output) throws IOException {
            Map<String, JsonNode> configs = client.configs(table);
            JsonNode schema = client.schema(TableName.rawOf(table));
            List<String> keys = schema.path("primaryKeyColumns")
                    .valueStream()
                    .map(JsonNode::asText)
                    .toList();
            List<JsonNode> columns = schema.properties().stream()
                    .filter(entry -> entry.getKey().endsWith("FieldSpecs"))
                    .flatMap(entry -> entry.getValue().valueStream())
                    .toList();
            List<String> lines = new ArrayList<>(Output.table(
                    "COLUMN TYPE KEY",
                    columns,
                    column -> Output.row(
                            column.path("name").asText(),
                            column.path("dataType").asText()
                                    + (column.path("singleValueField").asBoolean(true) ? "" : "[]"),
                            keys.contains(column.path("name").asText()) ? "yes" : ""),
                    "The schema has no columns."));
            for (Map.Entry<String, JsonNode> config : configs.entrySet()) {
                lines.addAll(List.of("", config.getKey()));
                lines.addAll(Output.pretty(config.getValue()));
            }
            output.result(new Shown(schema, configs), lines);
            return OK;
        }
    }

    @Command(name = "update", description = "Replace the schema, the config, or first one and then the other.")
    static final class Update extends ClientCommand {
        @Mixin
        DefinitionFiles files = new DefinitionFiles();

        @Option(
                names = "--drop-columns",
                description = "Drop the columns that the schema leaves out, rather than refuse.")
        boolean dropColumns;

        @Override
        protected int run(WinnowClient client, Output output) throws IOException {
            DefinitionFiles.Definition definition = files.read();
            Map<String, Answer<Answers.Written>> written = new LinkedHashMap<>();
            Optional.ofNullable(definition.schema())
                    .ifPresent(schema -> written.put("schema", updateSchema(client, definition.name(), schema)));
            try {
                Optional.ofNullable(definition.config())
                        .ifPresent(config -> written.put("table", client.updateTable(definition.name(), config)));
            } catch (WinnowException e) {
                throw written.isEmpty()
                        ? e
                        : new WinnowException(e.code(), e.getMessage() + " The schema was updated.", e);
            }
            return report(output, "Updated " + definition.name() + ".", written);
        }

        private Answer<Answers.Written> updateSchema(WinnowClient client, String name, JsonNode schema) {
            try {
                return dropColumns
                        ? client.updateSchemaDroppingColumns(name, schema)
                        : client.updateSchema(name, schema);
            } catch (WinnowException e) {
                throw new WinnowException(e.code(), e.getMessage().replace("force=true", "--drop-columns"), e);
            }
        }
    }

    @Command(name = "delete", description = "Delete a table and its rows, and its schema unless another table has it.")
    static final class Delete extends ClientCommand {
        @Parameters(
                paramLabel = "TABLE",
                description = "The table. Without a suffix, both its OFFLINE and REALTIME parts.")
        String table = "";

        @Option(names = "--cancel-tasks", description = "Cancel running tasks, rather than refuse.")
        boolean cancelTasks;

        @Option(names = "--keep-schema", description = "Leave the schema.")
        boolean keepSchema;

        record Deleted(String tableName, boolean schemaDeleted) {}

        @Override
        protected int run(WinnowClient client, Output output) throws IOException {
            try {
                if (cancelTasks) {
                    client.deleteTableAndTasks(table);
                } else {
                    client.deleteTable(table);
                }
            } catch (WinnowException e) {
                throw new WinnowException(
                        e.code(), e.getMessage().replace("ignoreActiveTasks=true", "--cancel-tasks"), e);
            }
            boolean schemaDeleted = !keepSchema && client.deleteUnusedSchema(TableName.rawOf(table));
            output.result(
                    new Deleted(table, schemaDeleted),
                    List.of("Deleted " + table + (schemaDeleted ? " and its schema." : ".")));
            return OK;
        }
    }

    private static int report(Output output, String headline, Map<String, Answer<Answers.Written>> written)
            throws IOException {
        List<String> lines = new ArrayList<>(List.of(headline));
        Map<String, JsonNode> json = new LinkedHashMap<>();
        for (Map.Entry<String, Answer<Answers.Written>> entry : written.entrySet()) {
            Answers.Written answer = entry.getValue().value();
            json.put(entry.getKey(), entry.getValue().json());
            lines.addAll(StreamLines.ofWrite(entry.getValue().json().path("stream")));
            requireNonNullElse(answer.schedules(), List.<Answers.Schedule>of())
                    .forEach(schedule ->
                            lines.add(schedule.taskType() + " runs " + StatusCommand.inWords(schedule) + "."));
            output.warnOfEach(requireNonNullElse(answer.warnings(), List.of()));
            for (String property : answer.unrecognizedProperties().keySet()) {
                output.warn("The " + entry.getKey() + "'s " + property + " is not recognized, and has no effect.");
            }
        }
        output.result(json, lines);
        return ClientCommand.OK;
    }
}
