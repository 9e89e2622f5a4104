package io.winnow.table.state;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a subtask has come.
 *
 * @param attempts how many were started
 * @param token of the only attempt that may commit; after a commit, of the one that did
 * @param error why the latest attempt that failed did so
 */
public record SubtaskStatus(
        TaskState state,
        int attempts,
        @Nullable String token,
        @Nullable String minion,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        List<String> outputs,
        @Nullable String error) {
    public static final SubtaskStatus WAITING =
            new SubtaskStatus(TaskState.NOT_STARTED, 0, null, null, null, null, List.of(), null);

    private static final int MAX_ERROR_LENGTH = 2_000;

    public SubtaskStatus {
        outputs = List.copyOf(outputs);
        error = error == null || error.length() <= MAX_ERROR_LENGTH
                ? error
                : error.substring(0, MAX_ERROR_LENGTH - 3) + "...";
    }

    public SubtaskStatus started(String newToken, String onMinion, Instant now) {
        return new SubtaskStatus(TaskState.IN_PROGRESS, attempts + 1, newToken, onMinion, now, null, outputs, error);
    }

    /** The attempt is over, and another may follow. */
    public SubtaskStatus interrupted(String why) {
        return new SubtaskStatus(state, attempts, null, minion, startedAt, null, outputs, why);
    }

    /** Ended with nothing committed. */
    public SubtaskStatus ended(TaskState finalState, String why, Instant now) {
        return new SubtaskStatus(finalState, attempts, null, minion, startedAt, now, outputs, why);
    }

    /** @param fault what was wrong with a result that was nevertheless safe to commit */
    public SubtaskStatus committed(List<String> segments, @Nullable String fault, Instant now) {
        return new SubtaskStatus(
                fault == null ? TaskState.COMPLETED : TaskState.FAILED,
                attempts,
                token,
                minion,
                startedAt,
                now,
                segments,
                fault);
    }
}
