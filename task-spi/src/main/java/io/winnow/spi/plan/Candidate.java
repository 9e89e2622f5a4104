package io.winnow.spi.plan;

import io.winnow.spi.data.SegmentInfo;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A segment and what is known of it now.
 *
 * @param validRows rows that hold their key, tombstones included, by a durable snapshot that is at least as new as
 *     the request. Empty if no server answered: that means unknown, never zero. Without upsert, every row is valid.
 * @param claimedBy the unfinished subtask, of any type, that has this segment as an input
 */
public record Candidate(
        SegmentInfo segment,
        OptionalLong validRows,
        @Nullable String claimedBy) {}
