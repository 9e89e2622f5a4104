package io.winnow.controller.pinot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Subtasks by state.
 *
 * @param unknown those that are stopped, as in Pinot
 * @param dropped always 0: a subtask that loses its minion waits for another
 */
public record SubtaskCount(
        int total,
        int completed,
        int running,
        int waiting,
        int error,
        int unknown,
        int dropped,
        int timedOut,
        int aborted) {
    static SubtaskCount of(List<Job.Subtask> subtasks) {
        List<@Nullable SubtaskState> states = new ArrayList<>();
        subtasks.forEach(subtask -> states.add(subtask.state()));
        return new SubtaskCount(
                states.size(),
                Collections.frequency(states, SubtaskState.COMPLETED),
                Collections.frequency(states, SubtaskState.INIT) + Collections.frequency(states, SubtaskState.RUNNING),
                Collections.frequency(states, null),
                Collections.frequency(states, SubtaskState.TASK_ERROR),
                Collections.frequency(states, SubtaskState.STOPPED),
                0,
                Collections.frequency(states, SubtaskState.TIMED_OUT),
                Collections.frequency(states, SubtaskState.TASK_ABORTED));
    }
}
