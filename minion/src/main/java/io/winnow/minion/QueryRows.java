package io.winnow.minion;

import io.winnow.query.ViewQuery;
import io.winnow.segment.Progress;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of a query on a subtask's inputs. */
final class QueryRows implements RowReader {
    private final ViewQuery.Rows rows;
    private final LocalRow.Shape shape;
    private final Progress progress;
    private final long inputRows;
    private long read;

    QueryRows(ViewQuery query, Inputs inputs, Bench bench) throws IOException {
        this.rows = bench.open(query);
        this.shape = new LocalRow.Shape(inputs, rows.names(), bench.columns());
        this.progress = bench.progress();
        this.inputRows = Math.max(1, Inputs.count(inputs.remaining()));
    }

    @Override
    public @Nullable Row next() throws IOException {
        if (read++ % InputRows.ROWS_PER_REPORT == 0) {
            progress.reached((double) read / inputRows);
        }
        @Nullable Object[] values = rows.next();
        return values == null ? null : shape.selected(values);
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
