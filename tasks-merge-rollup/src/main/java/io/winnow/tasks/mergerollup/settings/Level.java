package io.winnow.tasks.mergerollup.settings;

import io.winnow.spi.execute.OutputLimits;
import io.winnow.tasks.mergerollup.aggregate.Aggregate;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;

/**
 * One pass over a table's buckets.
 *
 * @param name empty for the only level of a task that has no names for them
 * @param erased columns whose values are forgotten
 * @param aggregates by metric; empty unless rows are rolled up
 */
public record Level(
        String name,
        Buckets buckets,
        Duration buffer,
        MergeType mergeType,
        Set<String> erased,
        Map<String, Aggregate> aggregates,
        long maxSegmentRows,
        long maxTaskRows,
        long maxBuckets) {
    /** The first bucket that is not due. */
    public long firstYoung(Instant now) {
        return buckets.of(now.minus(buffer));
    }

    public Instant dueAt(long bucket) {
        return Buckets.reportable(buckets.start(bucket + 1).plus(buffer));
    }

    public boolean rounds() {
        return !buckets.round().isZero();
    }

    /** Whether every row comes out as it went in. */
    public boolean onlyCopies() {
        return mergeType == MergeType.CONCAT && !rounds() && erased.isEmpty();
    }

    public OutputLimits limits() {
        return new OutputLimits(maxSegmentRows, Long.MAX_VALUE);
    }

    /** The key of one of this level's settings, as the user writes it. */
    public String key(String setting) {
        return name.isEmpty() ? setting : name + "." + setting;
    }
}
