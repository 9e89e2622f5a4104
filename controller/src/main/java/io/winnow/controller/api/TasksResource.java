package io.winnow.controller.api;

import static java.util.Objects.requireNonNullElse;

import io.winnow.cluster.Plugins;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.task.Attempts;
import io.winnow.controller.task.Launcher;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

@Path("/tasks")
@Produces(MediaType.APPLICATION_JSON)
public final class TasksResource {
    private static final Logger LOG = LoggerFactory.getLogger(TasksResource.class);

    private final Leadership leadership;
    private final Plugins plugins;
    private final Launcher launcher;
    private final Attempts attempts;

    public TasksResource(Leadership leadership, Plugins plugins, Launcher launcher, Attempts attempts) {
        this.leadership = leadership;
        this.plugins = plugins;
        this.launcher = launcher;
        this.attempts = attempts;
    }

    /** Pinot's shape: each type that ran maps to its new tasks, comma-joined. */
    @POST
    @Path("schedule")
    public Map<String, String> schedule(
            @QueryParam("taskType") @Nullable String onlyType, @QueryParam("tableName") @Nullable String onlyTable) {
        Map<String, List<String>> tasks = new TreeMap<>();
        List<String> generationErrors = new ArrayList<>();
        for (TableLog log : leadership.catalog().logs()) {
            if (onlyTable != null && !log.name().equals(TableName.rawOf(onlyTable))) {
                continue;
            }
            try {
                for (TableState table : log.state().tables().values()) {
                    if (onlyTable == null
                            || onlyTable.equals(log.name())
                            || onlyTable.equals(table.name().toString())) {
                        launchAll(log, table, onlyType, tasks);
                    }
                }
            } catch (RuntimeException e) {
                LOG.warn(
                        "Cannot generate tasks for {}: {}",
                        log.name(),
                        e.getMessage(),
                        e instanceof WinnowException ? null : e);
                generationErrors.add(log.name() + ": " + (e instanceof WinnowException ? e.getMessage() : e));
            }
        }
        Map<String, String> answer = new LinkedHashMap<>();
        tasks.forEach((taskType, ids) -> answer.put(taskType, String.join(",", ids)));
        answer.put("generationErrors", String.join(",", generationErrors));
        answer.put(
                "schedulingErrors",
                tasks.isEmpty() && generationErrors.isEmpty() ? nothingMatches(onlyType, onlyTable) : "");
        return answer;
    }

    @GET
    @Path("{taskType}")
    public List<TaskView> list(@PathParam("taskType") String taskType) {
        return records(taskType)
                .sorted(Comparator.comparing(TaskRecord::createdAt).reversed())
                .map(TaskView::brief)
                .toList();
    }

    @GET
    @Path("{taskType}/{taskId: Task_[^/]+}")
    public TaskView get(@PathParam("taskType") String taskType, @PathParam("taskId") String taskId) {
        return records(taskType)
                .filter(task -> task.id().equals(taskId))
                .findFirst()
                .map(task -> TaskView.full(task, attempts))
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.NOT_FOUND,
                        "There is no task " + taskId + ". GET /tasks/" + taskType + " lists those of the last day."));
    }

    private void launchAll(TableLog log, TableState table, @Nullable String onlyType, Map<String, List<String>> tasks) {
        for (String taskType : table.config().tasks().keySet()) {
            if (onlyType == null || onlyType.equals(taskType)) {
                Optional<String> task = launcher.launch(log, table.name(), taskType, Launcher.Trigger.MANUAL_TRIGGER);
                tasks.computeIfAbsent(taskType, absent -> new ArrayList<>())
                        .addAll(task.stream().toList());
            }
        }
    }

    private static String nothingMatches(@Nullable String taskType, @Nullable String table) {
        return "No table%s has %s under task.taskTypeConfigsMap."
                .formatted(table == null ? "" : " named " + table, requireNonNullElse(taskType, "a task type"));
    }

    private Stream<TaskRecord> records(String taskType) {
        plugins.get(taskType);
        return leadership.catalog().states().stream()
                .flatMap(state -> state.tasks().values().stream())
                .filter(task -> task.taskType().equals(taskType));
    }
}
