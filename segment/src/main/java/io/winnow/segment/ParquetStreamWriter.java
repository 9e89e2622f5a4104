package io.winnow.segment;

import io.winnow.segment.column.ColumnSource;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.file.GroupBuilder;
import io.winnow.segment.file.GroupSize;
import io.winnow.segment.file.ParquetOutput;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as one Parquet file to a stream, which it never closes. It holds at most one row group. Without {@link
 * #finish} there is no footer, so a reader cannot take a broken export for a whole one. Not thread-safe.
 */
public final class ParquetStreamWriter implements Closeable {
    private final OutputStream out;
    private final List<Leaf> leaves;
    private final ParquetOutput output;
    /** Null once the writer is finished or closed, or a write to the stream has failed. */
    private @Nullable GroupBuilder group;

    private long rows;

    ParquetStreamWriter(OutputStream out, List<Leaf> leaves) {
        this.out = out;
        this.leaves = leaves;
        this.output = new ParquetOutput(leaves);
        this.group = new GroupBuilder(leaves, Codec.DEFAULT);
    }

    public static ParquetStreamWriter to(OutputStream out, List<Column> columns) throws IOException {
        return new ParquetStreamWriter(out, Leaf.of(columns));
    }

    /**
     * Adds a row, with one value for each column. The array is not kept.
     *
     * @throws IllegalArgumentException if a value does not suit its column; the writer stays usable
     */
    public void write(@Nullable Object[] row) throws IOException {
        GroupBuilder open = openGroup();
        open.add(row);
        rows++;
        if (open.reaches(GroupSize.DEFAULT)) {
            flushRowGroup();
        }
    }

    void write(RowBatch batch, int[] picked) throws IOException {
        List<ColumnSource> sources = batch.sources();
        for (int from = 0; from < picked.length; ) {
            GroupBuilder open = openGroup();
            int count = Math.min(picked.length - from, GroupSize.DEFAULT.rows() - open.rows());
            open.add(sources, new long[sources.size()], Arrays.copyOfRange(picked, from, from + count), count);
            from += count;
            rows += count;
            if (open.reaches(GroupSize.DEFAULT)) {
                flushRowGroup();
            }
        }
    }

    /** Writes the remaining rows and the footer, and flushes the stream. */
    public void finish() throws IOException {
        finishAndMeasure();
    }

    long finishAndMeasure() throws IOException {
        flushRowGroup();
        group = null;
        return output.finish(out);
    }

    long rows() {
        return rows;
    }

    long bufferedBytes() {
        return group == null ? 0 : group.bufferedBytes();
    }

    void flushRowGroup() throws IOException {
        GroupBuilder open = openGroup();
        if (open.rows() > 0) {
            group = null;
            output.write(open.snapshot(), out);
            group = new GroupBuilder(leaves, Codec.DEFAULT);
        }
    }

    private GroupBuilder openGroup() {
        if (group == null) {
            throw new IllegalStateException("The writer is finished, closed or has failed");
        }
        return group;
    }

    @Override
    public void close() throws IOException {
        group = null;
    }
}
