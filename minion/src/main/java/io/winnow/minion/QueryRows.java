package io.winnow.minion;

import io.winnow.query.Engine;
import io.winnow.query.ResultRows;
import io.winnow.segment.Progress;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
import io.winnow.table.config.Field;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of an executor's query. It has an engine of its own, which ends with it. */
final class QueryRows implements RowReader {
    private final Engine engine;
    private final ResultRows rows;
    private final LocalRow.Shape shape;
    private final Progress progress;
    private final long inputRows;
    private long read;

    private QueryRows(Engine engine, ResultRows rows, Inputs inputs, Bench bench) {
        this.engine = engine;
        this.rows = rows;
        this.shape = new LocalRow.Shape(inputs, rows.names(), bench.columns());
        this.progress = bench.progress();
        this.inputRows = Math.max(1, Inputs.count(inputs.remaining()));
    }

    /** @param time the column behind {@link Sql#TIME} */
    static QueryRows open(String select, Inputs inputs, @Nullable Field time, Bench bench) throws IOException {
        Engine engine = bench.engine();
        try {
            inputs.view(bench.columns(), inputs.remaining()).defineWithTime(engine, time);
            return new QueryRows(engine, engine.select(select), inputs, bench);
        } catch (IOException | RuntimeException e) {
            engine.close();
            throw e;
        }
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
        try (engine) {
            rows.close();
        }
    }
}
