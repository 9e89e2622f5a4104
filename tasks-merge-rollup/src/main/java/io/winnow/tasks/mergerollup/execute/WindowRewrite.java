package io.winnow.tasks.mergerollup.execute;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskContext;
import io.winnow.tasks.mergerollup.aggregate.Aggregate;
import io.winnow.tasks.mergerollup.aggregate.AggregationType;
import io.winnow.tasks.mergerollup.aggregate.Arithmetic;
import io.winnow.tasks.mergerollup.aggregate.Fold;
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
public final class WindowRewrite {
    private final TaskContext context;
    private final Level level;
    private final Window window;
    private final List<Column> columns;
    /** The fold of each column for the current group, if it has one. */
    private final @Nullable Fold[] folds;

    private Map.@Nullable Entry<Long, Object> lastRounded;
    private long taken;

    /** @param carried unchanged rows: one part for each due bucket, one for the young, and one for those with no time */
    public record Outputs(List<Output> finished, List<Output> carried) {}

    private WindowRewrite(TaskContext context, Level level, Window window) {
        this.context = context;
        this.level = level;
        this.window = window;
        this.columns = context.table().columns();
        this.folds = new Fold[columns.size()];
    }

    /** @param destination takes the rows of the window; no output of it spans buckets */
    public static Outputs run(TaskContext context, Level level, Window window, RowWriter destination)
            throws IOException {
        WindowRewrite rewrite = new WindowRewrite(context, level, window);
        List<Output> finished = rewrite.finish(destination);
        return new Outputs(finished, rewrite.carry());
    }

    private List<Output> finish(RowWriter writer) throws IOException {
        WindowQuery query = queryOf(WindowQuery.attachable(context.table(), level));
        WindowQuery.Select selectMembers = query.membersOfGroups().orElse(null);
        try (WindowRows groups = new WindowRows(context, query.groups());
                WindowRows members = selectMembers == null ? null : new WindowRows(context, selectMembers)) {
            List<Supplier<@Nullable Object>> results = IntStream.range(0, columns.size())
                    .mapToObj(position -> result(position, query, groups))
                    .toList();
            while (groups.next()) {
                long standsFor = groups.standsFor();
                if (members != null) {
                    startFolds();
                    for (long member = 0; member < standsFor; member++) {
                        foldNext(members);
                    }
                }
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

    private WindowQuery queryOf(List<Column> sorted) throws IOException {
        return new WindowQuery(context.table(), level, window, context.tooWideToSort(sorted));
    }

    /** Gives a column's value for whichever group is the current one. */
    private Supplier<@Nullable Object> result(int position, WindowQuery query, WindowRows groups) {
        Column column = columns.get(position);
        if (level.aggregates().get(column.name()) instanceof Aggregate.Folded) {
            return () -> requireNonNull(folds[position]).result();
        }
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

    private void startFolds() {
        for (int position = 0; position < columns.size(); position++) {
            if (level.aggregates().get(columns.get(position).name()) instanceof Aggregate.Folded folded) {
                folds[position] = folded.start().get();
            }
        }
    }

    private void foldNext(WindowRows members) throws IOException {
        if (!members.next()) {
            throw new IllegalStateException("The groups stand for more rows than they have members");
        }
        for (int position = 0; position < folds.length; position++) {
            Fold fold = folds[position];
            Object value = members.value(position);
            try {
                if (fold != null && value != null) {
                    fold.add(value);
                }
            } catch (IllegalArgumentException e) {
                throw new IOException(
                        "In %1$s, %2$s. Nothing was committed. Purge that row, or correct %1$s.aggregationType."
                                .formatted(columns.get(position).name(), e.getMessage()),
                        e);
            }
        }
    }

    private Object timeValue(long epochSecond) {
        if (lastRounded == null || lastRounded.getKey() != epochSecond) {
            lastRounded = Map.entry(epochSecond, context.timeValue(Instant.ofEpochSecond(epochSecond)));
        }
        return lastRounded.getValue();
    }

    private List<Output> carry() throws IOException {
        if (taken == context.inputs().stream().mapToLong(SegmentInfo::rows).sum()) {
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
