package io.winnow.minion;

import static java.util.Objects.requireNonNull;

import io.winnow.query.Engine;
import io.winnow.query.ResultRows;
import io.winnow.query.SegmentView;
import io.winnow.segment.RollingWriter;
import io.winnow.spi.execute.Sql;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts an output in the order of the table's sorted column: ascending, nulls last, and equal rows as they were. */
record OutputSorter(String column, Bench bench) {
    /** The SELECT of all rows in that order. */
    static String inOrder(String column) {
        return "SELECT * FROM %s ORDER BY %s, %s".formatted(Sql.INPUT, Sql.quote(column), Sql.SOURCE);
    }

    /** Empty if the output is in order already. Sorted rows may compress worse, and so need a second file. */
    Optional<List<LocalOutput>> sort(LocalOutput output) throws IOException {
        try (Engine engine = bench.engine()) {
            new SegmentView(
                            bench.columns(),
                            List.of(SegmentView.Part.whole(output.file().path(), output.rows())))
                    .define(engine);
            if (isInOrder(engine)) {
                return Optional.empty();
            }
            int width = bench.columns().size();
            IntStream.Builder docIds = IntStream.builder();
            try (ResultRows rows = engine.select(inOrder(column));
                    RollingWriter writer = bench.writer(output.lot().target())) {
                for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
                    bench.progress().reached(0);
                    writer.write(Arrays.copyOf(row, width));
                    docIds.add(SegmentView.docIdOf((Long) requireNonNull(row[width])));
                }
                return Optional.of(output.copiedTo(
                        writer.finish(), output.partition(), docIds.build().iterator()::nextInt));
            }
        }
    }

    private boolean isInOrder(Engine engine) throws IOException {
        try (ResultRows outOfOrder = engine.select("""
                SELECT 1 FROM (SELECT %1$s AS this, lag(%1$s) OVER () AS previous, %2$s AS source FROM %3$s)
                WHERE this < previous OR (previous IS NULL AND this IS NOT NULL AND source > 0) LIMIT 1""".formatted(Sql.quote(column), Sql.SOURCE, Sql.INPUT))) {
            return outOfOrder.next() == null;
        }
    }
}
