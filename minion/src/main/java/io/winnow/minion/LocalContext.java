package io.winnow.minion;

import io.winnow.cluster.Parts;
import io.winnow.segment.MergeInput;
import io.winnow.segment.Progress;
import io.winnow.segment.RollingWriter;
import io.winnow.segment.SegmentFile;
import io.winnow.segment.SegmentMerger;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.RowReader;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.validity.RowSources;
import io.winnow.table.validity.SegmentValidity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** An executor's view of its verified local inputs. Closing it closes whatever the executor left open. */
record LocalContext(
        TableInfo table,
        TaskSettings settings,
        Map<String, String> parameters,
        Clock clock,
        List<Input> local,
        Path folder,
        Progress progress,
        Parts opened)
        implements TaskContext, AutoCloseable {
    @Override
    public List<SegmentInfo> inputs() {
        return local.stream().map(input -> input.segment().info()).toList();
    }

    @Override
    public List<Output> merge(OutputLimits limits) throws IOException {
        List<MergeInput> inputs = local.stream()
                .map(input -> new MergeInput(input.file(), input.valid()))
                .toList();
        List<SegmentFile> files = SegmentMerger.merge(inputs, table.columns(), limits, newFolder(), progress);
        long valid = local.stream()
                .mapToLong(input -> input.valid().getLongCardinality())
                .sum();
        long written = files.stream().mapToLong(SegmentFile::rows).sum();
        if (written != valid) {
            throw new WinnowException(
                    ErrorCode.INTERNAL,
                    "The merge wrote " + written + " rows, and the bitmaps hold " + valid + ". Please report this.");
        }
        List<RowSources.Ordered> sources = RowSources.split(
                local.stream().map(Input::valid).toList(),
                files.stream().map(SegmentFile::rows).toList());
        return IntStream.range(0, files.size())
                .<Output>mapToObj(index -> new LocalOutput(files.get(index), sources.get(index), Map.of()))
                .toList();
    }

    @Override
    public RowReader readValidRows() {
        return opened.add(new InputRows(local, table.columns(), Input::valid, progress));
    }

    @Override
    public RowReader readAllRows() {
        return opened.add(new InputRows(
                local,
                table.columns(),
                input -> SegmentValidity.allValid(input.segment()).valid(),
                progress));
    }

    @Override
    public RowWriter writeRows(OutputLimits limits) throws IOException {
        return opened.add(new OutputRows(local, new RollingWriter(newFolder(), table.columns(), limits), progress));
    }

    private Path newFolder() throws IOException {
        return Files.createTempDirectory(folder, "outputs-");
    }

    @Override
    public void close() {
        opened.close();
    }
}
