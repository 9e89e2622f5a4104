package io.winnow.controller.pinot;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.controller.api.Status;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.controller.task.Planner;
import io.winnow.spi.plan.Watermark;
import io.winnow.table.config.TableName;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** How far a task type has come on a table. Work is derived from the segments, so a watermark is too. */
@Path("/tasks")
@Tag(name = "Tasks")
@Produces(MediaType.APPLICATION_JSON)
public final class WatermarksResource {
    private final Leadership leadership;
    private final Planner planner;

    public WatermarksResource(Leadership leadership, Planner planner) {
        this.leadership = leadership;
        this.planner = planner;
    }

    @GET
    @Path("{taskType}/{tableNameWithType}/metadata")
    @Operation(summary = "Get a type's watermarks on a table, as a ZNRecord; {} if it has none")
    public Map<String, Object> taskMetadata(
            @PathParam("taskType") String taskType, @PathParam("tableNameWithType") String table) {
        Catalog catalog = leadership.catalog();
        List<Watermark> watermarks = catalog.find(TableName.rawOf(table))
                .map(TableLog::state)
                .flatMap(state -> TableName.typeOf(table)
                        .map(state.tables()::get)
                        .flatMap(found -> settings(catalog, state, found, taskType)
                                .map(given -> planner.plan(state, found, taskType, given))))
                .map(planned -> planned.plan().watermarks())
                .orElse(List.of());
        return znRecord(table, watermarks);
    }

    @DELETE
    @Path("{taskType}/{tableNameWithType}/metadata")
    @Operation(summary = "Succeed, as in Pinot; there is no stored watermark to reset")
    public Status deleteTaskMetadata(
            @PathParam("taskType") String taskType, @PathParam("tableNameWithType") String table) {
        return new Status("Successfully deleted metadata for task type: " + taskType + " from table: " + table);
    }

    private static Map<String, Object> znRecord(String table, List<Watermark> watermarks) {
        if (watermarks.isEmpty()) {
            return Map.of();
        }
        Map<String, String> fields = new TreeMap<>();
        watermarks.forEach(watermark -> fields.put(
                watermark.level().isEmpty() ? "watermarkMs" : "watermarkMs_" + watermark.level(),
                Long.toString(watermark.at().toEpochMilli())));
        Map<String, Object> record = new LinkedHashMap<>();
        record.put("id", table);
        record.put("simpleFields", fields);
        record.put("mapFields", Map.of());
        record.put("listFields", Map.of());
        return record;
    }

    /** A type that only ran ad hoc has the settings of its newest task on record. */
    private static Optional<Map<String, String>> settings(
            Catalog catalog, LogState state, TableState table, String taskType) {
        return Optional.ofNullable(
                        TaskConfigs.of(catalog.controls()).on(table.config()).get(taskType))
                .or(() -> state.tasks().values().stream()
                        .filter(task ->
                                task.taskType().equals(taskType) && task.table().equals(TableRef.of(table)))
                        .max(Comparator.comparing(TaskRecord::createdAt))
                        .map(TaskRecord::settings));
    }
}
