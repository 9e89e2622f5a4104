package io.winnow.minion;

import io.winnow.segment.Progress;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.RowReader;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The row view of the compacted reader: the chosen rows of every input, in order. */
final class InputRows implements RowReader {
    static final int ROWS_PER_REPORT = 1_024;

    private final List<Input> inputs;
    private final List<Column> columns;
    private final LocalRow.Shape shape;
    private final List<RoaringBitmap> chosen;
    private final Progress progress;
    private final long total;
    private long read;
    private int current = -1;
    private @Nullable SegmentReader reader;
    private @Nullable RowCursor cursor;

    InputRows(Inputs inputs, List<Column> columns, List<RoaringBitmap> chosen, Progress progress) {
        this.inputs = inputs.all();
        this.columns = columns;
        this.shape =
                new LocalRow.Shape(inputs, columns.stream().map(Column::name).toList(), columns);
        this.chosen = chosen;
        this.progress = progress;
        this.total = Inputs.count(chosen);
    }

    @Override
    public @Nullable LocalRow next() throws IOException {
        while (cursor == null || !cursor.next()) {
            close();
            if (current + 1 == inputs.size()) {
                return null;
            }
            reader = SegmentReader.open(inputs.get(++current).file());
            cursor = reader.read(columns, chosen.get(current));
        }
        if (read++ % ROWS_PER_REPORT == 0) {
            progress.reached((double) read / total);
        }
        return shape.stored(current, cursor.docId(), cursor.row());
    }

    @Override
    public void close() throws IOException {
        cursor = null;
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}
