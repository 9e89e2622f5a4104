package io.winnow.spi.plan;

import io.winnow.spi.data.SegmentInfo;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A segment and what is known of it now.
 *
 * @param validRows rows that hold their key, tombstones included, by a durable snapshot that is at least as new as
 *     the request. Empty if no server answered: that means unknown, never zero. Without upsert, every row is valid.
 * @param tombstones those of the valid rows that mark their key as deleted
 * @param withheld why the framework keeps the segment out of this plan: another subtask has it, or it is quarantined,
 *     excluded or not among those chosen. Such a segment must be neither an input nor a drop.
 */
public record Candidate(
        SegmentInfo segment,
        OptionalLong validRows,
        long tombstones,
        @Nullable Skip withheld) {
    /** A segment with no tombstone. */
    public Candidate(SegmentInfo segment, OptionalLong validRows, @Nullable Skip withheld) {
        this(segment, validRows, 0, withheld);
    }
}
