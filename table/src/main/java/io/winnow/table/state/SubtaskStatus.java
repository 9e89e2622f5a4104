package io.winnow.table.state;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a subtask has come.
 *
 * @param attempts how many count against its limit, the running one included
 * @param dispatch set while an attempt has a minion's slot
 * @param token of the only attempt that may commit; after a commit, of the one that did
 * @param beganAt the version at which the latest attempt started. Its files carry it, and it holds the floor.
 * @param minion where the latest attempt was sent
 * @param error why the latest attempt that failed did so
 * @param sizes null unless it has committed a rewrite
 */
public record SubtaskStatus(
        TaskState state,
        int attempts,
        @Nullable Dispatch dispatch,
        @Nullable String token,
        long beganAt,
        @Nullable String minion,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        List<String> outputs,
        @Nullable String error,
        @Nullable ContentReceipt receipt,
        @Nullable RewriteSizes sizes) {
    public static final SubtaskStatus WAITING =
            new SubtaskStatus(TaskState.NOT_STARTED, 0, null, null, 0, null, null, null, List.of(), null, null, null);

    private static final int MAX_ERROR_LENGTH = 2_000;

    public SubtaskStatus {
        outputs = List.copyOf(outputs);
        error = error == null ? null : shortened(error);
    }

    /** As much of an error as a record keeps. */
    public static String shortened(String error) {
        return error.length() <= MAX_ERROR_LENGTH ? error : error.substring(0, MAX_ERROR_LENGTH - 3) + "...";
    }

    public boolean isRunning() {
        return token != null && !state.isFinal();
    }

    public boolean isDispatchedAs(String dispatchId) {
        return dispatch != null && dispatch.id().equals(dispatchId);
    }

    public SubtaskStatus dispatched(Dispatch next) {
        return new SubtaskStatus(
                state, attempts + 1, next, null, beganAt, next.minion(), startedAt, null, outputs, error, null, null);
    }

    public SubtaskStatus started(String newToken, long version, Instant now) {
        return new SubtaskStatus(
                TaskState.IN_PROGRESS,
                attempts,
                dispatch,
                newToken,
                version,
                minion,
                now,
                null,
                outputs,
                error,
                null,
                null);
    }

    /** The attempt is taken back through no fault of its own, and does not count. */
    public SubtaskStatus withdrawn() {
        return new SubtaskStatus(
                attempts == 1 ? TaskState.NOT_STARTED : state,
                attempts - 1,
                null,
                null,
                beganAt,
                minion,
                startedAt,
                null,
                outputs,
                error,
                null,
                null);
    }

    /** The attempt has failed, and another will follow. */
    public SubtaskStatus interrupted(String why) {
        return new SubtaskStatus(
                TaskState.IN_PROGRESS,
                attempts,
                null,
                null,
                beganAt,
                minion,
                startedAt,
                null,
                outputs,
                why,
                null,
                null);
    }

    /** Ended with nothing committed. */
    public SubtaskStatus ended(TaskState finalState, String why, Instant now) {
        return new SubtaskStatus(
                finalState, attempts, null, null, beganAt, minion, startedAt, now, outputs, why, null, null);
    }

    /** @param fault what was wrong with a result that was nevertheless safe to commit */
    public SubtaskStatus committed(List<String> segments, @Nullable String fault, Instant now) {
        return new SubtaskStatus(
                fault == null ? TaskState.COMPLETED : TaskState.FAILED,
                attempts,
                null,
                token,
                beganAt,
                minion,
                startedAt,
                now,
                segments,
                fault,
                null,
                null);
    }

    public SubtaskStatus withOutcome(@Nullable ContentReceipt content, @Nullable RewriteSizes rewritten) {
        return new SubtaskStatus(
                state,
                attempts,
                dispatch,
                token,
                beganAt,
                minion,
                startedAt,
                finishedAt,
                outputs,
                error,
                content,
                rewritten);
    }
}
