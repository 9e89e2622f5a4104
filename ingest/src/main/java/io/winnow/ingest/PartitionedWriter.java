package io.winnow.ingest;

import io.winnow.ingest.read.BadValueException;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentFile;
import io.winnow.segment.SegmentReader;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.partition.Partitioner;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Splits rows into the segments of their partitions, keeping their order. Closing it before {@link #finish()} deletes
 * all that it wrote.
 *
 * <p>An open segment costs memory and a file handle even when flushed. So if there are more partitions than may be open
 * at once, rows first go to one file for each span of partitions, and those files are split in turn.
 */
final class PartitionedWriter implements Closeable {
    private final Schema schema;
    private final TableConfig config;
    private final int openFiles;
    private final Partitioner partitioner;
    private final BatchedLanes segments;
    private final int firstSpan;

    PartitionedWriter(Schema schema, TableConfig config, Path directory, StagingLimits limits) {
        this.schema = schema;
        this.config = config;
        openFiles = limits.openFiles();
        partitioner = Partitioner.of(config.partitioning(), schema);
        segments = new BatchedLanes(schema.columns(), directory, limits);
        long span = 1;
        while (span * openFiles < config.partitioning().count()) {
            span *= openFiles;
        }
        firstSpan = Math.toIntExact(span);
    }

    /** @throws BadValueException if the partition function cannot take the row */
    void write(@Nullable Object[] row) throws IOException {
        segments.write(partition(row) / firstSpan, row);
    }

    List<StagedSegment> finish() throws IOException {
        List<StagedSegment> staged = new ArrayList<>();
        collect(firstSpan, staged);
        segments.handOver();
        return staged;
    }

    /** @param span how many partitions each open lane holds */
    private void collect(int span, List<StagedSegment> staged) throws IOException {
        for (Map.Entry<Integer, List<SegmentFile>> lane : segments.finishLanes().entrySet()) {
            for (SegmentFile file : lane.getValue()) {
                if (span == 1) {
                    staged.add(new StagedSegment(file, lane.getKey(), TimeRanges.of(file.path(), schema, config)));
                } else {
                    split(file.path(), span / openFiles);
                }
            }
            if (span > 1) {
                collect(span / openFiles, staged);
            }
        }
    }

    private void split(Path file, int span) throws IOException {
        try (SegmentReader reader = SegmentReader.open(file)) {
            RowCursor rows = reader.read(schema.columns(), null);
            while (rows.next()) {
                @Nullable Object[] row = rows.row();
                segments.write(partition(row) / span, row);
            }
        }
        Files.delete(file);
    }

    private int partition(@Nullable Object[] row) {
        try {
            return partitioner.partition(row);
        } catch (IllegalArgumentException e) {
            int index = schema.indexOf(config.partitioning().fieldIds().get(0));
            throw BadValueException.because(schema.fields().get(index), String.valueOf(row[index]), e);
        }
    }

    @Override
    public void close() throws IOException {
        segments.close();
    }
}
