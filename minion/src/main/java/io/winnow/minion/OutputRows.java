package io.winnow.minion;

import io.winnow.cluster.wire.Attempt;
import io.winnow.segment.RollingWriter;
import io.winnow.segment.SegmentFile;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.table.validity.RowSources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Writes rows in any order, and records where each came from. */
final class OutputRows implements RowWriter {
    /** One commit names them all, and every server of the partition then fetches them. */
    private static final int MAX_OUTPUTS = 10_000;

    private final Inputs inputs;
    private final Attempt.Assignment assignment;
    private final Lot.Target target;
    private final Lot.Order order;
    private final Bench bench;
    private final List<RoaringBitmap> copied;
    private final List<SegmentFile> files = new ArrayList<>();
    private @Nullable SourceSpool sources;
    private @Nullable RollingWriter writer;
    private long written;
    private long combinedFrom;
    private long combinedInto;

    OutputRows(Inputs inputs, Attempt.Assignment assignment, Lot.Target target, Lot.Order order, Bench bench) {
        this.inputs = inputs;
        this.assignment = assignment;
        this.target = target;
        this.order = order;
        this.bench = bench;
        this.copied = inputs.noRows();
    }

    @Override
    public void write(Row row) throws IOException {
        if (!(row instanceof LocalRow local) || !local.isCopyFrom(inputs)) {
            throw PluginFault.because("wrote a row that did not come from its inputs");
        }
        add(local.tableValues());
        copied.get(local.input()).add(local.docId());
        if (assignment.hasKeys()) {
            if (sources == null) {
                sources = new SourceSpool(bench.folder());
            }
            sources.visit(local.input(), local.docId());
        }
    }

    @Override
    public void writeCombined(List<@Nullable Object> values, long inputRows) throws IOException {
        if (assignment.hasKeys() || inputRows < 1) {
            throw PluginFault.because("combined rows of an upsert table, or wrote a row that stands for none");
        }
        add(values.toArray());
        combinedFrom += inputRows;
        combinedInto++;
    }

    @Override
    public void cut() throws IOException {
        if (writer != null) {
            files.addAll(writer.finish());
            writer.close();
            writer = null;
        }
    }

    @Override
    public List<Output> finish() throws IOException {
        cut();
        Lot lot = new Lot(target, order, copied, combinedFrom, combinedInto);
        List<Output> outputs = new ArrayList<>();
        long firstRow = 0;
        for (SegmentFile file : files) {
            RowSources.OfOutput listed = sources == null ? null : sources.stretch(firstRow, file.rows());
            outputs.add(new LocalOutput(file, assignment.partition().partition(), lot, listed, Map.of()));
            firstRow += file.rows();
        }
        return outputs;
    }

    private void add(@Nullable Object[] values) throws IOException {
        // A report costs as much as a row does. Stopping an attempt also interrupts it.
        if (written++ % InputRows.ROWS_PER_REPORT == 0 || Thread.currentThread().isInterrupted()) {
            bench.progress().reached(0);
        }
        if (writer == null) {
            if (files.size() >= MAX_OUTPUTS) {
                throw new InvalidSettingException("The subtask would write more than " + MAX_OUTPUTS
                        + " segments, so nothing was committed. Choose longer buckets or larger segments.");
            }
            writer = bench.writer(target);
        }
        writer.write(values);
    }

    @Override
    public void close() throws IOException {
        try (SourceSpool spool = sources) {
            if (writer != null) {
                writer.close();
                writer = null;
            }
        }
    }
}
