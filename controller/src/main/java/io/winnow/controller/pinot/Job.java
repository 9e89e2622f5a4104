package io.winnow.controller.pinot;

import io.winnow.cluster.http.Params;
import io.winnow.table.config.TableName;
import io.winnow.table.state.Dispatch;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A task record, read as Pinot would report it.
 *
 * @param stopped whether its type is stopped
 */
record Job(TaskRecord task, boolean stopped) {
    String id() {
        return task.id();
    }

    /** @param table raw or suffixed; null for any */
    boolean isOn(@Nullable String table) {
        TableName name = task.table().name();
        return table == null || table.equals(name.toString()) || table.equals(name.raw());
    }

    List<Subtask> subtasks() {
        return IntStream.range(0, task.subtasks().size())
                .mapToObj(index ->
                        new Subtask(task.subtaskId(index), task.subtasks().get(index), stopped))
                .toList();
    }

    /** @param names comma-separated; all subtasks if there are none */
    List<Subtask> subtasks(@Nullable String names) {
        List<String> chosen = Params.list(names);
        return subtasks().stream()
                .filter(subtask -> chosen.isEmpty() || chosen.contains(subtask.id()))
                .toList();
    }

    JobState state() {
        return switch (task.state()) {
            case COMPLETED -> JobState.COMPLETED;
            case FAILED -> JobState.FAILED;
            case TIMEOUT -> JobState.TIMED_OUT;
            case CANCELLED -> JobState.ABORTED;
            case NOT_STARTED, IN_PROGRESS -> unfinishedState();
        };
    }

    private JobState unfinishedState() {
        boolean holdsSlot =
                task.subtasks().stream().anyMatch(subtask -> subtask.status().dispatch() != null);
        if (stopped) {
            return holdsSlot ? JobState.STOPPING : JobState.STOPPED;
        }
        return holdsSlot || task.state() == TaskState.IN_PROGRESS ? JobState.IN_PROGRESS : JobState.NOT_STARTED;
    }

    record Subtask(String id, SubtaskRecord work, boolean stopped) {
        SubtaskStatus status() {
            return work.status();
        }

        /** Where its latest attempt was sent, if any was. */
        @Nullable
        String minion() {
            Dispatch dispatch = status().dispatch();
            return dispatch == null ? status().minion() : dispatch.minion();
        }

        @Nullable
        SubtaskState state() {
            return switch (status().state()) {
                case COMPLETED -> SubtaskState.COMPLETED;
                case FAILED -> SubtaskState.TASK_ERROR;
                case TIMEOUT -> SubtaskState.TIMED_OUT;
                case CANCELLED -> SubtaskState.TASK_ABORTED;
                case NOT_STARTED, IN_PROGRESS -> unfinishedState();
            };
        }

        private @Nullable SubtaskState unfinishedState() {
            if (status().dispatch() != null) {
                return status().isRunning() ? SubtaskState.RUNNING : SubtaskState.INIT;
            }
            return stopped && minion() != null ? SubtaskState.STOPPED : null;
        }
    }
}
