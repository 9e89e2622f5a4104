package io.winnow.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.segment.file.GroupSize;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.execute.OutputLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Rows as lists, so that they compare by value: NaN equals NaN, and the two zeros differ. */
final class Rows {
    private Rows() {}

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    static SegmentFile write(Path file, List<Column> columns, List<List<Object>> rows) throws IOException {
        return write(file, columns, rows, Integer.MAX_VALUE);
    }

    static SegmentFile write(Path file, List<Column> columns, List<List<Object>> rows, int groupRows)
            throws IOException {
        try (SegmentWriter writer = SegmentWriter.create(file, columns)) {
            for (List<Object> row : rows) {
                writer.write(row.toArray());
                if (writer.rows() % groupRows == 0) {
                    writer.flushRowGroup();
                }
            }
            return writer.finish();
        }
    }

    static SegmentFile write(Path directory, List<Column> columns, Codec codec, List<List<Object>> rows, int groupRows)
            throws IOException {
        GroupSize size = new GroupSize(groupRows, GroupSize.DEFAULT.bytes());
        try (RollingWriter writer = new RollingWriter(directory, columns, codec, OutputLimits.NONE, size)) {
            for (List<Object> row : rows) {
                writer.write(row.toArray());
            }
            return writer.finish().get(0);
        }
    }

    static List<List<Object>> read(Path file, List<Column> columns, RoaringBitmap docIds) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (SegmentReader reader = SegmentReader.open(file)) {
            RowCursor cursor = reader.read(columns, docIds);
            while (cursor.next()) {
                rows.add(row(cursor.row()));
            }
        }
        return rows;
    }

    static List<List<Object>> select(List<List<Object>> rows, RoaringBitmap docIds) {
        return docIds.stream().mapToObj(rows::get).toList();
    }

    /** A stored cell as the column's type. */
    static Object widened(Object cell, Column column) {
        if (cell instanceof List<?> items) {
            return items.stream().map(item -> widened(item, column)).toList();
        }
        if (cell instanceof Integer number && column.type() == DataType.LONG) {
            return number.longValue();
        }
        if (cell instanceof Float number && column.type() == DataType.DOUBLE) {
            return number.doubleValue();
        }
        return cell;
    }

    static RoaringBitmap all(long rows) {
        return RoaringBitmap.bitmapOfRange(0, rows);
    }

    static List<Path> filesIn(Path directory) throws IOException {
        if (!Files.exists(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.toList();
        }
    }

    /** Names the first row that differs, without printing thousands that do not. */
    static void assertSame(List<List<Object>> actual, List<List<Object>> expected) {
        for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
            if (!actual.get(i).equals(expected.get(i))) {
                assertThat(actual.get(i)).as("row %d", i).isEqualTo(expected.get(i));
            }
        }
        assertThat(actual.size()).as("rows").isEqualTo(expected.size());
    }
}
