package io.winnow.minion;

import io.winnow.segment.Progress;
import io.winnow.segment.RollingWriter;
import io.winnow.segment.SegmentFile;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowWriter;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.validity.RowSources;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes rows in any order, and lists where each came from. */
final class OutputRows implements RowWriter {
    private final List<Input> inputs;
    private final RollingWriter writer;
    private final Progress progress;
    private final ByteArrayOutputStream pairs = new ByteArrayOutputStream();
    private final DataOutputStream sources = new DataOutputStream(pairs);

    OutputRows(List<Input> inputs, RollingWriter writer, Progress progress) {
        this.inputs = inputs;
        this.writer = writer;
        this.progress = progress;
    }

    @Override
    public void write(Row row) throws IOException {
        if (!(row instanceof InputRows.SourcedRow sourced) || !sourced.isFrom(inputs)) {
            throw new WinnowException(
                    ErrorCode.PLUGIN_FAULT,
                    "The executor wrote a row that did not come from its inputs. Fix the plugin.");
        }
        progress.reached(0);
        writer.write(sourced.values);
        sources.writeInt(sourced.input);
        sources.writeInt(sourced.docId);
    }

    @Override
    public List<Output> finish() throws IOException {
        byte[] all = pairs.toByteArray();
        List<Output> outputs = new ArrayList<>();
        int from = 0;
        for (SegmentFile file : writer.finish()) {
            int to = from + Math.toIntExact(file.rows() * RowSources.Listed.BYTES_PER_ROW);
            outputs.add(new LocalOutput(file, new RowSources.Listed(Arrays.copyOfRange(all, from, to)), Map.of()));
            from = to;
        }
        return outputs;
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
