package io.winnow.controller.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.controller.catalog.Definitions;
import io.winnow.controller.catalog.Definitions.Expect;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.controller.task.Triggers;
import io.winnow.spi.data.TableType;
import io.winnow.table.config.Parsed;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.glassfish.grizzly.http.server.Request;
import org.jspecify.annotations.Nullable;

@Path("/tables")
@Tag(name = "Tables")
@Produces(MediaType.APPLICATION_JSON)
public final class TablesResource {
    private final Leadership leadership;
    private final Definitions definitions;
    private final Triggers triggers;

    /** @param unreadable names whose log cannot be loaded; asking for one of them tells why */
    public record Names(
            List<String> tables,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Set<String> unreadable) {}

    public TablesResource(Leadership leadership, Definitions definitions, Triggers triggers) {
        this.leadership = leadership;
        this.definitions = definitions;
        this.triggers = triggers;
    }

    /** As in Pinot, names are raw unless a type is asked for. */
    @Operation(summary = "List the tables", description = "Names are raw unless a type is asked for.")
    @GET
    public Names list(
            @QueryParam("type") @Nullable String typeText,
            @QueryParam("taskType") @Nullable String taskType,
            @QueryParam("sortAsc") @DefaultValue("true") String ascending) {
        TableType type = Requests.type(typeText);
        TaskConfigs configs = TaskConfigs.of(leadership.catalog().controls());
        List<LogState> states = new ArrayList<>();
        Set<String> unreadable = leadership.catalog().forEachLog("load", log -> states.add(log.state()));
        return new Names(
                states.stream()
                        .flatMap(state -> state.tables().values().stream())
                        .filter(table -> type == null || table.name().type() == type)
                        .filter(table ->
                                taskType == null || configs.on(table.config()).containsKey(taskType))
                        .map(table ->
                                type == null ? table.name().raw() : table.name().toString())
                        .distinct()
                        .sorted(
                                Params.flag("sortAsc", ascending)
                                        ? Comparator.<String>naturalOrder()
                                        : Comparator.<String>reverseOrder())
                        .toList(),
                unreadable);
    }

    @Operation(
            summary = "Create a table",
            description =
                    "Its schema must exist. The answer names what is not honoured, and gives each trigger in words.")
    @POST
    public Status.OfDefinition create(
            InputStream body, @BeanParam WriteOptions.OfTable options, @Context Request request) throws IOException {
        List<String> ignored = options.warnings();
        JsonNode json = Requests.json(body, ErrorCode.INVALID_TABLE_CONFIG);
        Definitions.Written written =
                definitions.putTable(leadership.catalog(), json, Expect.ABSENT, Requests.audit(request));
        return answer("Table " + written.config().value().name() + " successfully added", written, ignored);
    }

    @Operation(summary = "Get a table's configs, by type")
    @GET
    @Path("{name}")
    public Map<TableType, JsonNode> get(@PathParam("name") String name, @QueryParam("type") @Nullable String type) {
        Map<TableType, JsonNode> configs = new EnumMap<>(TableType.class);
        Tables.all(leadership.catalog().log(name).state(), name, Requests.type(type))
                .forEach(
                        table -> configs.put(table.name().type(), table.config().source()));
        return configs;
    }

    @Operation(summary = "Replace a table's config", description = "A changed schedule acts at once.")
    @PUT
    @Path("{name}")
    public Status.OfDefinition update(
            @PathParam("name") String name,
            InputStream body,
            @BeanParam WriteOptions.OfTable options,
            @Context Request request)
            throws IOException {
        List<String> ignored = options.warnings();
        JsonNode json = Requests.json(body, ErrorCode.INVALID_TABLE_CONFIG);
        TableName given = TableConfigParser.name(json);
        if (!name.equals(given.raw()) && !name.equals(given.toString())) {
            throw new WinnowException(
                    ErrorCode.INVALID_TABLE_CONFIG,
                    "tableName is " + given + ", and the path says " + name + ". Make them equal.");
        }
        return answer(
                "Table config updated for " + name,
                definitions.putTable(leadership.catalog(), json, Expect.PRESENT, Requests.audit(request)),
                ignored);
    }

    @Operation(
            summary = "Delete a table",
            description = "The name is free at once; the files go after their grace period.")
    @DELETE
    @Path("{name}")
    public Status delete(
            @PathParam("name") String name,
            @QueryParam("type") @Nullable String type,
            @QueryParam("retention") @Nullable String retention,
            @QueryParam("ignoreActiveTasks") @Nullable String ignoreActiveTasks,
            @Context Request request) {
        Definitions.Deletion deletion = new Definitions.Deletion(
                name,
                Requests.type(type),
                Requests.retention(retention),
                Params.flag("ignoreActiveTasks", ignoreActiveTasks));
        return new Status("Tables: " + definitions.deleteTables(leadership.catalog(), deletion, Requests.audit(request))
                + " deleted");
    }

    private Status.OfDefinition answer(String status, Definitions.Written written, List<String> ignored) {
        Parsed<TableConfig> parsed = written.config();
        List<String> warnings = Stream.of(parsed.warnings(), triggers.warnings(parsed.value()), ignored)
                .flatMap(List::stream)
                .toList();
        return new Status.OfDefinition(
                status, parsed.unrecognizedProperties(), warnings, triggers.describe(parsed.value()), written.stream());
    }
}
