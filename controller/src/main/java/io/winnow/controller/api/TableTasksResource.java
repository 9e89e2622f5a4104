package io.winnow.controller.api;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.Plugins;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.ControlSteps;
import io.winnow.table.commit.Decision;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An operator's hold on one table's tasks: suspension, quarantine and dead letters. */
@Path("/tables")
@Tag(name = "Upkeep")
@Produces(MediaType.APPLICATION_JSON)
public final class TableTasksResource {
    private final Leadership leadership;
    private final Plugins plugins;
    private final Clock clock;

    /** @param until null for a dead letter */
    public record Held(
            String taskType,
            String segment,
            boolean deadLetter,
            int failures,
            @Nullable Instant until,
            String subtask,
            String error) {}

    public record Replayed(List<String> replayed) {}

    public TableTasksResource(Leadership leadership, Plugins plugins, Clock clock) {
        this.leadership = leadership;
        this.plugins = plugins;
        this.clock = clock;
    }

    /** Running subtasks stop, and wait with the others. */
    @Operation(summary = "Pause one task type on one table")
    @PUT
    @Path("{name}/tasks/{taskType}/suspend")
    public Status suspend(@PathParam("name") String name, @PathParam("taskType") String taskType) {
        commitToEach(name, taskType, ControlSteps::suspend);
        return new Status(taskType + " is suspended on " + name);
    }

    @Operation(summary = "Resume a suspended task type on one table")
    @PUT
    @Path("{name}/tasks/{taskType}/resume")
    public Status resume(@PathParam("name") String name, @PathParam("taskType") String taskType) {
        commitToEach(name, taskType, ControlSteps::resume);
        return new Status(taskType + " is resumed on " + name);
    }

    /** Dead letters too. */
    @Operation(summary = "List quarantined segments and dead letters")
    @GET
    @Path("{name}/quarantine")
    public List<Held> quarantine(@PathParam("name") String name) {
        List<Held> held = new ArrayList<>();
        for (TableState table : Tables.all(leadership.catalog().log(name).state(), name, null)) {
            table.upkeep()
                    .controls()
                    .forEach((taskType, control) -> control.quarantined().forEach((segment, entry) -> {
                        if (entry.holdsAt(clock.instant())) {
                            held.add(new Held(
                                    taskType,
                                    segment,
                                    entry.isDeadLetter(),
                                    entry.failures(),
                                    entry.until(),
                                    entry.subtask(),
                                    entry.error()));
                        }
                    }));
        }
        return held;
    }

    /** With no {@code segments}, all of them. The next generator run may plan them again. */
    @Operation(summary = "Let quarantined segments and dead letters be planned again")
    @POST
    @Path("{name}/quarantine/replay")
    public Replayed replay(
            @PathParam("name") String name,
            @QueryParam("taskType") @Nullable String onlyType,
            @QueryParam("segments") List<String> segments) {
        List<String> replayed = new ArrayList<>();
        for (String taskType : onlyType == null ? plugins.types() : Set.of(onlyType)) {
            for (Change change : commitToEach(
                    name,
                    taskType,
                    steps -> steps.replay((segment, entry) -> segments.isEmpty() || segments.contains(segment)))) {
                replayed.addAll(((Change.AnnotateQuarantine) change).released());
            }
        }
        return new Replayed(replayed);
    }

    private List<Change> commitToEach(String name, String taskType, Function<ControlSteps, Decision> step) {
        TableLog log = leadership.catalog().log(name);
        List<TableState> tables = Tables.all(log.state(), name, null);
        if (tables.stream().noneMatch(table -> table.config().tasks().containsKey(taskType))) {
            plugins.get(taskType);
        }
        return tables.stream()
                .flatMap(table ->
                        log.commit(step.apply(new ControlSteps(TableRef.of(table), taskType))).changes().stream())
                .toList();
    }
}
