package io.winnow.table.commit;

import io.winnow.table.state.LogState;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TaskRecord;
import java.util.Optional;

/** Names a subtask, and the log that records it. */
public record SubtaskRef(String rawTableName, String taskId, int index) {
    public static SubtaskRef of(TaskRecord task, int index) {
        return new SubtaskRef(task.table().name().raw(), task.id(), index);
    }

    public TaskRecord task(LogState state) {
        TaskRecord task = state.tasks().get(taskId);
        if (task == null || index < 0 || index >= task.subtasks().size()) {
            throw Checks.refused("Subtask " + this + " is not on record");
        }
        return task;
    }

    /** Empty once the task is off the record. */
    public Optional<SubtaskStatus> find(LogState state) {
        return Optional.ofNullable(state.tasks().get(taskId))
                .map(task -> subtask(state).status());
    }

    public SubtaskRecord subtask(LogState state) {
        return task(state).subtasks().get(index);
    }

    /** The status, provided that the token is that of the attempt that may still commit. */
    public SubtaskStatus running(LogState state, String token) {
        SubtaskStatus status = subtask(state).status();
        if (status.state().isFinal()) {
            throw Checks.refused("Subtask " + this + " is already " + status.state());
        }
        if (!token.equals(status.token())) {
            throw Checks.refused("This attempt at subtask " + this + " was superseded");
        }
        return status;
    }

    Change set(SubtaskStatus status) {
        return new Change.AnnotateSubtask(taskId, index, status);
    }

    @Override
    public String toString() {
        return taskId + "_" + index;
    }
}
