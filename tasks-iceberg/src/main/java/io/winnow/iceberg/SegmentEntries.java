package io.winnow.iceberg;

import io.winnow.segment.SegmentFooter;
import io.winnow.segment.ValueRange;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.table.state.Segment;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.types.Conversions;

/** Describes segments as Iceberg's data files. */
final class SegmentEntries {
    private SegmentEntries() {}

    /** @param spec unpartitioned, or with the one field that the segment's partition is the value of */
    static DataFile of(
            Segment segment, String location, SegmentFooter footer, List<Column> columns, PartitionSpec spec) {
        DataFiles.Builder file = DataFiles.builder(spec)
                .withPath(location)
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(segment.bytes())
                .withSplitOffsets(footer.rowGroupOffsets())
                .withMetrics(metrics(footer, columns));
        if (spec.isPartitioned()) {
            PartitionData partition = new PartitionData(spec.partitionType());
            partition.set(0, segment.partition());
            file.withPartition(partition);
        }
        return file.build();
    }

    private static Metrics metrics(SegmentFooter footer, List<Column> columns) {
        Map<Integer, Long> sizes = new TreeMap<>();
        Map<Integer, Long> values = new TreeMap<>();
        Map<Integer, Long> nulls = new TreeMap<>();
        Map<Integer, Long> nans = new TreeMap<>();
        Map<Integer, ByteBuffer> lower = new TreeMap<>();
        Map<Integer, ByteBuffer> upper = new TreeMap<>();
        for (Column column : columns) {
            SegmentFooter.StoredColumn stored = footer.columns().get(column.id());
            if (stored == null) {
                continue;
            }
            sizes.put(column.id(), stored.bytes());
            values.put(column.id(), footer.rows());
            stored.nulls().ifPresent(count -> nulls.put(column.id(), count));
            ValueRange bounds = stored.bounds();
            // Iceberg's readers disagree on whether UUIDs are ordered as signed or as unsigned.
            if (bounds != null && column.type() != DataType.UUID) {
                lower.put(column.id(), bound(column, bounds.min()));
                upper.put(column.id(), bound(column, bounds.max()));
            }
            // A file with a NaN has no bounds.
            if (bounds != null && (column.type() == DataType.FLOAT || column.type() == DataType.DOUBLE)) {
                nans.put(column.id(), 0L);
            }
        }
        return new Metrics(footer.rows(), sizes, values, nulls, nans, lower, upper);
    }

    private static ByteBuffer bound(Column column, Object value) {
        return Conversions.toByteBuffer(IcebergTypes.single(column), IcebergTypes.value(value));
    }
}
