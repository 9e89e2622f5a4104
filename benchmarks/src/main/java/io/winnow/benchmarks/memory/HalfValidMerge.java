package io.winnow.benchmarks.memory;

import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.workload.DuckDb;
import io.winnow.benchmarks.workload.Validity;
import io.winnow.benchmarks.workload.W;
import io.winnow.cluster.Scratch;
import io.winnow.segment.MergeInput;
import io.winnow.segment.SegmentFile;
import io.winnow.segment.SegmentMerger;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.table.validity.RowSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The part of an upsert table's merge whose memory could grow with the rows: the bitmaps, the filtering, and the row
 * sources for the commit. It runs without a cluster, whose server would first have to index every key.
 */
public final class HalfValidMerge {
    private static final OutputLimits LIMITS = new OutputLimits(5_000_000, Long.MAX_VALUE);
    private static final int WARM_UP_FILES = 10;

    private HalfValidMerge() {}

    /** Takes W's folder, the rows of each file there, and a folder for the outputs. Prints the seconds. */
    public static void main(String[] arguments) throws Exception {
        List<MergeInput> inputs = inputs(new W(DuckDb.filesIn(Path.of(arguments[0])), Integer.parseInt(arguments[1])));
        Path folder = Path.of(arguments[2]);
        // Compiling would otherwise slow the small merge, and flatter the ratio.
        try (Scratch warmUp = Scratch.under(folder)) {
            merge(inputs.subList(0, WARM_UP_FILES), warmUp.path());
        }
        System.out.println(Contestant.time(() -> merge(inputs, folder)));
    }

    private static void merge(List<MergeInput> inputs, Path folder) throws IOException {
        List<SegmentFile> outputs = SegmentMerger.merge(inputs, W.COLUMNS, LIMITS, folder, fraction -> {});
        List<RowSources.OfOutput> sources = List.copyOf(RowSources.split(
                inputs.stream().map(MergeInput::validDocIds).toList(),
                outputs.stream().map(SegmentFile::rows).toList()));
        Files.write(folder.resolve("sources"), RowSources.FORMAT.encode(new RowSources(sources, List.of())));
    }

    static List<MergeInput> inputs(W w) {
        return Validity.uniform(w, 0.5);
    }
}
