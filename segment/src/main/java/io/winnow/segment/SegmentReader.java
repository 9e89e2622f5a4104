package io.winnow.segment;

import io.winnow.segment.column.FormatException;
import io.winnow.segment.column.Leaf;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads a segment's rows by field id. Cursors are independent of each other, and each may have its own thread. */
public final class SegmentReader implements Closeable {
    private static final Set<DataType> RANGED_TYPES = Set.of(DataType.INT, DataType.LONG, DataType.TIMESTAMP);

    private final SegmentSource source;

    private SegmentReader(SegmentSource source) {
        this.source = source;
    }

    /** @throws DamagedSegmentException if the file is not a segment */
    public static SegmentReader open(Path file) throws IOException {
        return new SegmentReader(SegmentSource.open(file));
    }

    public long rows() {
        return source.input().rows();
    }

    /**
     * Reads only the row groups and pages that hold a wanted row. A column that the file lacks reads as its initial
     * value, and one that was widened since as the wider type.
     *
     * @param docIds the rows to read, or null for all; it must not change while the cursor is used
     * @throws IllegalArgumentException if a doc id is past the last row
     */
    public RowCursor read(List<Column> columns, @Nullable RoaringBitmap docIds) throws IOException {
        RoaringBitmap wanted = docIds == null ? RoaringBitmap.bitmapOfRange(0, rows()) : docIds;
        source.checkDocIds(wanted);
        List<Leaf> leaves = columns.stream().map(Leaf::new).toList();
        SegmentSource.checkInitialValues(leaves);
        return new SegmentCursor(source, leaves, wanted.getIntIterator());
    }

    /**
     * The range of a single-valued INT, LONG or TIMESTAMP column over all stored rows, from the footer. It is empty if
     * every value is null.
     */
    public Optional<ValueRange> range(Column column) throws IOException {
        if (column.multiValue() || !RANGED_TYPES.contains(column.type())) {
            throw new IllegalArgumentException(
                    "Column " + column.name() + " is not a single-valued INT, LONG or TIMESTAMP");
        }
        SegmentSource.checkInitialValues(List.of(new Leaf(column)));
        ColumnStatistics statistics = ColumnStatistics.of(source, column);
        return source.decode(() -> {
            if (statistics.mayHaveValues() && statistics.bounds() == null) {
                throw new FormatException("column " + column.name() + " has values but no statistics");
            }
            return Optional.ofNullable(statistics.bounds());
        });
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
