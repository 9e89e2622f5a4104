package io.winnow.ingest;

import io.winnow.segment.RowBatch;
import io.winnow.segment.SegmentFile;
import io.winnow.spi.data.Column;
import io.winnow.table.value.Footprint;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows for {@link ScratchSegments}, which a second thread encodes and writes while the caller reads on. Rows
 * that never fill a batch start no thread. A failure to write may show only in a later call.
 */
final class BatchedLanes implements Closeable {
    private final ScratchSegments segments;
    private final Background background;
    private final long batchBytes;
    private final RowBatch.Maker batches;
    private List<@Nullable Object[]> rows = new ArrayList<>();
    private IntStream.Builder lanes = IntStream.builder();
    private long bytes;

    BatchedLanes(List<Column> columns, Path directory, StagingLimits limits) {
        segments = new ScratchSegments(columns, directory, limits);
        background = new Background(limits.queuedBytes());
        batchBytes = limits.batchBytes();
        batches = new RowBatch.Maker(columns);
    }

    /** The array is not kept, but its values are, so they must not change. */
    void write(int lane, @Nullable Object[] row) throws IOException {
        rows.add(row.clone());
        lanes.add(lane);
        bytes += Footprint.ofRow(row);
        if (bytes >= batchBytes) {
            background.start(bytes, takeBatch());
        }
    }

    /** As {@link ScratchSegments#finishLanes}. */
    SortedMap<Integer, List<SegmentFile>> finishLanes() throws IOException {
        background.finishWith(takeBatch());
        return segments.finishLanes();
    }

    /** From now on, the caller deletes the finished files. */
    void handOver() {
        segments.handOver();
    }

    /** Starts a new batch, and returns the job of writing the last. */
    private IORunnable takeBatch() {
        List<@Nullable Object[]> taken = rows;
        int[] takenLanes = lanes.build().toArray();
        rows = new ArrayList<>(taken.size());
        lanes = IntStream.builder();
        bytes = 0;
        return () -> write(batches.of(taken), takenLanes);
    }

    private void write(RowBatch batch, int[] laneOfRow) throws IOException {
        Map<Integer, IntStream.Builder> rowsOfLanes = new HashMap<>();
        for (int row = 0; row < laneOfRow.length; row++) {
            rowsOfLanes
                    .computeIfAbsent(laneOfRow[row], lane -> IntStream.builder())
                    .add(row);
        }
        for (Map.Entry<Integer, IntStream.Builder> lane : rowsOfLanes.entrySet()) {
            segments.write(lane.getKey(), batch, lane.getValue().build().toArray());
        }
    }

    @Override
    public void close() throws IOException {
        background.abandon();
        segments.close();
    }
}
