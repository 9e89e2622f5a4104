package io.winnow.controller.rows;

import io.winnow.ingest.RowRouter;
import io.winnow.ingest.StagedSegment;
import io.winnow.ingest.TimeRanges;
import io.winnow.segment.MergeInput;
import io.winnow.segment.SegmentFile;
import io.winnow.segment.SegmentMerger;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.StoredSegment;
import io.winnow.table.config.Partitioning;
import io.winnow.table.config.Schema;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PendingRescale;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/**
 * Puts an append's staged segments into the deep store, divided as the table needs them now.
 *
 * @param began the state that they were staged under, and that is pinned
 * @param folder scratch space
 */
record BatchStore(DeepStore store, LogState began, TableState stagedFor, Path folder) {
    /** @param table the same table, which may have announced or made a rescale since */
    List<StoredSegment> store(List<StagedSegment> staged, TableState table) throws IOException {
        Partitioning partitioning = table.config().partitioning();
        PendingRescale pending = table.upkeep().rescale();
        List<StoredSegment> stored = new ArrayList<>();
        for (StagedSegment segment : staged) {
            for (StagedSegment routed :
                    table.epoch() == stagedFor.epoch() ? List.of(segment) : divide(segment, partitioning)) {
                if (pending == null) {
                    stored.add(put(routed, routed.partition(), Map.of()));
                    continue;
                }
                for (StagedSegment part : divide(routed, pending.partitioning())) {
                    stored.add(put(part, routed.partition(), pending.mark(part.partition())));
                }
            }
        }
        return stored;
    }

    private List<StagedSegment> divide(StagedSegment segment, Partitioning partitioning) throws IOException {
        Schema schema = began.tableSchema();
        Path file = segment.file().path();
        List<StagedSegment> parts = new ArrayList<>();
        for (Map.Entry<Integer, RoaringBitmap> rows :
                new RowRouter(partitioning, schema).route(file).entrySet()) {
            for (SegmentFile part : SegmentMerger.merge(
                    List.of(new MergeInput(file, rows.getValue())),
                    schema.columns(),
                    OutputLimits.NONE,
                    folder,
                    fraction -> {})) {
                parts.add(
                        new StagedSegment(part, rows.getKey(), TimeRanges.of(part.path(), schema, stagedFor.config())));
            }
        }
        return parts;
    }

    StoredSegment put(StagedSegment staged, int partition, Map<String, String> marks) {
        SegmentFile file = staged.file();
        String id = Ambient.newId().toString();
        String key = began.layout().segment(began.version(), id);
        try (InputStream content = Files.newInputStream(file.path())) {
            store.put(key, content);
            // The staged file is the only other copy, and it is about to go.
            long crc = store.crc(key);
            if (crc != file.crc()) {
                throw new IOException(key + " was written with CRC " + file.crc() + " and reads back with CRC " + crc);
            }
        } catch (IOException e) {
            throw new WinnowException(
                    ErrorCode.NOT_READY,
                    "Cannot write to the deep store, so nothing was committed: " + e + ". Try again.",
                    e);
        }
        Map<String, String> metadata = new HashMap<>(began.tableSchema().marks());
        metadata.putAll(marks);
        return new StoredSegment(
                id, key, partition, file.rows(), file.bytes(), file.crc(), staged.timeRange(), metadata);
    }
}
