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
        String code,
        String reason,
        @Nullable Instant eligibleAt) {}
