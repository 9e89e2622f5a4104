package io.winnow.segment;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.segment.column.FormatException;
import io.winnow.segment.column.JavaValues;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.file.StoredGroup;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a footer tells of a single-valued column over all stored rows. Where it tells nothing, anything may be there.
 *
 * @param bounds enclose every value, and need not be among them. Null if they are unknown, as with a NaN.
 */
public record ColumnStatistics(
        boolean mayHaveNulls,
        boolean mayHaveValues,
        @Nullable ValueRange bounds) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(true, true, null);

    private static final ColumnStatistics NO_ROWS = new ColumnStatistics(false, false, null);

    /**
     * One for each column, in their order.
     *
     * @throws DamagedSegmentException if the file is not a segment
     */
    public static List<ColumnStatistics> read(Path segment, List<Column> columns) throws IOException {
        try (SegmentSource source = SegmentSource.open(segment)) {
            List<ColumnStatistics> all = new ArrayList<>();
            for (Column column : columns) {
                all.add(of(source, column));
            }
            return List.copyOf(all);
        }
    }

    static ColumnStatistics of(SegmentSource source, Column column) throws IOException {
        return source.decode(() -> {
            ColumnStatistics all = NO_ROWS;
            for (StoredGroup group : source.input().groups()) {
                all = all.union(of(group, column));
            }
            return all;
        });
    }

    /** The order of bounds, for two values of one class. Text and UUIDs go by their bytes, unlike in Java. */
    @SuppressWarnings("unchecked") // The class of every data type is comparable with itself.
    public static int compare(Object left, Object right) {
        return left instanceof String || left instanceof UUID
                ? Arrays.compareUnsigned(
                        left.toString().getBytes(UTF_8), right.toString().getBytes(UTF_8))
                : ((Comparable<Object>) left).compareTo(right);
    }

    private static ColumnStatistics of(StoredGroup group, Column column) throws FormatException {
        ColumnMetaData meta = group.meta(new Leaf(column)).orElse(null);
        if (meta == null) {
            Object initial = column.initialValue();
            return new ColumnStatistics(
                    initial == null, initial != null, initial == null ? null : new ValueRange(initial, initial));
        }
        Statistics statistics = meta.isSetStatistics() ? meta.getStatistics() : new Statistics();
        return new ColumnStatistics(
                !statistics.isSetNull_count() || statistics.getNull_count() > 0,
                statistics.getNull_count() < group.rows(),
                statistics.isSetMin_value() && statistics.isSetMax_value()
                        ? new ValueRange(
                                value(column, meta.getType(), statistics.getMin_value()),
                                value(column, meta.getType(), statistics.getMax_value()))
                        : null);
    }

    /** The column may have been widened since the file was written. */
    private static Object value(Column column, Type stored, byte[] bound) {
        ByteBuffer bytes = ByteBuffer.wrap(bound).order(ByteOrder.LITTLE_ENDIAN);
        if (column.type() == DataType.LONG && stored == Type.INT32) {
            return (long) bytes.getInt();
        }
        if (column.type() == DataType.DOUBLE && stored == Type.FLOAT) {
            return (double) bytes.getFloat();
        }
        return JavaValues.read(column, bound, 0, bound.length);
    }

    private ColumnStatistics union(ColumnStatistics other) {
        ValueRange both = mayHaveValues ? bounds : other.bounds;
        if (mayHaveValues && other.mayHaveValues) {
            both = bounds == null || other.bounds == null
                    ? null
                    : new ValueRange(
                            compare(bounds.min(), other.bounds.min()) <= 0 ? bounds.min() : other.bounds.min(),
                            compare(bounds.max(), other.bounds.max()) >= 0 ? bounds.max() : other.bounds.max());
        }
        return new ColumnStatistics(mayHaveNulls || other.mayHaveNulls, mayHaveValues || other.mayHaveValues, both);
    }
}
