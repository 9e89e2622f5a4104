package io.winnow.benchmarks.tasks;

import io.winnow.benchmarks.cluster.BenchCluster;
import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import io.winnow.benchmarks.workload.DuckDb;
import io.winnow.benchmarks.workload.W;
import io.winnow.cluster.Scratch;
import io.winnow.segment.MergeInput;
import io.winnow.segment.SegmentFile;
import io.winnow.segment.SegmentMerger;
import io.winnow.spi.data.Codec;
import io.winnow.spi.execute.OutputLimits;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A whole UpsertCompactMergeTask on W at 50% valid, beside the parts that no framework could spare it. */
public final class TaskBenchmark implements Benchmark {
    @Override
    public String name() {
        return "task";
    }

    @Override
    public String summary() {
        return "A whole merge task on W, against the bare merge, a synced copy of its files and a no-op task";
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        W w = W.of(bench);
        try (Scratch folder = bench.scratch();
                DuckDb duckDb = DuckDb.onAllCores()) {
            bench.note("loading W into a cluster");
            HalfValidTable table = HalfValidTable.load(w, folder.path(), duckDb);
            List<SegmentFile> outputs =
                    merge(table.inputs(), Files.createDirectory(folder.path().resolve("merged")));
            Disagreement.requireEqual(
                    "The rows of the bare merge",
                    table.mergedRows(),
                    duckDb.digest(DuckDb.rowsOf(
                            outputs.stream().map(SegmentFile::path).toList())));
            List<Path> files = Stream.concat(
                            table.inputs().stream().map(MergeInput::file),
                            outputs.stream().map(SegmentFile::path))
                    .toList();
            List<Series> times = bench.withAtMost(1, 3)
                    .inTurn(
                            new Contestant("Whole task", table::runTask),
                            new Contestant("Bare merge", empty -> Contestant.time(() -> merge(table.inputs(), empty))),
                            new Contestant("Synced copy", empty -> Contestant.time(() -> copy(files, empty))),
                            new Contestant("No-op task", TaskBenchmark::runNoOpTask));
            List<Series> parts = times.subList(1, times.size());
            Figure ratio = Figure.ratio("Time of a whole task against the sum of its parts", times.get(0), sum(parts));
            return Stream.concat(Stream.of(ratio.atMost(1.2)), parts.stream().map(Figure::of))
                    .toList();
        }
    }

    /** On all cores, as on a minion that has nothing else to do. */
    private static List<SegmentFile> merge(List<MergeInput> inputs, Path folder) throws IOException {
        return SegmentMerger.merge(
                inputs,
                W.COLUMNS,
                Codec.DEFAULT,
                OutputLimits.NONE,
                folder,
                fraction -> {},
                Runtime.getRuntime().availableProcessors());
    }

    private static void copy(List<Path> files, Path folder) throws IOException {
        for (Path file : files) {
            try (FileChannel copy =
                    FileChannel.open(Files.copy(file, folder.resolve(file.getFileName())), StandardOpenOption.WRITE)) {
                copy.force(true);
            }
        }
    }

    private static double runNoOpTask(Path folder) throws Exception {
        NoOpTask plugin = new NoOpTask();
        try (BenchCluster cluster = BenchCluster.start(folder, Map.of(), 1, 1, List.of(plugin))) {
            NoOpTable table = NoOpTable.create(cluster, plugin, "one", 1);
            // The first task of a cluster also opens its connections.
            table.runTask();
            return table.runTask();
        }
    }

    private static Series sum(List<Series> parts) {
        return new Series(
                "Sum of the parts",
                "s",
                IntStream.range(0, parts.get(0).samples().size())
                        .mapToObj(run -> parts.stream()
                                .mapToDouble(part -> part.samples().get(run))
                                .sum())
                        .toList());
    }
}
