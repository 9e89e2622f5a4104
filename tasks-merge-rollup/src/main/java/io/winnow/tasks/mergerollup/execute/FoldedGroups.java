package io.winnow.tasks.mergerollup.execute;

import io.winnow.spi.data.Column;
import io.winnow.tasks.mergerollup.aggregate.Aggregate;
import io.winnow.tasks.mergerollup.aggregate.Fold;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Combines neighbours that have the same bucket and dimensions. It holds one group's totals, however many there are. */
final class FoldedGroups implements Groups {
    private final Groups members;
    private final List<Column> columns;
    private final @Nullable Aggregate[] aggregates;
    private final @Nullable Fold[] folds;
    private final @Nullable Object[] values;
    private boolean begun;
    private boolean hasMember;
    private boolean startsBucket;
    private long standsFor;

    /** @param members those of a group come together */
    FoldedGroups(Groups members, List<Column> columns, Map<String, Aggregate> byMetric) {
        this.members = members;
        this.columns = columns;
        this.aggregates = new Aggregate[columns.size()];
        this.folds = new Fold[columns.size()];
        this.values = new Object[columns.size()];
        for (int position = 0; position < aggregates.length; position++) {
            aggregates[position] = byMetric.get(columns.get(position).name());
        }
    }

    @Override
    public boolean next() throws IOException {
        if (!begun) {
            begun = true;
            hasMember = members.next();
        }
        if (!hasMember) {
            return false;
        }
        startGroup();
        do {
            foldMember();
            hasMember = members.next();
        } while (hasMember && isSameGroup());
        finishGroup();
        return true;
    }

    private void startGroup() {
        startsBucket = members.startsBucket();
        standsFor = 0;
        for (int position = 0; position < values.length; position++) {
            Aggregate aggregate = aggregates[position];
            folds[position] = aggregate == null ? null : aggregate.start().get();
            values[position] = members.value(position);
        }
    }

    /** As in the query's order, null equals null and NaN equals NaN, while -0.0 is not 0.0. */
    private boolean isSameGroup() {
        for (int position = 0; position < values.length; position++) {
            if (folds[position] == null && !Objects.equals(values[position], members.value(position))) {
                return false;
            }
        }
        return !members.startsBucket();
    }

    private void foldMember() throws IOException {
        standsFor += members.standsFor();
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

    private void finishGroup() throws IOException {
        try {
            for (int position = 0; position < folds.length; position++) {
                Fold fold = folds[position];
                if (fold != null) {
                    values[position] = fold.result();
                }
            }
        } catch (ArithmeticException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public @Nullable Object value(int position) {
        return values[position];
    }

    @Override
    public boolean startsBucket() {
        return startsBucket;
    }

    @Override
    public long standsFor() {
        return standsFor;
    }

    @Override
    public void close() throws IOException {
        members.close();
    }
}
