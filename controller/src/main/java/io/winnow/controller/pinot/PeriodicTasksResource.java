package io.winnow.controller.pinot;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.Loop;
import io.winnow.cluster.access.Needs;
import io.winnow.cluster.access.Right;
import io.winnow.controller.api.Requests;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.Housekeeping;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.controller.task.Launcher;
import io.winnow.controller.task.Run;
import io.winnow.spi.data.TableType;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.TableState;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one of the leader's periodic duties now, and answers when it is done. */
@Path("/periodictask")
@Tag(name = "Periodic tasks")
@Produces(MediaType.APPLICATION_JSON)
public final class PeriodicTasksResource {
    private static final Logger LOG = LoggerFactory.getLogger(PeriodicTasksResource.class);

    private final Leadership leadership;
    private final Launcher launcher;
    private final Housekeeping housekeeping;
    private final Map<String, Duty> duties = new LinkedHashMap<>();

    /** @param taskId names this run in the controller's log */
    public record PeriodicRun(
            String taskId,
            @JsonProperty("isSuccessful") boolean isSuccessful,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> errors) {}

    /** The steps of a duty on one log, for the chosen tables of it. One that fails does not stop the others. */
    private interface Duty {
        Stream<Loop.Job> steps(Catalog catalog, TableLog log, List<TableState> tables);
    }

    public PeriodicTasksResource(Leadership leadership, Launcher launcher, Housekeeping housekeeping) {
        this.leadership = leadership;
        this.launcher = launcher;
        this.housekeeping = housekeeping;
        duties.put("PinotTaskManager", (catalog, log, tables) -> generate(catalog, tables));
        duties.put("RetentionManager", (catalog, log, tables) -> applyRetention(log, tables));
        duties.put("DeepStoreSweeper", (catalog, log, tables) -> Stream.of(() -> housekeeping.sweep(catalog, log)));
    }

    @GET
    @Path("names")
    @Operation(summary = "List the periodic tasks that can be run on request")
    public List<String> periodicTaskNames() {
        return List.copyOf(duties.keySet());
    }

    @GET
    @Path("run")
    @Operation(summary = "Run a periodic task now; the same as the POST")
    @Needs(Right.ADMIN)
    public PeriodicRun runPeriodicTaskByGet(
            @QueryParam("taskname") @Nullable String name,
            @QueryParam("tableName") @Nullable String table,
            @QueryParam("type") @Nullable String type) {
        return runPeriodicTask(name, table, type);
    }

    @POST
    @Path("run")
    @Operation(summary = "Run a periodic task now, on all tables or on one")
    public PeriodicRun runPeriodicTask(
            @QueryParam("taskname") @Nullable String name,
            @QueryParam("tableName") @Nullable String table,
            @QueryParam("type") @Nullable String typeText) {
        Duty duty = name == null ? null : duties.get(name);
        if (duty == null) {
            throw new WinnowException(
                    ErrorCode.NOT_FOUND,
                    "Periodic task '" + name + "' not found. Give taskname, one of " + duties.keySet() + ".");
        }
        TableType type = Requests.type(typeText);
        Catalog catalog = leadership.catalog();
        List<Loop.Job> steps = new ArrayList<>();
        List<String> errors = new ArrayList<>();
        if (table == null) {
            catalog.forEachLog("load", log -> {
                        List<TableState> tables = log.state().tables().values().stream()
                                .filter(found -> type == null || found.name().type() == type)
                                .toList();
                        if (type == null || !tables.isEmpty()) {
                            duty.steps(catalog, log, tables).forEach(steps::add);
                        }
                    })
                    .forEach(unreadable -> errors.add("The log of " + unreadable + " cannot be loaded."));
        } else {
            TableLog log = catalog.log(table);
            duty.steps(catalog, log, Tables.all(log.state(), table, type)).forEach(steps::add);
        }
        String runId = "api-" + UUID.randomUUID().toString().substring(0, 8);
        LOG.info("Run {} of {} on {}", runId, name, requireNonNullElse(table, "all tables"));
        for (Loop.Job step : steps) {
            try {
                step.run();
            } catch (IOException | WinnowException e) {
                errors.add(String.valueOf(e.getMessage()));
            }
        }
        return new PeriodicRun(runId, errors.isEmpty(), errors);
    }

    private Stream<Loop.Job> generate(Catalog catalog, List<TableState> tables) {
        return tables.stream()
                .flatMap(table -> TaskConfigs.of(catalog.controls()).on(table.config()).keySet().stream()
                        .map(taskType -> Run.of(table.name(), taskType, Run.Trigger.CRON_TRIGGER)))
                .map(run -> () -> launcher.launch(catalog, run));
    }

    private Stream<Loop.Job> applyRetention(TableLog log, List<TableState> tables) {
        return tables.stream().map(table -> () -> housekeeping.applyRetention(log, table));
    }
}
