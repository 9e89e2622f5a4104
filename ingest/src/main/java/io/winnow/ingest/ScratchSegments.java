package io.winnow.ingest;

import io.winnow.segment.RowBatch;
import io.winnow.segment.SegmentFile;
import io.winnow.segment.SegmentWriter;
import io.winnow.spi.data.Column;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;

/**
 * Writes rows to numbered lanes, each a series of segment files, under one memory budget. Closing it deletes every
 * file that was not handed over.
 */
final class ScratchSegments implements Closeable {
    private final List<Column> columns;
    private final Path directory;
    private final StagingLimits limits;
    private final Map<Integer, OpenSegment> open = new HashMap<>();
    private final List<Path> owned = new ArrayList<>();
    private SortedMap<Integer, List<SegmentFile>> finished = new TreeMap<>();
    private long bufferedBytes;

    ScratchSegments(List<Column> columns, Path directory, StagingLimits limits) {
        this.columns = columns;
        this.directory = directory;
        this.limits = limits;
    }

    /** @param picked the lane's rows in the batch, ascending */
    void write(int lane, RowBatch batch, int[] picked) throws IOException {
        for (int from = 0; from < picked.length; ) {
            OpenSegment segment = openSegment(lane);
            int count = (int) Math.min(picked.length - from, limits.segmentRows() - segment.writer.rows());
            segment.writer.write(batch, Arrays.copyOfRange(picked, from, from + count));
            from += count;
            keepWithinLimits(segment);
        }
    }

    private OpenSegment openSegment(int lane) throws IOException {
        OpenSegment segment = open.get(lane);
        if (segment == null) {
            Path path = directory.resolve(UUID.randomUUID() + ".parquet");
            owned.add(path);
            segment = new OpenSegment(lane, path, SegmentWriter.create(path, columns));
            open.put(lane, segment);
        }
        return segment;
    }

    private void keepWithinLimits(OpenSegment segment) throws IOException {
        measure(segment);
        if (segment.writer.rows() >= limits.segmentRows()
                || segment.writtenBytes + segment.bufferedBytes >= limits.segmentBytes()) {
            finish(segment);
        }
        while (bufferedBytes > limits.bufferedBytes()) {
            OpenSegment fullest = Collections.max(open.values(), Comparator.comparingLong(each -> each.bufferedBytes));
            fullest.writer.flushRowGroup();
            measure(fullest);
        }
    }

    /** Ends every lane, and returns the files written since the last call, each lane's in row order. */
    SortedMap<Integer, List<SegmentFile>> finishLanes() throws IOException {
        for (OpenSegment segment : List.copyOf(open.values())) {
            finish(segment);
        }
        SortedMap<Integer, List<SegmentFile>> files = finished;
        finished = new TreeMap<>();
        return files;
    }

    /** From now on, the caller deletes the finished files. */
    void handOver() {
        owned.clear();
    }

    private void measure(OpenSegment segment) throws IOException {
        long now = segment.writer.bufferedBytes();
        // The buffer shrinks when a row group is written, which the writer also does unasked.
        if (now < segment.bufferedBytes) {
            segment.writtenBytes = Files.size(segment.path);
        }
        bufferedBytes += now - segment.bufferedBytes;
        segment.bufferedBytes = now;
    }

    private void finish(OpenSegment segment) throws IOException {
        finished.computeIfAbsent(segment.lane, lane -> new ArrayList<>()).add(segment.writer.finish());
        segment.writer.close();
        open.remove(segment.lane);
        bufferedBytes -= segment.bufferedBytes;
    }

    @Override
    public void close() throws IOException {
        try {
            IOConsumer.forAll(segment -> segment.writer.close(), open.values());
        } finally {
            IOConsumer.forAll(Files::deleteIfExists, owned);
        }
    }

    private static final class OpenSegment {
        final int lane;
        final Path path;
        final SegmentWriter writer;
        long writtenBytes;
        long bufferedBytes;

        OpenSegment(int lane, Path path, SegmentWriter writer) {
            this.lane = lane;
            this.path = path;
            this.writer = writer;
        }
    }
}
