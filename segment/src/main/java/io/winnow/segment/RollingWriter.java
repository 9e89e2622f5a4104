package io.winnow.segment;

import io.winnow.segment.column.Leaf;
import io.winnow.segment.file.Crew;
import io.winnow.segment.file.GroupSize;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.OutputLimits;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes rows, in order, to as many segments as the limits call for. Not thread-safe. */
public final class RollingWriter implements Closeable {
    private final OutputPacker packer;

    public RollingWriter(Path directory, List<Column> columns, OutputLimits limits) throws IOException {
        this(directory, columns, Codec.DEFAULT, limits);
    }

    public RollingWriter(Path directory, List<Column> columns, Codec codec, OutputLimits limits) throws IOException {
        this(directory, columns, codec, limits, GroupSize.DEFAULT);
    }

    RollingWriter(Path directory, List<Column> columns, Codec codec, OutputLimits limits, GroupSize groupSize) {
        OutputShape shape = new OutputShape(codec, limits, groupSize);
        packer = new OutputPacker(directory, Leaf.of(columns), Map.of(), shape, Crew.ALONE);
    }

    /**
     * Adds a row, with one value for each column. The array is not kept.
     *
     * @throws IllegalArgumentException if a value does not suit its column; the writer stays usable
     * @throws OutputTooLargeException if this row or an earlier one fits in no file
     */
    public void write(@Nullable Object[] row) throws IOException {
        packer.group().add(row);
        packer.settle();
    }

    /** Returns the segments in row order, and none if there was no row. */
    public List<SegmentFile> finish() throws IOException {
        List<SegmentFile> files = packer.finish();
        packer.keep();
        return files;
    }

    /** Deletes every file written, unless the writer was finished. */
    @Override
    public void close() throws IOException {
        packer.close();
    }
}
