package io.winnow.minion;

import io.winnow.cluster.wire.Attempt;
import io.winnow.segment.RollingWriter;
import io.winnow.segment.SegmentFile;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.table.validity.RowSources;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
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
    private final ByteArrayOutputStream pairs = new ByteArrayOutputStream();
    private final DataOutputStream sources = new DataOutputStream(pairs);
    private @Nullable RollingWriter writer;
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
            sources.writeInt(local.input());
            sources.writeInt(local.docId());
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
            close();
        }
    }

    @Override
    public List<Output> finish() throws IOException {
        cut();
        Lot lot = new Lot(target, order, copied, combinedFrom, combinedInto);
        ByteBuffer all = ByteBuffer.wrap(pairs.toByteArray());
        List<Output> outputs = new ArrayList<>();
        for (SegmentFile file : files) {
            RowSources.Listed listed = null;
            if (assignment.hasKeys()) {
                listed =
                        new RowSources.Listed(new byte[Math.toIntExact(file.rows() * RowSources.Listed.BYTES_PER_ROW)]);
                all.get(listed.pairs());
            }
            outputs.add(new LocalOutput(file, assignment.partition().partition(), lot, listed, Map.of()));
        }
        return outputs;
    }

    private void add(@Nullable Object[] values) throws IOException {
        bench.progress().reached(0);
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
        if (writer != null) {
            writer.close();
            writer = null;
        }
    }
}
