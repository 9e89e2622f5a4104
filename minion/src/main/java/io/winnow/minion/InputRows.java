package io.winnow.minion;

import io.winnow.segment.Progress;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The row view of the compacted reader: the chosen rows of every input, in order. */
final class InputRows implements RowReader {
    private static final int ROWS_PER_REPORT = 1_024;

    private final List<Input> inputs;
    private final List<Column> columns;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Function<Input, RoaringBitmap> chosen;
    private final Progress progress;
    private final long total;
    private long read;
    private int current = -1;
    private @Nullable SegmentReader reader;
    private @Nullable RowCursor cursor;

    /** A row that knows its source. */
    final class SourcedRow implements Row {
        final int input;
        final int docId;
        final @Nullable Object[] values;

        private SourcedRow(int input, int docId, @Nullable Object[] values) {
            this.input = input;
            this.docId = docId;
            this.values = values;
        }

        boolean isFrom(List<Input> those) {
            return inputs == those;
        }

        @Override
        public @Nullable Object get(int column) {
            return values[column] instanceof List<?> list ? Collections.unmodifiableList(list) : values[column];
        }

        @Override
        public @Nullable Object get(String column) {
            Integer position = positions.get(column);
            if (position == null) {
                throw new IllegalArgumentException("The table has no column " + column);
            }
            return get(position);
        }
    }

    InputRows(List<Input> inputs, List<Column> columns, Function<Input, RoaringBitmap> chosen, Progress progress) {
        this.inputs = inputs;
        this.columns = columns;
        this.chosen = chosen;
        this.progress = progress;
        this.total = inputs.stream()
                .map(chosen)
                .mapToLong(RoaringBitmap::getLongCardinality)
                .sum();
        columns.forEach(column -> positions.put(column.name(), positions.size()));
    }

    @Override
    public @Nullable Row next() throws IOException {
        while (cursor == null || !cursor.next()) {
            close();
            if (current + 1 == inputs.size()) {
                return null;
            }
            Input input = inputs.get(++current);
            reader = SegmentReader.open(input.file());
            cursor = reader.read(columns, chosen.apply(input));
        }
        if (read++ % ROWS_PER_REPORT == 0) {
            progress.reached((double) read / total);
        }
        return new SourcedRow(current, cursor.docId(), cursor.row());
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
