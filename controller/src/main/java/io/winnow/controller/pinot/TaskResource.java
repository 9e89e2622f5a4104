package io.winnow.controller.pinot;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.controller.api.Status;
import io.winnow.table.sweep.SweepPlanner;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One task, by name. */
@Path("/tasks")
@Tag(name = "Tasks")
@Produces(MediaType.APPLICATION_JSON)
public final class TaskResource {
    private final Queues queues;
    private final ZoneId zone;

    public TaskResource(Queues queues, ZoneId zone) {
        this.queues = queues;
        this.zone = zone;
    }

    @GET
    @Path("task/{taskName}/state")
    @Operation(summary = "Get a task's state; 204 if it is not on record")
    public @Nullable JobState taskState(@PathParam("taskName") String taskName) {
        return queues.find(taskName).map(Job::state).orElse(null);
    }

    @GET
    @Path("task/{taskName}/debug")
    @Operation(summary = "Describe a task; verbosity=1 adds completed subtasks")
    public TaskDebug debugTask(
            @PathParam("taskName") String taskName,
            @QueryParam("verbosity") @Nullable String verbosity,
            @QueryParam("tableName") @Nullable String table) {
        TaskDebug.Writer writer = TaskDebug.Writer.of(zone, verbosity);
        return queues.find(taskName).map(job -> writer.describe(job, table)).orElse(TaskDebug.UNKNOWN);
    }

    @GET
    @Path("task/{taskName}/config")
    @Operation(summary = "List the configs of a task's subtasks")
    public List<SubtaskConfig> taskConfigs(@PathParam("taskName") String taskName) {
        return queues.find(taskName).stream()
                .flatMap(job -> job.subtasks().stream().map(subtask -> SubtaskConfig.of(job, subtask)))
                .toList();
    }

    /** The limits follow the table's config, so a task that has outlived its table has only its expiry. */
    @GET
    @Path("task/{taskName}/runtime/config")
    @Operation(summary = "Get the limits and the minion tag that apply to a task now")
    public Map<String, String> runtimeConfig(@PathParam("taskName") String taskName) {
        Map<String, String> config = new TreeMap<>();
        queues.policyOf(Unhandled.ifMissing(() -> queues.get(taskName))).ifPresent(policy -> {
            config.put(
                    "ConcurrentTasksPerWorker", Integer.toString(policy.slots().perMinion()));
            config.put("TaskTimeoutMs", Long.toString(policy.timeout().toMillis()));
            config.put("MinionWorkerGroupTag", policy.tag());
        });
        config.put("TaskExpireTimeMs", Long.toString(SweepPlanner.TASK_HISTORY_LIFE.toMillis()));
        return config;
    }

    @DELETE
    @Path("task/{taskName}")
    @Operation(summary = "Remove a task; an unfinished one needs a stopped type or forceDelete=true")
    public Status deleteTask(
            @PathParam("taskName") String taskName, @QueryParam("forceDelete") @Nullable String forceDelete) {
        if (Params.flag("forceDelete", forceDelete)) {
            queues.find(taskName).ifPresent(queues::delete);
        } else {
            Job job = queues.get(taskName);
            if (!job.stopped() && !job.task().state().isFinal()) {
                throw Unhandled.refusal(
                        "Task %s is still running or waiting. PUT /tasks/%s/stop first, or add forceDelete=true."
                                .formatted(taskName, job.task().taskType()));
            }
            queues.delete(job);
        }
        return new Status("Successfully deleted task: " + taskName);
    }
}
