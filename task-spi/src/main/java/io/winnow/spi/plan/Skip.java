package io.winnow.spi.plan;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Why a segment is left alone.
 *
 * @param code stable, in upper case, for programs: {@code TOO_YOUNG}
 * @param reason a sentence for people, naming the setting that decides
 * @param eligibleAt when time alone will lift the reason, or null if it will not
 */
public record Skip(
        String segment,
        Standing standing,
        String code,
        String reason,
        @Nullable Instant eligibleAt) {
    /** How the segment counts in its table's status and backlog. */
    public enum Standing {
        /** It needs work, and only waits its turn. */
        AWAITING,
        /** The task has nothing to do for it. */
        COMPACTED,
        /** A setting or a fault keeps the task from it. */
        SKIPPED
    }
}
