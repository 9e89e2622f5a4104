package io.winnow.controller.pinot;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.winnow.cluster.http.Params;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TaskRecord;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A task in detail. Of a task that is not on record, every field is absent. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record TaskDebug(
        @Nullable JobState taskState,
        @Nullable SubtaskCount subtaskCount,
        @Nullable String startTime,
        @Nullable String executionStartTime,
        @Nullable String finishTime,
        @Nullable String triggeredBy,
        List<SubtaskDebug> subtaskInfos) {
    static final TaskDebug UNKNOWN = new TaskDebug(null, null, null, null, null, null, List.of());
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss z", Locale.US);

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record SubtaskDebug(
            String taskId,
            @Nullable SubtaskState state,
            @Nullable String startTime,
            @Nullable String finishTime,
            @Nullable String participant,
            @Nullable String info,
            String triggeredBy,
            SubtaskConfig taskConfig) {}

    /** @param verbosity above 0, completed subtasks are listed too */
    record Writer(ZoneId zone, long verbosity) {
        static Writer of(ZoneId zone, @Nullable String verbosity) {
            return new Writer(
                    zone,
                    Params.number("verbosity", verbosity, 0, Integer.MAX_VALUE).orElse(0L));
        }

        /** @param table only its subtasks are counted and listed; null for any */
        TaskDebug describe(Job job, @Nullable String table) {
            TaskRecord task = job.task();
            List<Job.Subtask> subtasks = job.isOn(table) ? job.subtasks() : List.of();
            return new TaskDebug(
                    job.state(),
                    SubtaskCount.of(subtasks),
                    time(task.createdAt()),
                    time(task.subtasks().stream()
                            .flatMap(subtask ->
                                    Stream.ofNullable(subtask.status().startedAt()))
                            .min(Comparator.naturalOrder())
                            .orElse(null)),
                    time(task.finishedAt().orElse(null)),
                    task.origin().triggeredBy(),
                    subtasks.stream()
                            .filter(subtask -> verbosity > 0 || subtask.state() != SubtaskState.COMPLETED)
                            .map(subtask -> describeSubtask(job, subtask))
                            .toList());
        }

        private SubtaskDebug describeSubtask(Job job, Job.Subtask subtask) {
            SubtaskStatus status = subtask.status();
            return new SubtaskDebug(
                    subtask.id(),
                    subtask.state(),
                    time(status.startedAt()),
                    time(status.finishedAt()),
                    subtask.minion(),
                    subtask.state() == SubtaskState.COMPLETED ? "Succeeded" : status.error(),
                    job.task().origin().triggeredBy(),
                    SubtaskConfig.of(job, subtask));
        }

        private @Nullable String time(@Nullable Instant instant) {
            return instant == null ? null : TIME.format(instant.atZone(zone));
        }
    }
}
