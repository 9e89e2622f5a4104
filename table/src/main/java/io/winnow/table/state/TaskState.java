package io.winnow.table.state;

import java.util.Set;
import java.util.stream.Stream;

/** The state of a subtask, or of a task as a whole. */
public enum TaskState {
    NOT_STARTED,
    IN_PROGRESS,
    COMPLETED,
    FAILED,
    TIMEOUT,
    CANCELLED;

    public boolean isFinal() {
        return this != NOT_STARTED && this != IN_PROGRESS;
    }

    /** A task is unfinished while any subtask is, and after that as bad as its worst subtask. */
    static TaskState ofAll(Set<TaskState> states) {
        if (states.stream().anyMatch(state -> !state.isFinal())) {
            return states.equals(Set.of(NOT_STARTED)) ? NOT_STARTED : IN_PROGRESS;
        }
        return Stream.of(FAILED, TIMEOUT, CANCELLED)
                .filter(states::contains)
                .findFirst()
                .orElse(COMPLETED);
    }
}
