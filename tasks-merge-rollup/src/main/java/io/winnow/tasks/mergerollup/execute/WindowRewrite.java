package io.winnow.tasks.mergerollup.execute;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.RowReader;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskContext;
import io.winnow.tasks.mergerollup.aggregate.Aggregate;
import io.winnow.tasks.mergerollup.aggregate.AggregationType;
import io.winnow.tasks.mergerollup.aggregate.Arithmetic;
import io.winnow.tasks.mergerollup.plan.Window;
import io.winnow.tasks.mergerollup.settings.Level;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Divides a subtask's rows: those in its window go through the level, and the others are carried over. */
final class WindowRewrite {
    private static final long ROWS_WORTH_AN_ESTIMATE = 10_000_000;

    private final TaskContext context;
    private final Level level;
    private final Window window;
    private final List<Column> columns;

    private Map.@Nullable Entry<Long, Object> lastRounded;
    private long taken;

    /** @param carried unchanged rows: one part for each due bucket, one for the young, and one for those with no time */
    record Outputs(List<Output> finished, List<Output> carried) {}

    private WindowRewrite(TaskContext context, Level level, Window window) {
        this.context = context;
        this.level = level;
        this.window = window;
        this.columns = context.table().columns();
    }

    /** @param destination takes the rows of the window; no output of it spans buckets */
    static Outputs run(TaskContext context, Level level, Window window, RowWriter destination) throws IOException {
        WindowRewrite rewrite = new WindowRewrite(context, level, window);
        List<Output> finished = rewrite.finish(destination);
        return new Outputs(finished, rewrite.carry());
    }

    private List<Output> finish(RowWriter writer) throws IOException {
        WindowQuery query = queryOf(WindowQuery.attachable(context.table(), level));
        try (Groups groups = open(query)) {
            List<Supplier<@Nullable Object>> results = IntStream.range(0, columns.size())
                    .mapToObj(position -> result(position, query, groups))
                    .toList();
            while (groups.next()) {
                long standsFor = groups.standsFor();
                if (groups.startsBucket()) {
                    writer.cut();
                }
                List<@Nullable Object> values = new ArrayList<>(results.size());
                for (Supplier<@Nullable Object> result : results) {
                    values.add(result.get());
                }
                writer.writeCombined(values, standsFor);
                taken += standsFor;
            }
            return writer.finish();
        } catch (IOException e) {
            throw explained(e);
        }
    }

    /**
     * DuckDB's grouping is the faster way, but some of its memory grows with the groups and never spills. That of its
     * sort does not. Either has read all the input before it gives a row.
     */
    private Groups open(WindowQuery query) throws IOException {
        if (query.onlySorts()) {
            return new WindowRows(context, query.rows());
        }
        if (query.canGroup() && isWorthGrouping(query)) {
            try {
                return new WindowRows(context, query.groups());
            } catch (IOException e) {
                if (!String.valueOf(e.getMessage()).startsWith("Out of Memory")) {
                    throw e;
                }
            }
        }
        return new FoldedGroups(new WindowRows(context, query.rows()), columns, level.aggregates());
    }

    /** Groups must be sorted too, so a grouping that leaves most rows gains nothing, and a large one may fail late. */
    private boolean isWorthGrouping(WindowQuery query) throws IOException {
        if (inputRows() < ROWS_WORTH_AN_ESTIMATE) {
            return true;
        }
        try (RowReader estimate = context.query(query.shareOfGroups())) {
            return (Double) requireNonNull(requireNonNull(estimate.next()).get(0)) < 0.5;
        }
    }

    private long inputRows() {
        return context.inputs().stream().mapToLong(SegmentInfo::rows).sum();
    }

    private WindowQuery queryOf(List<Column> sorted) throws IOException {
        return new WindowQuery(context.table(), level, window, context.tooWideToSort(sorted));
    }

    /** Gives a column's value for whichever group is the current one. */
    private Supplier<@Nullable Object> result(int position, WindowQuery query, Groups groups) {
        Column column = columns.get(position);
        if (query.isErased(column)) {
            Object erased = context.table().defaults().get(column.name());
            return () -> erased;
        }
        if (query.isRounded(column)) {
            return () -> timeValue((Long) requireNonNull(groups.value(position)));
        }
        return () -> groups.value(position);
    }

    /** DuckDB fails a decimal sum before any SQL can look at it, and does not say which one it was. */
    private IOException explained(IOException failure) {
        String suspects = columns.stream()
                .filter(column -> column.type() == DataType.BIG_DECIMAL
                        && level.aggregates().get(column.name()) instanceof Aggregate.InSql sql
                        && sql.type() == AggregationType.SUM)
                .map(Column::name)
                .collect(Collectors.joining(" or "));
        return !suspects.isEmpty() && String.valueOf(failure.getMessage()).startsWith("Out of Range Error: Overflow")
                ? new IOException(Arithmetic.overflow(suspects, DataType.BIG_DECIMAL), failure)
                : failure;
    }

    private Object timeValue(long epochSecond) {
        if (lastRounded == null || lastRounded.getKey() != epochSecond) {
            lastRounded = Map.entry(epochSecond, context.timeValue(Instant.ofEpochSecond(epochSecond)));
        }
        return lastRounded.getValue();
    }

    private List<Output> carry() throws IOException {
        if (taken == inputRows()) {
            return List.of();
        }
        try (WindowRows rows = new WindowRows(context, queryOf(columns).others());
                RowWriter writer = context.writeRows(level.limits())) {
            while (rows.next()) {
                if (rows.startsBucket()) {
                    writer.cut();
                }
                List<@Nullable Object> values = new ArrayList<>(columns.size());
                for (int position = 0; position < columns.size(); position++) {
                    values.add(rows.value(position));
                }
                writer.writeCombined(values, 1);
            }
            return writer.finish();
        }
    }
}
