package io.winnow.minion;

import static java.util.Objects.requireNonNull;

import io.winnow.query.SegmentView;
import io.winnow.query.ViewQuery;
import io.winnow.segment.RollingWriter;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.Sql;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts an output in the order of the table's sorted column: ascending, nulls last, and equal rows as they were. */
record OutputSorter(String column, Bench bench) {
    /** All rows of a view in that order: their source, and then every column in some order. */
    ViewQuery inOrder(SegmentView view) throws IOException {
        List<Column> wide = bench.tooWideToSort(bench.columns(), view);
        String narrow = bench.columns().stream()
                .filter(each -> !wide.contains(each))
                .map(each -> ", " + Sql.quote(each.name()))
                .collect(Collectors.joining());
        return new ViewQuery(
                view,
                null,
                "SELECT %1$s%2$s FROM %3$s ORDER BY %4$s, %1$s"
                        .formatted(Sql.SOURCE, narrow, Sql.INPUT, Sql.quote(column)),
                wide);
    }

    /** Empty if the output is in order already. Sorted rows may compress worse, and so need a second file. */
    Optional<List<LocalOutput>> sort(LocalOutput output) throws IOException {
        SegmentView view = new SegmentView(
                bench.columns(), List.of(SegmentView.Part.whole(output.file().path(), output.rows())));
        if (isInOrder(view)) {
            return Optional.empty();
        }
        try (ViewQuery.Rows rows = bench.open(inOrder(view));
                RollingWriter writer = bench.writer(output.lot().target());
                OutputCopy copy = new OutputCopy(output, bench.folder())) {
            int[] positions = bench.columns().stream()
                    .mapToInt(each -> rows.names().indexOf(each.name()))
                    .toArray();
            @Nullable Object[] values = new Object[positions.length];
            long written = 0;
            for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
                if (written++ % InputRows.ROWS_PER_REPORT == 0) {
                    bench.progress().reached(0);
                }
                for (int index = 0; index < values.length; index++) {
                    values[index] = row[positions[index]];
                }
                writer.write(values);
                copy.add(SegmentView.docIdOf((Long) requireNonNull(row[0])));
            }
            return Optional.of(copy.in(writer.finish(), output.partition()));
        }
    }

    private boolean isInOrder(SegmentView view) throws IOException {
        String select = """
                SELECT 1 FROM (SELECT %1$s AS this, lag(%1$s) OVER () AS previous, %2$s AS source FROM %3$s)
                WHERE this < previous OR (previous IS NULL AND this IS NOT NULL AND source > 0) LIMIT 1""".formatted(Sql.quote(column), Sql.SOURCE, Sql.INPUT);
        try (ViewQuery.Rows outOfOrder = bench.open(new ViewQuery(view, null, select, List.of()))) {
            return outOfOrder.next() == null;
        }
    }
}
