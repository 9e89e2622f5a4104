package io.winnow.controller.pinot;

/** The state of a subtask, as Pinot spells it. One that waits for a minion has none. */
public enum SubtaskState {
    INIT,
    RUNNING,
    STOPPED,
    COMPLETED,
    TIMED_OUT,
    TASK_ERROR,
    TASK_ABORTED
}
