package io.winnow.query;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.Column;
import io.winnow.spi.execute.Sql;
import io.winnow.table.config.Field;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A SELECT over a {@link SegmentView}, with an engine of its own that ends with it.
 *
 * @param time the column behind {@link Sql#TIME}
 * @param attached columns that DuckDB never sees. Each result gets them after its own, from the row that its {@link
 *     Sql#SOURCE} names
 */
public record ViewQuery(SegmentView view, @Nullable Field time, String select, List<Column> attached) {
    public ViewQuery {
        // Files are read by field id, so another column would bring the wrong values under the right name.
        for (Column column : attached) {
            if (!view.columns().contains(column)) {
                throw new IllegalArgumentException("Only the table's own columns can be attached, and not " + column);
            }
        }
        attached = List.copyOf(attached);
    }

    public Rows open(Budget budget, Engine.Watch watch) throws IOException {
        Engine engine = Engine.open(budget, watch);
        try {
            view.defineWithTime(engine, time);
            ResultRows selected = engine.selectMany(select);
            if (attached.isEmpty()) {
                return new Rows(engine, selected, attached, null);
            }
            if (!selected.names().contains(Sql.SOURCE)) {
                throw new IllegalArgumentException(
                        "Columns can be attached only to a query that selects " + Sql.SOURCE);
            }
            return new Rows(
                    engine, selected, attached, Shelf.of(attached, view, requireNonNull(budget.folder()), watch));
        } catch (IOException | RuntimeException e) {
            engine.close();
            throw e;
        }
    }

    public static final class Rows implements Closeable {
        private final Engine engine;
        private final ResultRows selected;
        private final List<String> names;
        private final int sourcePosition;
        private final @Nullable Shelf shelf;

        private Rows(Engine engine, ResultRows selected, List<Column> attached, @Nullable Shelf shelf) {
            this.engine = engine;
            this.selected = selected;
            this.names = Stream.concat(
                            selected.names().stream(), attached.stream().map(Column::name))
                    .toList();
            this.sourcePosition = names.indexOf(Sql.SOURCE);
            this.shelf = shelf;
        }

        public List<String> names() {
            return names;
        }

        /** A new array for each row, and null after the last. */
        public @Nullable Object @Nullable [] next() throws IOException {
            @Nullable Object[] values = selected.next();
            if (values == null || shelf == null) {
                return values;
            }
            @Nullable Object[] whole = Arrays.copyOf(values, names.size());
            if (!(values[sourcePosition] instanceof Long source)) {
                throw new IllegalArgumentException("A row's " + Sql.SOURCE + " is null or no BIGINT");
            }
            shelf.read(source, whole);
            return whole;
        }

        @Override
        public void close() throws IOException {
            try (engine;
                    shelf) {
                selected.close();
            }
        }
    }
}
