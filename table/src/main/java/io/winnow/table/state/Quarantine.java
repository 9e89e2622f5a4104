package io.winnow.table.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A segment or a file on which subtasks of one type have failed.
 *
 * @param failures those that it may be to blame for
 * @param until when it may be planned again; null for a dead letter, which waits to be replayed
 * @param subtask the latest that failed
 * @param fingerprint of a file, which is held only while that stays the same
 */
public record Quarantine(
        int failures,
        @Nullable Instant until,
        String subtask,
        String error,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String fingerprint) {
    private static final int MAX_ERROR_LENGTH = 500;

    public Quarantine {
        error = error.length() <= MAX_ERROR_LENGTH ? error : error.substring(0, MAX_ERROR_LENGTH - 3) + "...";
    }

    public Quarantine(int failures, @Nullable Instant until, String subtask, String error) {
        this(failures, until, subtask, error, null);
    }

    public boolean isDeadLetter() {
        return until == null;
    }

    public boolean holdsAt(Instant now) {
        return until == null || until.isAfter(now);
    }
}
