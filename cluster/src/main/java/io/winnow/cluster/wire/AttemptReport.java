package io.winnow.cluster.wire;

import java.util.List;
import java.util.Map;

/** What a minion has seen of one attempt, in Pinot's shape. Times are epoch milliseconds. */
public record AttemptReport(State taskState, long startTs, List<Event> progress, Stats progressStats) {
    /** A minion knows the state of all that it reports, so {@code UNKNOWN} is only a valid filter. */
    public enum State {
        UNKNOWN,
        IN_PROGRESS,
        SUCCEEDED,
        CANCELLED,
        ERROR
    }

    public enum Level {
        INFO,
        WARN,
        ERROR
    }

    public record Event(long ts, String status, Level level, String stage) {}

    /** @param endTimestamp 0 while it runs */
    public record Stats(
            String taskId,
            State currentState,
            String currentStage,
            long startTimestamp,
            long endTimestamp,
            Map<String, StageTime> stageTimes) {}

    public record StageTime(long totalTimeMs) {}
}
