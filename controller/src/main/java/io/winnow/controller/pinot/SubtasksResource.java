package io.winnow.controller.pinot;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.cluster.wire.AttemptReport;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The subtasks of one task. The paths take the task's name. */
@Path("/tasks")
@Tag(name = "Tasks")
@Produces(MediaType.APPLICATION_JSON)
public final class SubtasksResource {
    private final Queues queues;
    private final MinionReports reports;

    public SubtasksResource(Queues queues, MinionReports reports) {
        this.queues = queues;
        this.reports = reports;
    }

    @GET
    @Path("subtask/{taskName}/state")
    @Operation(summary = "Get the state of each subtask; null while it waits for a minion")
    public Map<String, @Nullable SubtaskState> subtaskStates(@PathParam("taskName") String taskName) {
        Map<String, @Nullable SubtaskState> states = new LinkedHashMap<>();
        job(taskName).subtasks().forEach(subtask -> states.put(subtask.id(), subtask.state()));
        return states;
    }

    @GET
    @Path("subtask/{taskName}/config")
    @Operation(summary = "Get the config of each subtask, or of those named")
    public Map<String, SubtaskConfig> subtaskConfigs(
            @PathParam("taskName") String taskName, @QueryParam("subtaskNames") @Nullable String names) {
        Map<String, SubtaskConfig> configs = new LinkedHashMap<>();
        queues.find(taskName)
                .ifPresent(job -> job.subtasks(names)
                        .forEach(subtask -> configs.put(subtask.id(), SubtaskConfig.of(job, subtask))));
        return configs;
    }

    /** A value is a list of events, or a sentence on why there is none. */
    @GET
    @Path("subtask/{taskName}/progress")
    @Operation(summary = "Get the timestamped events of each subtask's latest attempt")
    public Map<String, Object> subtaskProgress(
            @PathParam("taskName") String taskName, @QueryParam("subtaskNames") @Nullable String names) {
        List<Job.Subtask> subtasks = job(taskName).subtasks(names);
        Set<String> minions = subtasks.stream()
                .flatMap(subtask -> Stream.ofNullable(subtask.minion()))
                .collect(Collectors.toSet());
        Map<String, Map<String, AttemptReport>> byMinion = reports.fetch(minions::contains, null);
        Map<String, Object> progress = new LinkedHashMap<>();
        subtasks.forEach(subtask -> progress.put(subtask.id(), progressOf(subtask, byMinion)));
        return progress;
    }

    @GET
    @Path("subtask/workers/progress")
    @Operation(summary = "Get what each live minion reports of its attempts")
    public Map<String, Map<String, AttemptReport>> workersProgress(
            @QueryParam("subTaskState") @Nullable String state,
            @QueryParam("minionWorkerIds") @Nullable String minionIds) {
        List<String> chosen = Params.list(minionIds);
        return reports.fetch(
                id -> chosen.isEmpty() || chosen.contains(id),
                Params.choice("subTaskState", state, AttemptReport.State.class).orElse(null));
    }

    private Job job(String taskName) {
        return Unhandled.ifMissing(() -> queues.get(taskName));
    }

    private static Object progressOf(Job.Subtask subtask, Map<String, Map<String, AttemptReport>> byMinion) {
        String minion = subtask.minion();
        if (minion == null) {
            return "No worker has run this subtask";
        }
        AttemptReport report = byMinion.getOrDefault(minion, Map.of()).get(subtask.id());
        return report == null
                ? "No status from worker: " + minion + ". Got status: " + subtask.state() + " from Helix"
                : report.progress();
    }
}
