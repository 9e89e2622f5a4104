package io.winnow.tasks.upsertmerge;

import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.RowPredicate;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.RowReader;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.settings.TaskSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Merges counts instead of files, and cuts outputs strictly at the limits as the framework does. */
record FakeContext(TaskSettings settings, List<Candidate> candidates, Writer writer) implements TaskContext {
    /** @param reservedBytes room that the writer keeps free, so an output is cut before it reaches the size limit */
    record Writer(long bytesPerRow, long reservedBytes) {
        static final Writer AS_ESTIMATED = new Writer(Fixtures.BYTES_PER_ROW, 0);
    }

    record FakeOutput(long rows, long bytes, Map<String, String> metadata) implements Output {
        @Override
        public Output withMetadata(String key, String value) {
            Map<String, String> more = new HashMap<>(metadata);
            more.put(key, value);
            return new FakeOutput(rows, bytes, Map.copyOf(more));
        }
    }

    @Override
    public List<Output> merge(OutputLimits limits) throws IOException {
        long rowsPerOutput =
                Math.min(limits.maxRows(), (limits.maxBytes() - writer.reservedBytes()) / writer.bytesPerRow());
        if (rowsPerOutput < 1) {
            throw new IOException("One row does not fit in " + limits);
        }
        List<Output> outputs = new ArrayList<>();
        long left = candidates.stream()
                .mapToLong(input -> input.validRows().orElseThrow())
                .sum();
        while (left > 0) {
            long rows = Math.min(left, rowsPerOutput);
            outputs.add(new FakeOutput(rows, rows * writer.bytesPerRow(), Map.of()));
            left -= rows;
        }
        return outputs;
    }

    @Override
    public TableInfo table() {
        return Fixtures.TABLE;
    }

    @Override
    public Map<String, String> parameters() {
        return Map.of();
    }

    @Override
    public List<SegmentInfo> inputs() {
        return candidates.stream().map(Candidate::segment).toList();
    }

    @Override
    public Clock clock() {
        return Clock.fixed(Fixtures.NOW, ZoneOffset.UTC);
    }

    @Override
    public RowReader readValidRows() {
        throw new AssertionError("The merge must not go row by row");
    }

    @Override
    public RowReader readAllRows() {
        throw new AssertionError("The merge must not go row by row");
    }

    @Override
    public RowWriter writeRows(OutputLimits limits) {
        throw new AssertionError("The merge must not go row by row");
    }

    @Override
    public List<Column> tooWideToSort(List<Column> among) {
        throw new AssertionError("The merge only merges");
    }

    @Override
    public RowReader query(String select, List<Column> attached) {
        throw new AssertionError("The merge only merges");
    }

    @Override
    public long remove(RowPredicate predicate) {
        throw new AssertionError("The merge only merges");
    }

    @Override
    public long retain(RowPredicate predicate) {
        throw new AssertionError("The merge only merges");
    }

    @Override
    public long removeTombstones() {
        throw new AssertionError("The merge only merges");
    }

    @Override
    public void compressWith(Codec codec) {
        throw new AssertionError("The merge only merges");
    }

    @Override
    public Object timeValue(Instant time) {
        throw new AssertionError("The merge only merges");
    }

    @Override
    public RowWriter writeOfflineRows(OutputLimits limits) {
        throw new AssertionError("The merge only merges");
    }

    @Override
    public Path newFolder() {
        throw new AssertionError("The merge only merges");
    }
}
