package io.winnow.ingest;

import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.table.config.Partitioning;
import io.winnow.table.config.Schema;
import io.winnow.table.partition.Partitioner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Finds the partition of each row of a segment. */
public record RowRouter(Partitioning partitioning, Schema schema) {
    /** The doc ids of each partition that has any. */
    public SortedMap<Integer, RoaringBitmap> route(Path segment) throws IOException {
        Partitioner partitioner = Partitioner.of(partitioning, schema);
        List<Integer> fieldIds = partitioning.fieldIds();
        int[] positions = fieldIds.stream().mapToInt(schema::indexOf).toArray();
        @Nullable Object[] row = new Object[schema.fields().size()];
        SortedMap<Integer, RoaringBitmap> byPartition = new TreeMap<>();
        try (SegmentReader reader = SegmentReader.open(segment)) {
            RowCursor rows = reader.read(
                    fieldIds.stream().map(id -> schema.field(id).column()).toList(), null);
            while (rows.next()) {
                for (int column = 0; column < positions.length; column++) {
                    row[positions[column]] = rows.get(column);
                }
                byPartition
                        .computeIfAbsent(partitioner.partition(row), absent -> new RoaringBitmap())
                        .add(rows.docId());
            }
        }
        return byPartition;
    }
}
