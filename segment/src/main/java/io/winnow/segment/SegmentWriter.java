package io.winnow.segment;

import io.winnow.segment.column.Leaf;
import io.winnow.spi.data.Column;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one segment. Buffers start empty and grow with the rows. Not thread-safe. */
public final class SegmentWriter implements Closeable {
    private final ChecksummedFile file;
    private final ParquetStreamWriter writer;

    private SegmentWriter(ChecksummedFile file, List<Leaf> leaves) {
        this.file = file;
        this.writer = new ParquetStreamWriter(file.stream(), leaves);
    }

    /** Creates the file, or replaces one that exists. */
    public static SegmentWriter create(Path file, List<Column> columns) throws IOException {
        List<Leaf> leaves = Leaf.of(columns);
        return new SegmentWriter(new ChecksummedFile(file), leaves);
    }

    /**
     * Adds a row, with one value for each column. The array is not kept.
     *
     * @throws IllegalArgumentException if a value does not suit its column; the writer stays usable
     */
    public void write(@Nullable Object[] row) throws IOException {
        writer.write(row);
    }

    /**
     * Adds some rows of a batch of the same columns.
     *
     * @param picked their places in the batch, ascending
     */
    public void write(RowBatch batch, int[] picked) throws IOException {
        writer.write(batch, picked);
    }

    public long rows() {
        return writer.rows();
    }

    /** Bytes of the rows that are still in memory, which {@link #flushRowGroup} frees. */
    public long bufferedBytes() {
        return writer.bufferedBytes();
    }

    /** Ends the row group now, if it has a row. A group that reaches its usual size ends by itself. */
    public void flushRowGroup() throws IOException {
        writer.flushRowGroup();
    }

    /** Completes and closes the file. It is not forced to disk. */
    public SegmentFile finish() throws IOException {
        long bytes = writer.finishAndMeasure();
        return file.keep(writer.rows(), bytes);
    }

    /** Deletes the file unless it was finished. */
    @Override
    public void close() throws IOException {
        writer.close();
        file.close();
    }
}
