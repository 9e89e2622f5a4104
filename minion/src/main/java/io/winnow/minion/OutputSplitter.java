package io.winnow.minion;

import io.winnow.ingest.RowRouter;
import io.winnow.segment.MergeInput;
import io.winnow.segment.SegmentFile;
import io.winnow.table.config.Partitioning;
import io.winnow.table.config.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.roaringbitmap.RoaringBitmap;

/** Divides an output among the partitions of another partitioning, with the page-level merge and in the rows' order. */
record OutputSplitter(Partitioning partitioning, Schema schema, Bench bench) {
    /** Each part has its new partition. */
    List<LocalOutput> split(LocalOutput output) throws IOException {
        SortedMap<Integer, RoaringBitmap> byPartition =
                new RowRouter(partitioning, schema).route(output.file().path());
        if (byPartition.size() == 1) {
            return List.of(output.in(byPartition.firstKey()));
        }
        List<LocalOutput> parts = new ArrayList<>();
        try (OutputCopy copy = new OutputCopy(output, bench.folder())) {
            for (Map.Entry<Integer, RoaringBitmap> rows : byPartition.entrySet()) {
                List<SegmentFile> files = bench.merge(
                        List.of(new MergeInput(output.file().path(), rows.getValue())),
                        output.lot().target());
                for (int docId : rows.getValue()) {
                    copy.add(docId);
                }
                parts.addAll(copy.in(files, rows.getKey()));
            }
        }
        return parts;
    }
}
