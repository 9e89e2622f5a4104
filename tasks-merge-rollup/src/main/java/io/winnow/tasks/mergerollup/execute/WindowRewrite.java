package io.winnow.tasks.mergerollup.execute;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Divides a subtask's rows: those in its window go through the level, and the others are carried over. */
public final class WindowRewrite {
    private final TaskContext context;
    private final Level level;
    private final WindowQuery query;
    private final Shelf shelf;
    private final List<Column> columns;
    private final Map<Integer, Fold> folds = new HashMap<>();
    private Map.@Nullable Entry<Long, Object> lastRounded;
    private long taken;

    /** @param carried unchanged rows: one part for each due bucket, one for the young, and one for those with no time */
    public record Outputs(List<Output> finished, List<Output> carried) {}

    private WindowRewrite(TaskContext context, Level level, Window window, Shelf shelf) {
        this.context = context;
        this.level = level;
        this.shelf = shelf;
        this.query = new WindowQuery(context.table(), level, window);
        this.columns = context.table().columns();
    }

    /** @param destination takes the rows of the window; no output of it spans buckets */
    public static Outputs run(TaskContext context, Level level, Window window, RowWriter destination)
            throws IOException {
        try (Shelf shelf = new Shelf(context)) {
            shelf.fill(context);
            WindowRewrite rewrite = new WindowRewrite(context, level, window, shelf);
            List<Output> finished = rewrite.finish(destination);
            return new Outputs(finished, rewrite.carry());
        }
    }

    private List<Output> finish(RowWriter writer) throws IOException {
        String selectMembers = query.selectMembers().orElse(null);
        try (RowReader rows = context.query(query.select());
                RowReader members = selectMembers == null ? null : context.query(selectMembers)) {
            Object bucket = null;
            for (Row row = rows.next(); row != null; row = rows.next()) {
                long standsFor = (Long) requireNonNull(row.get(columns.size() + 1));
                if (members != null) {
                    startFolds();
                    for (long member = 0; member < standsFor; member++) {
                        fold(requireNonNull(members.next()));
                    }
                }
                if (!Objects.equals(bucket, row.get(columns.size()))) {
                    bucket = row.get(columns.size());
                    writer.cut();
                }
                writer.writeCombined(values(row), standsFor);
                taken += standsFor;
            }
            return writer.finish();
        } catch (IOException e) {
            throw explained(e);
        }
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
                folds.put(position, folded.start().get());
            }
        }
    }

    private void fold(Row member) throws IOException {
        for (Map.Entry<Integer, Fold> fold : folds.entrySet()) {
            Object value = value(member, fold.getKey());
            try {
                if (value != null) {
                    fold.getValue().add(value);
                }
            } catch (IllegalArgumentException e) {
                throw new IOException(
                        "In %1$s, %2$s. Nothing was committed. Purge that row, or correct %1$s.aggregationType."
                                .formatted(columns.get(fold.getKey()).name(), e.getMessage()),
                        e);
            }
        }
    }

    private List<@Nullable Object> values(Row group) throws IOException {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        for (int position = 0; position < columns.size(); position++) {
            Fold fold = folds.get(position);
            if (fold != null) {
                values.add(fold.result());
            } else if (level.erased().contains(columns.get(position).name())) {
                values.add(context.table().defaults().get(columns.get(position).name()));
            } else if (query.isRounded(columns.get(position))) {
                values.add(timeValue((Long) requireNonNull(group.get(position))));
            } else {
                values.add(value(group, position));
            }
        }
        return values;
    }

    private @Nullable Object value(Row row, int position) throws IOException {
        return row.get(columns.size() + 2) instanceof Long source
                ? shelf.restored(columns.get(position), row.get(position), source)
                : row.get(position);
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
        try (RowReader rows = context.query(query.selectOthers());
                RowWriter writer = context.writeRows(level.limits())) {
            Object part = null;
            for (Row row = rows.next(); row != null; row = rows.next()) {
                if (!Objects.equals(part, row.get(columns.size()))) {
                    part = row.get(columns.size());
                    writer.cut();
                }
                List<@Nullable Object> values = new ArrayList<>(columns.size());
                for (int position = 0; position < columns.size(); position++) {
                    values.add(value(row, position));
                }
                writer.writeCombined(values, 1);
            }
            return writer.finish();
        }
    }
}
