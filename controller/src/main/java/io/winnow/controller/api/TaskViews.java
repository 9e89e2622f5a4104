package io.winnow.controller.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.winnow.cluster.wire.Attempt;
import io.winnow.controller.task.Attempts;
import io.winnow.controller.task.Dispatcher;
import io.winnow.table.state.ContentReceipt;
import io.winnow.table.state.RewriteSizes;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tasks as Winnow's own routes show them. */
public record TaskViews(Attempts attempts, Dispatcher dispatcher, Function<TaskRecord, Optional<String>> whyBlocked) {
    private static final Attempt.Progress BEGINNING = new Attempt.Progress("downloading", 0, null);
    private static final Attempt.Progress END = new Attempt.Progress("uploading", 100, 0L);

    /**
     * @param waitingFor why its next subtask has no slot
     * @param blockedBy why waiting will not get it one: a suspension, or no minion that could take it
     */
    public record TaskView(
            String taskId,
            String taskType,
            TaskState state,
            String tableName,
            String triggeredBy,
            boolean deferred,
            @Nullable String waitingFor,
            @Nullable String blockedBy,
            Instant createdAt,
            @Nullable Instant finishedAt,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            List<SubtaskView> subtasks) {}

    /** @param progress null unless an attempt is running or has committed */
    public record SubtaskView(
            String id,
            TaskState state,
            int partition,
            List<String> inputs,
            List<String> outputs,
            Attempt.@Nullable Progress progress,
            int attempts,
            @Nullable String minion,
            @Nullable Instant startedAt,
            @Nullable Instant finishedAt,
            @Nullable String error,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            ContentReceipt receipt,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            RewriteSizes sizes) {}

    public TaskView brief(TaskRecord task) {
        return of(task, null);
    }

    public TaskView full(TaskRecord task) {
        return of(task, subtasks(task));
    }

    public List<SubtaskView> subtasks(TaskRecord task) {
        return IntStream.range(0, task.subtasks().size())
                .mapToObj(index -> subtask(task, index))
                .toList();
    }

    private TaskView of(TaskRecord task, @Nullable List<SubtaskView> subtasks) {
        TaskState state = task.state();
        return new TaskView(
                task.id(),
                task.taskType(),
                state,
                task.table().name().toString(),
                task.origin().triggeredBy(),
                task.origin().deferred(),
                state.isFinal() ? null : dispatcher.whyWaiting(task.id()).orElse(null),
                state.isFinal() ? null : whyBlocked.apply(task).orElse(null),
                task.createdAt(),
                task.finishedAt().orElse(null),
                subtasks);
    }

    private SubtaskView subtask(TaskRecord task, int index) {
        SubtaskRecord subtask = task.subtasks().get(index);
        SubtaskStatus status = subtask.status();
        Attempt.Progress progress = status.token() == null
                ? null
                : status.state().isFinal() ? END : attempts.progress(status).orElse(BEGINNING);
        return new SubtaskView(
                task.subtaskId(index),
                status.state(),
                subtask.partition(),
                subtask.inputs(),
                status.outputs(),
                progress,
                status.attempts(),
                status.minion(),
                status.startedAt(),
                status.finishedAt(),
                status.error(),
                status.receipt(),
                status.sizes());
    }
}
