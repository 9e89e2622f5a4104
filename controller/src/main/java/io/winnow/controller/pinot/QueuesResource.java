package io.winnow.controller.pinot;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tasks of one type. */
@Path("/tasks")
@Tag(name = "Tasks")
@Produces(MediaType.APPLICATION_JSON)
public final class QueuesResource {
    private final Queues queues;
    private final ZoneId zone;

    public QueuesResource(Queues queues, ZoneId zone) {
        this.queues = queues;
        this.zone = zone;
    }

    @GET
    @Path("tasktypes")
    @Operation(summary = "List the task types that have tasks on record or are stopped")
    public Set<String> taskTypes() {
        return queues.types();
    }

    @GET
    @Path("summary")
    @Operation(summary = "Count running and waiting subtasks by tenant and type")
    public TaskSummary summary(@QueryParam("tenant") @Nullable String tenant) {
        return TaskSummary.of(queues, tenant);
    }

    @GET
    @Path("{taskType}/state")
    @Operation(summary = "Tell whether a task type is stopped")
    public @Nullable JobState queueState(@PathParam("taskType") String taskType) {
        return queues.exists(taskType) ? queues.state(taskType) : null;
    }

    @GET
    @Path("{taskType}/tasks")
    @Operation(summary = "List the names of a type's tasks, newest first")
    public List<String> taskNames(@PathParam("taskType") String taskType) {
        return queues.ofExistingType(taskType).stream().map(Job::id).toList();
    }

    @GET
    @Path("{taskType}/tasks/count")
    @Operation(summary = "Count a type's tasks")
    public int taskCount(@PathParam("taskType") String taskType) {
        return Unhandled.ifMissing(() -> queues.ofExistingType(taskType)).size();
    }

    @GET
    @Path("{taskType}/taskstates")
    @Operation(summary = "Get the state of each task of a type")
    public Map<String, JobState> taskStates(@PathParam("taskType") String taskType) {
        return byName(Unhandled.ifMissing(() -> queues.ofExistingType(taskType)).stream(), Job::state);
    }

    @GET
    @Path("{taskType}/taskcounts")
    @Operation(summary = "Count the subtasks of each task of a type, by state")
    public Map<String, SubtaskCount> subtaskCounts(
            @PathParam("taskType") String taskType,
            @QueryParam("state") @Nullable String state,
            @QueryParam("table") @Nullable String table) {
        List<JobState> states = Params.list(state).stream()
                .flatMap(name -> Params.choice("state", name, JobState.class).stream())
                .toList();
        return byName(
                jobs(taskType, table).filter(job -> states.isEmpty() || states.contains(job.state())),
                job -> SubtaskCount.of(job.subtasks()));
    }

    @GET
    @Path("{taskType}/debug")
    @Operation(summary = "Describe each task of a type; verbosity=1 adds completed subtasks")
    public Map<String, TaskDebug> debugType(
            @PathParam("taskType") String taskType, @QueryParam("verbosity") @Nullable String verbosity) {
        return debug(taskType, null, verbosity);
    }

    @GET
    @Path("{taskType}/{tableNameWithType}/state")
    @Operation(summary = "Get the state of each task of a type on one table")
    public Map<String, JobState> taskStatesOfTable(
            @PathParam("taskType") String taskType, @PathParam("tableNameWithType") String table) {
        return byName(jobs(taskType, table), Job::state);
    }

    @GET
    @Path("{taskType}/{tableNameWithType}/debug")
    @Operation(summary = "Describe each task of a type on one table")
    public Map<String, TaskDebug> debugTable(
            @PathParam("taskType") String taskType,
            @PathParam("tableNameWithType") String table,
            @QueryParam("verbosity") @Nullable String verbosity) {
        return debug(taskType, table, verbosity);
    }

    private Map<String, TaskDebug> debug(String taskType, @Nullable String table, @Nullable String verbosity) {
        TaskDebug.Writer writer = TaskDebug.Writer.of(zone, verbosity);
        return byName(jobs(taskType, table), job -> writer.describe(job, table));
    }

    private Stream<Job> jobs(String taskType, @Nullable String table) {
        return queues.ofType(taskType).stream().filter(job -> job.isOn(table));
    }

    private static <T> Map<String, T> byName(Stream<Job> jobs, Function<Job, T> view) {
        Map<String, T> views = new TreeMap<>();
        jobs.forEach(job -> views.put(job.id(), view.apply(job)));
        return views;
    }
}
