package io.winnow.tasks.mergerollup.execute;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
import io.winnow.spi.execute.Sql;
import io.winnow.spi.execute.TaskContext;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds the large values of BYTES metrics in a file, so that rows are sorted without them. DuckDB's sort keeps over
 * 100,000 whole rows in memory however much it spills, which for sketches is gigabytes.
 *
 * <p>The file starts with an offset and a length for each input row and metric, which stay zero for a small value.
 */
final class Shelf implements Closeable {
    private static final int LARGEST_SORTED = 256;
    private static final int SLOT_BYTES = Long.BYTES + Integer.BYTES;

    private final List<Column> metrics;
    private final long[] rowsBefore;
    private final RandomAccessFile file;
    private final long start;
    private long end;

    Shelf(TaskContext context) throws IOException {
        TableInfo table = context.table();
        metrics =
                table.columns().stream().filter(column -> takes(column, table)).toList();
        List<SegmentInfo> inputs = context.inputs();
        rowsBefore = new long[inputs.size() + 1];
        for (int input = 0; input < inputs.size(); input++) {
            rowsBefore[input + 1] = rowsBefore[input] + inputs.get(input).rows();
        }
        start = rowsBefore[inputs.size()] * metrics.size() * SLOT_BYTES;
        end = start;
        file = new RandomAccessFile(context.newFolder().resolve("shelf").toFile(), "rw");
    }

    /** The SQL of a column of {@link Sql#INPUT}, with null for a value that is on the shelf. */
    static String lightened(Column column, TableInfo table) {
        String value = Sql.quote(column.name());
        return takes(column, table)
                ? "CASE WHEN octet_length(%1$s) <= %2$s THEN %1$s END".formatted(value, LARGEST_SORTED)
                : value;
    }

    void fill(TaskContext context) throws IOException {
        for (Column metric : metrics) {
            try (RowReader rows = context.query("SELECT %1$s, %2$s FROM %3$s WHERE octet_length(%2$s) > %4$s"
                    .formatted(Sql.SOURCE, Sql.quote(metric.name()), Sql.INPUT, LARGEST_SORTED))) {
                for (Row row = rows.next(); row != null; row = rows.next()) {
                    byte[] value = ((Bytes) requireNonNull(row.get(1))).toByteArray();
                    file.seek(slot(metric, (Long) requireNonNull(row.get(0))));
                    file.write(ByteBuffer.allocate(SLOT_BYTES)
                            .putLong(end)
                            .putInt(value.length)
                            .array());
                    file.seek(end);
                    file.write(value);
                    end += value.length;
                }
            }
        }
    }

    /** The whole value, given what {@link #lightened} selected from the row with this {@link Sql#SOURCE}. */
    @Nullable
    Object restored(Column column, @Nullable Object selected, long source) throws IOException {
        if (selected != null || end == start || !metrics.contains(column)) {
            return selected;
        }
        ByteBuffer slot = ByteBuffer.wrap(read(slot(column, source), SLOT_BYTES));
        long offset = slot.getLong();
        return offset == 0 ? null : Bytes.copyOf(read(offset, slot.getInt()));
    }

    private static boolean takes(Column column, TableInfo table) {
        return column.type() == DataType.BYTES && table.metrics().contains(column.name());
    }

    private long slot(Column metric, long source) {
        long row = rowsBefore[(int) (source >> Integer.SIZE)] + (int) source;
        return (row * metrics.size() + metrics.indexOf(metric)) * SLOT_BYTES;
    }

    private byte[] read(long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        file.seek(offset);
        file.readFully(bytes);
        return bytes;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
