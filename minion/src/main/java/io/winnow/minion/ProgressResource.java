package io.winnow.minion;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.http.Params;
import io.winnow.cluster.wire.AttemptReport;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Pinot's routes for what one minion is doing. A name that it does not know is left out of the answer. */
@Path("/tasks/subtask")
@Tag(name = "Progress")
@Produces(MediaType.APPLICATION_JSON)
public final class ProgressResource {
    private final Diaries diaries;

    ProgressResource(Diaries diaries) {
        this.diaries = diaries;
    }

    @GET
    @Path("progress")
    @Operation(summary = "Get the timestamped events of the named subtasks, or of all")
    public Map<String, List<AttemptReport.Event>> events(@QueryParam("subtaskNames") @Nullable String names) {
        Map<String, List<AttemptReport.Event>> events = new LinkedHashMap<>();
        reports(names, null).forEach((subtask, report) -> events.put(subtask, report.progress()));
        return events;
    }

    @GET
    @Path("state/progress")
    @Operation(summary = "Get the state, events and times of subtasks, chosen by name or by state")
    public Map<String, AttemptReport> reports(
            @QueryParam("subtaskNames") @Nullable String names, @QueryParam("subTaskState") @Nullable String state) {
        List<String> chosen = Params.list(names);
        Optional<AttemptReport.State> wanted = Params.choice("subTaskState", state, AttemptReport.State.class);
        if (!chosen.isEmpty() && wanted.isPresent()) {
            throw new WinnowException(ErrorCode.INVALID_REQUEST, "Give subtaskNames or subTaskState, not both.");
        }
        Map<String, AttemptReport> reports = diaries.reports();
        reports.keySet().removeIf(subtask -> !chosen.isEmpty() && !chosen.contains(subtask));
        wanted.ifPresent(only -> reports.values().removeIf(report -> report.taskState() != only));
        return reports;
    }

    @GET
    @Path("progressStats")
    @Operation(summary = "Get a subtask's state, stage, and time in each stage")
    public Map<String, AttemptReport.Stats> stats(@QueryParam("subtaskName") @Nullable String name) {
        Map<String, AttemptReport.Stats> stats = new LinkedHashMap<>();
        reports(name, null).forEach((subtask, report) -> stats.put(subtask, report.progressStats()));
        return stats;
    }
}
