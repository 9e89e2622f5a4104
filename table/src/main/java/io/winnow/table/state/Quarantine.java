package io.winnow.table.state;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A segment on which subtasks of one type have failed.
 *
 * @param failures those that it may be to blame for
 * @param until when it may be planned again; null for a dead letter, which waits to be replayed
 * @param subtask the latest that failed
 */
public record Quarantine(int failures, @Nullable Instant until, String subtask, String error) {
    private static final int MAX_ERROR_LENGTH = 500;

    public Quarantine {
        error = error.length() <= MAX_ERROR_LENGTH ? error : error.substring(0, MAX_ERROR_LENGTH - 3) + "...";
    }

    public boolean isDeadLetter() {
        return until == null;
    }

    public boolean holdsAt(Instant now) {
        return until == null || until.isAfter(now);
    }
}
