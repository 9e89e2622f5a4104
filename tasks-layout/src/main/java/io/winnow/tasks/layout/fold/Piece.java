package io.winnow.tasks.layout.fold;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import java.time.Instant;
import java.util.Optional;

/**
 * A segment that is still to be folded.
 *
 * @param since when its first rows were committed
 * @param rows its valid rows, or all of them if nobody has counted
 * @param free false while a subtask has it, or its valid rows are unknown
 */
record Piece(SegmentInfo segment, Instant since, long rows, boolean free) {
    /** Empty for a final segment, an upload and another task's output. */
    static Optional<Piece> of(Candidate candidate) {
        SegmentInfo segment = candidate.segment();
        String since = segment.metadata().getOrDefault(Marks.OPEN_SINCE, "");
        return since.matches("\\d{1,18}")
                ? Optional.of(new Piece(
                        segment,
                        Instant.ofEpochMilli(Long.parseLong(since)),
                        candidate.validRows().orElse(segment.rows()),
                        candidate.withheld() == null && candidate.validRows().isPresent()))
                : Optional.empty();
    }

    /** What its valid rows take, in proportion. */
    long bytes() {
        return (long) ((double) segment.bytes() * rows / Math.max(1, segment.rows()));
    }

    /** Folding {@code fanIn} pieces of one tier gives one of a higher tier, which bounds how often a row is rewritten. */
    int tier(int fanIn) {
        int tier = 0;
        for (long left = rows; left >= fanIn; left /= fanIn) {
            tier++;
        }
        return tier;
    }
}
