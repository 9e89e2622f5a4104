package io.winnow.minion;

import static java.util.Objects.requireNonNull;

import io.winnow.query.SegmentView;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.Sql;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row of an input or of a query. */
final class LocalRow implements Row {
    private static final long NO_SOURCE = -1;

    private final Shape shape;
    private final long source;
    private final @Nullable Object[] values;

    /** What the rows of one reader have in common. */
    static final class Shape {
        private final Inputs origin;
        private final Map<String, Integer> positions = new HashMap<>();
        private final int sourcePosition;
        /** Where each of the table's columns is, or null if one is missing. */
        private final int @Nullable [] tableColumns;

        Shape(Inputs origin, List<String> names, List<Column> columns) {
            this.origin = origin;
            for (int position = 0; position < names.size(); position++) {
                positions.putIfAbsent(names.get(position), position);
            }
            sourcePosition = names.indexOf(Sql.SOURCE);
            tableColumns = columns.stream().allMatch(column -> positions.containsKey(column.name()))
                    ? columns.stream()
                            .mapToInt(column -> names.indexOf(column.name()))
                            .toArray()
                    : null;
        }

        LocalRow stored(int input, int docId, @Nullable Object[] values) {
            return new LocalRow(this, (long) input << Integer.SIZE | docId, values);
        }

        LocalRow selected(@Nullable Object[] values) {
            return new LocalRow(
                    this,
                    sourcePosition >= 0 && values[sourcePosition] instanceof Long source ? source : NO_SOURCE,
                    values);
        }
    }

    private LocalRow(Shape shape, long source, @Nullable Object[] values) {
        this.shape = shape;
        this.source = source;
        this.values = values;
    }

    /** Whether it has all of the table's columns, and names a stored row of these inputs. */
    boolean isCopyFrom(Inputs inputs) {
        return shape.origin == inputs
                && shape.tableColumns != null
                && source >= 0
                && input() < inputs.all().size()
                && Integer.toUnsignedLong(docId())
                        < inputs.all().get(input()).segment().rows();
    }

    int input() {
        return SegmentView.fileOf(source);
    }

    int docId() {
        return SegmentView.docIdOf(source);
    }

    @Nullable
    Object[] tableValues() {
        int[] positions = requireNonNull(shape.tableColumns);
        @Nullable Object[] picked = new Object[positions.length];
        for (int column = 0; column < picked.length; column++) {
            picked[column] = values[positions[column]];
        }
        return picked;
    }

    @Override
    public @Nullable Object get(int column) {
        return values[column] instanceof List<?> list ? Collections.unmodifiableList(list) : values[column];
    }

    @Override
    public @Nullable Object get(String column) {
        Integer position = shape.positions.get(column);
        if (position == null) {
            throw new IllegalArgumentException("The row has no column " + column);
        }
        return get(position);
    }
}
