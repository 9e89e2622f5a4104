package io.winnow.tasks.mergerollup.settings;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.Kept;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.tasks.mergerollup.aggregate.Aggregate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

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

    /** What rows that have been through it still share with those that went in. */
    public List<Kept> kept(TableInfo table) {
        return table.columns().stream()
                .filter(column -> !erased.contains(column.name())
                        && !(rounds() && column.name().equals(table.timeColumn())))
                .flatMap(column -> measures(column).map(measure -> new Kept(column.name(), measure)))
                .toList();
    }

    private Stream<Kept.Measure> measures(Column column) {
        Aggregate aggregate = aggregates.get(column.name());
        if (mergeType == MergeType.CONCAT) {
            return Stream.of(Kept.Measure.VALUES);
        }
        if (aggregate instanceof Aggregate.InSql sql) {
            return Stream.of(Kept.Measure.valueOf(sql.type().name()));
        }
        return aggregate == null ? Stream.of(Kept.Measure.DISTINCT_VALUES) : Stream.empty();
    }

    public OutputLimits limits() {
        return new OutputLimits(maxSegmentRows, Long.MAX_VALUE);
    }

    /** The key of one of this level's settings, as the user writes it. */
    public String key(String setting) {
        return name.isEmpty() ? setting : name + "." + setting;
    }
}
