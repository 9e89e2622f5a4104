package io.winnow.controller.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.http.Params;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.Leadership;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.policy.CommonSettings;
import io.winnow.controller.policy.TableFilter;
import io.winnow.controller.task.ManualRuns;
import io.winnow.controller.task.TaskBook;
import io.winnow.spi.settings.Setting;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TaskRecord;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Starting tasks, and Winnow's own view of them. */
@Path("/tasks")
@Tag(name = "Tasks")
@Produces(MediaType.APPLICATION_JSON)
public final class TasksResource {
    private final Leadership leadership;
    private final Plugins plugins;
    private final ManualRuns runs;
    private final TaskViews views;

    public record Released(List<String> released) {}

    public TasksResource(Leadership leadership, Plugins plugins, ManualRuns runs, TaskViews views) {
        this.leadership = leadership;
        this.plugins = plugins;
        this.runs = runs;
        this.views = views;
    }

    /** Pinot's shape: each type that ran maps to its new tasks, comma-joined. */
    @Operation(
            summary = "Run the generators now",
            description = "Each type that ran maps to its new tasks, comma-joined.")
    @POST
    @Path("schedule")
    public Map<String, String> schedule(
            @QueryParam("taskType") @Nullable String taskType,
            @QueryParam("tableName") @Nullable String tableName,
            @QueryParam("minionInstanceTag") @Nullable String tag,
            @QueryParam("planOnly") @Nullable String planOnly) {
        Map<String, String> overrides = new TreeMap<>();
        Params.parse(CommonSettings.MINION_TAG, tag)
                .ifPresent(value -> overrides.put(CommonSettings.MINION_TAG.key(), value));
        if (Params.flag("planOnly", planOnly)) {
            overrides.put(CommonSettings.EXECUTION_MODE.key(), CommonSettings.ExecutionMode.DEFERRED.name());
        }
        ManualRuns.Scheduled scheduled = runs.schedule(leadership.catalog(), taskType, tableName, overrides);
        Map<String, String> answer = new LinkedHashMap<>();
        scheduled.tasks().forEach((type, ids) -> answer.put(type, String.join(",", ids)));
        answer.put("generationErrors", String.join(",", scheduled.generationErrors()));
        answer.put("schedulingErrors", String.join(",", scheduled.schedulingErrors()));
        return answer;
    }

    @Operation(
            summary = "Run one generator with the given settings, configured or not",
            description = "In place of tableName, including_tables and excluding_tables choose tables by pattern.")
    @POST
    @Path("execute")
    public Map<String, String> execute(InputStream body) throws IOException {
        JsonNode request = Requests.json(body, ErrorCode.INVALID_REQUEST);
        String taskType = Requests.text(request, "taskType").orElseThrow(() -> Requests.missing("taskType"));
        Optional<String> tableName = Requests.text(request, "tableName");
        String taskName = Requests.text(request, "taskName").orElse(null);
        Map<String, String> overrides = Requests.textMap(request.path("taskConfigs"), "taskConfigs");
        Optional<Pattern> including = tablePattern(request, TableFilter.INCLUDING);
        Optional<Pattern> excluding = tablePattern(request, TableFilter.EXCLUDING);
        if (tableName.isPresent() ? including.isPresent() || excluding.isPresent() : including.isEmpty()) {
            throw Requests.missing("tableName, or else including_tables and perhaps excluding_tables");
        }
        return tableName.isPresent()
                ? runs.execute(leadership.catalog(), taskType, tableName.get(), taskName, overrides)
                : runs.executeOnEach(
                        leadership.catalog(),
                        taskType,
                        new TableFilter(including.orElseThrow(), excluding),
                        taskName,
                        overrides);
    }

    private static Optional<Pattern> tablePattern(JsonNode request, Setting<Pattern> field) {
        return Params.parse(field, Requests.text(request, field.key()).orElse(null));
    }

    /** Lets tasks that were only planned run: all of them, or those that the parameters name. */
    @Operation(summary = "Let tasks that were only planned run")
    @POST
    @Path("release")
    public Released release(
            @QueryParam("taskType") @Nullable String taskType,
            @QueryParam("tableName") @Nullable String tableName,
            @QueryParam("taskId") @Nullable String taskId) {
        TaskBook book = new TaskBook(leadership.catalog());
        List<TaskRecord> chosen = (taskId == null ? book.all() : List.of(book.get(taskId)))
                .stream()
                        .filter(task ->
                                task.origin().deferred() && !task.state().isFinal())
                        .filter(task -> taskType == null || task.taskType().equals(taskType))
                        .filter(task -> tableName == null
                                || tableName.equals(task.table().name().raw())
                                || tableName.equals(task.table().name().toString()))
                        .toList();
        chosen.forEach(task -> book.commit(task, TaskSteps.release(task.id())));
        return new Released(chosen.stream().map(TaskRecord::id).toList());
    }

    @Operation(summary = "Cancel a task's unfinished subtasks")
    @PUT
    @Path("task/{taskId}/cancel")
    public Status cancel(@PathParam("taskId") String taskId) {
        TaskBook book = new TaskBook(leadership.catalog());
        int cancelled = book.commit(book.get(taskId), TaskSteps.cancel(taskId, "Cancelled on request."))
                .changes()
                .size();
        return new Status("Cancelled " + cancelled + " subtasks of " + taskId);
    }

    /** Newest first. A type or a table that does not exist is an error, and not an empty list. */
    @Operation(summary = "List the tasks of all types, newest first")
    @GET
    public List<TaskViews.TaskView> all(
            @QueryParam("taskType") @Nullable String taskType, @QueryParam("tableName") @Nullable String tableName) {
        Catalog catalog = leadership.catalog();
        Optional.ofNullable(taskType).ifPresent(plugins::get);
        Optional<List<TableRef>> tables = Optional.ofNullable(tableName)
                .map(name -> Tables.all(catalog.log(name).state(), name, null).stream()
                        .map(TableRef::of)
                        .toList());
        return new TaskBook(catalog)
                .all().stream()
                        .filter(task -> taskType == null || task.taskType().equals(taskType))
                        .filter(task -> tables.isEmpty()
                                || tables.get().stream()
                                        .anyMatch(table ->
                                                table.id().equals(task.table().id())))
                        .map(views::brief)
                        .toList();
    }

    @Operation(summary = "List a type's tasks, newest first")
    @GET
    @Path("{taskType}")
    public List<TaskViews.TaskView> list(@PathParam("taskType") String taskType) {
        plugins.get(taskType);
        return new TaskBook(leadership.catalog())
                .ofType(taskType).stream().map(views::brief).toList();
    }

    @Operation(summary = "Get a task, with what it waits for and each subtask's progress")
    @GET
    @Path("{taskType}/{taskId: Task_[^/]+}")
    public TaskViews.TaskView get(@PathParam("taskType") String taskType, @PathParam("taskId") String taskId) {
        TaskRecord task = new TaskBook(leadership.catalog()).get(taskId);
        if (!task.taskType().equals(taskType)) {
            throw new WinnowException(
                    ErrorCode.NOT_FOUND,
                    "Task " + taskId + " is of type " + task.taskType() + ", not " + taskType + ".");
        }
        return views.full(task);
    }
}
