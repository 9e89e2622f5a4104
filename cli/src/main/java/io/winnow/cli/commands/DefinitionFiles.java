package io.winnow.cli.commands;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.table.config.ConfigJson;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files of {@code tables create} and {@code tables update}. */
final class DefinitionFiles {
    @Option(names = "--schema", paramLabel = "FILE", description = "The schema, as JSON.")
    @Nullable
    Path schema;

    @Option(names = "--config", paramLabel = "FILE", description = "The table config, as JSON.")
    @Nullable
    Path config;

    /** @param name of the schema, which is also the table's raw name */
    record Definition(
            String name,
            @Nullable JsonNode schema,
            @Nullable JsonNode config) {}

    /** Both files are read and matched before either is sent. */
    Definition read() throws IOException {
        JsonNode schemaJson = schema == null ? null : read(schema, "schemaName");
        JsonNode configJson = config == null ? null : read(config, "tableName");
        List<String> names = Stream.concat(
                        Stream.ofNullable(schemaJson)
                                .map(json -> json.path("schemaName").asText()),
                        Stream.ofNullable(configJson)
                                .map(json ->
                                        TableName.rawOf(json.path("tableName").asText())))
                .distinct()
                .toList();
        if (names.size() != 1) {
            throw ClientCommand.badUsage(
                    names.isEmpty()
                            ? "Give --schema, --config or both."
                            : "schemaName is " + names.get(0) + ", and tableName is " + names.get(1)
                                    + ". Make them equal.");
        }
        return new Definition(names.get(0), schemaJson, configJson);
    }

    private static JsonNode read(Path file, String nameField) throws IOException {
        if (Files.isDirectory(file)) {
            throw ClientCommand.badUsage(file + " is a folder. Name a JSON file.");
        }
        JsonNode json;
        try (InputStream in = Files.newInputStream(file)) {
            json = ConfigJson.read(in.readNBytes(ConfigJson.MAX_BYTES + 1), ErrorCode.INVALID_FILE);
        } catch (WinnowException e) {
            throw ClientCommand.badUsage(file + ": " + e.getMessage());
        }
        if (!json.path(nameField).isTextual()) {
            throw ClientCommand.badUsage(file + " has no " + nameField + ".");
        }
        return json;
    }
}
