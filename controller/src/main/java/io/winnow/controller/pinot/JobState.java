package io.winnow.controller.pinot;

/** The state of a task or of a type's queue, as Pinot spells it. The last two never occur here, and are valid filters. */
public enum JobState {
    NOT_STARTED,
    IN_PROGRESS,
    STOPPED,
    STOPPING,
    FAILED,
    COMPLETED,
    ABORTED,
    TIMED_OUT,
    TIMING_OUT,
    FAILING
}
