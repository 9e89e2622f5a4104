package io.winnow.minion;

import io.winnow.segment.MergeInput;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentFile;
import io.winnow.segment.SegmentReader;
import io.winnow.table.config.Partitioning;
import io.winnow.table.config.Schema;
import io.winnow.table.partition.Partitioner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Divides an output among the partitions of another partitioning, with the page-level merge and in the rows' order. */
record OutputSplitter(Partitioning partitioning, Schema schema, Bench bench) {
    /** Each part has its new partition. */
    List<LocalOutput> split(LocalOutput output) throws IOException {
        SortedMap<Integer, RoaringBitmap> byPartition = route(output.file().path());
        if (byPartition.size() == 1) {
            return List.of(new LocalOutput(
                    output.file(), byPartition.firstKey(), output.lot(), output.sources(), output.metadata()));
        }
        List<LocalOutput> parts = new ArrayList<>();
        for (Map.Entry<Integer, RoaringBitmap> rows : byPartition.entrySet()) {
            List<SegmentFile> files = bench.merge(
                    List.of(new MergeInput(output.file().path(), rows.getValue())),
                    output.lot().target());
            parts.addAll(output.copiedTo(files, rows.getKey(), rows.getValue().getIntIterator()::next));
        }
        return parts;
    }

    private SortedMap<Integer, RoaringBitmap> route(Path file) throws IOException {
        Partitioner partitioner = Partitioner.of(partitioning, schema);
        int[] positions =
                partitioning.fieldIds().stream().mapToInt(schema::indexOf).toArray();
        @Nullable Object[] row = new Object[bench.columns().size()];
        SortedMap<Integer, RoaringBitmap> byPartition = new TreeMap<>();
        try (SegmentReader reader = SegmentReader.open(file)) {
            RowCursor rows = reader.read(
                    Arrays.stream(positions).mapToObj(bench.columns()::get).toList(), null);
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
