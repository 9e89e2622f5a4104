package io.winnow.tasks.layout.refresh;

import io.winnow.spi.data.Granularity;
import io.winnow.spi.execute.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The queries that put a subtask's rows in their places: by time bucket, then by range, then in order.
 *
 * @param order of the rows within a segment, or null for that of the dimensions and then of the inputs
 */
record Arrangement(
        @Nullable Granularity granularity,
        List<String> dimensions,
        @Nullable RowOrder order) {
    private static final String SOURCE = Sql.quote(Sql.SOURCE);
    private static final String BUCKET = Sql.quote("winnow$bucket");
    private static final String ROW = Sql.quote("winnow$row");
    private static final String RANGE = Sql.quote("winnow$range");
    private static final long MILLIS_PER_400_YEARS = Duration.ofDays(146_097).toMillis();

    /** Each bucket and its number of rows, in order. */
    String buckets() {
        return withBucket().select(BUCKET + ", count(*)", "GROUP BY %1$s ORDER BY %1$s".formatted(BUCKET));
    }

    /** The dimensions of every row, in order. A GROUP BY of many values can run out of memory where a sort does not. */
    String dimensionValues() {
        List<String> columns = quoted(dimensions);
        return withBucket().select(String.join(", ", columns), "ORDER BY " + join(BUCKET, columns));
    }

    /**
     * These columns and {@link Sql#SOURCE}, of all rows in the order in which they are written.
     *
     * @param segmentRows the size of each segment in turn
     */
    String rows(List<String> columns, List<Long> segmentRows) {
        Steps steps = withBucket();
        String scope = BUCKET;
        List<String> keys = quoted(order == null ? dimensions : order.columns());
        if (order != null && !dimensions.isEmpty() && segmentRows.size() > 1) {
            addRange(steps, segmentRows);
            scope = RANGE;
        }
        if (order != null && order.isCurve()) {
            new Curve(order).addTo(steps, scope);
            keys = List.of(Curve.POSITION);
        }
        return steps.select(join(SOURCE, quoted(columns)), "ORDER BY " + join(scope, keys) + ", " + SOURCE);
    }

    /** A range goes by the number of its first row. */
    private void addRange(Steps steps, List<Long> segmentRows) {
        List<Long> firstRows = new ArrayList<>();
        long next = 1;
        for (long rows : segmentRows) {
            firstRows.add(next);
            next += rows;
        }
        steps.add("*, row_number() OVER (ORDER BY %s, %s) AS %s"
                .formatted(join(BUCKET, quoted(dimensions)), SOURCE, ROW));
        steps.add(
                "*",
                "ASOF JOIN (SELECT unnest(%1$s)::BIGINT AS %2$s) ON %3$s >= %2$s".formatted(firstRows, RANGE, ROW));
    }

    private Steps withBucket() {
        Steps steps = new Steps();
        steps.add("*, " + bucket() + " AS " + BUCKET);
        return steps;
    }

    /** A number that grows from each of {@link Granularity}'s buckets to the next, and is null without a time. */
    private String bucket() {
        if (granularity == null) {
            return "0::BIGINT";
        }
        String time = Sql.quote(Sql.TIME);
        if (granularity.months() == 0) {
            return floorDivided("(" + time + " - " + granularity.originMillis() + ")", granularity.millis());
        }
        // The calendar repeats every 400 years, so a time beyond DuckDB's dates has a month too.
        String month =
                "(%1$s // %2$s * 4800 + (year(epoch_ms(%1$s %% %2$s)) - 1970) * 12 + month(epoch_ms(%1$s %% %2$s)) - 1)"
                        .formatted(time, MILLIS_PER_400_YEARS);
        return floorDivided(month, granularity.months());
    }

    private static String floorDivided(String number, long divisor) {
        return "(%1$s // %2$s - (%1$s %% %2$s < 0)::BIGINT)".formatted(number, divisor);
    }

    private static List<String> quoted(List<String> columns) {
        return columns.stream().map(Sql::quote).toList();
    }

    private static String join(String first, List<String> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).collect(Collectors.joining(", "));
    }
}
