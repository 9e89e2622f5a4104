package io.winnow.benchmarks.memory;

import io.winnow.benchmarks.cluster.BenchCluster;
import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Fork;
import io.winnow.benchmarks.harness.Series;
import io.winnow.benchmarks.workload.DuckDb;
import io.winnow.benchmarks.workload.W;
import io.winnow.cluster.Scratch;
import io.winnow.minion.MinionSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs each job on W and then on ten times W, in a minion's own process beside a controller in this one. */
public final class MemoryBenchmark implements Benchmark {
    private static final int FACTOR = 10;
    private static final int MOST_SLOWDOWN = 12;
    private static final int CROWD = 5;
    private static final int CROWD_QUERY_MB = 128;
    private static final int DEFAULT_QUERY_MB = 512;
    /** What docs/operations.md tells users to allow besides their queries: the heap, the JVM and DuckDB's code. */
    private static final int BASE_MB = 256 + 300;

    @Override
    public String name() {
        return "memory";
    }

    @Override
    public String summary() {
        return "Merges and rollups of 10x W against W, in a heap of 256 MB";
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        W small = W.of(bench);
        W large = W.times(FACTOR, bench);
        List<Figure> figures = new ArrayList<>(halfValidMerge(bench, small, large));
        try (Scratch data = bench.scratch();
                BenchCluster cluster = BenchCluster.start(data.path(), Map.of(), 0, 0, List.of())) {
            bench.note("loading the tables");
            LoadedTable smallTable = LoadedTable.load(cluster, "small", small);
            LoadedTable largeTable = LoadedTable.load(cluster, "large", large);
            for (Job job : List.of(Job.MANY_GROUPS, Job.FEW_GROUPS, Job.CONCAT)) {
                figures.addAll(atBothSizes(bench, job, smallTable, largeTable));
            }
            figures.add(crowded(bench, smallTable));
        }
        return figures;
    }

    /** The minion is warm before W is timed, or compiling would flatter the ratio. */
    private static List<Figure> atBothSizes(Bench bench, Job job, LoadedTable small, LoadedTable large)
            throws Exception {
        try (Scratch folder = bench.scratch();
                MinionProcess minion = MinionProcess.start(small.cluster().zooKeeper(), folder.path(), Map.of())) {
            Contestant winnow = onMinion("W", bench, job, small);
            List<Series> onW = job.isRollup()
                    ? bench.withAtMost(1, 2).inTurn(winnow, duckDb(bench, job, small.w()))
                    : bench.withAtMost(1, 2).inTurn(winnow);
            double smallPeak = minion.peakMegabytes();
            Series onLarge = bench.withAtMost(0, 1)
                    .inTurn(onMinion("10x W", bench, job, large))
                    .get(0);
            List<Figure> figures = new ArrayList<>(growth(
                    bench,
                    job.name(),
                    onW.get(0),
                    smallPeak,
                    onLarge,
                    minion.peakMegabytes(),
                    BASE_MB + DEFAULT_QUERY_MB));
            if (job.isRollup()) {
                figures.add(Figure.ratio(job.name() + ", time on W against DuckDB's", onW.get(0), onW.get(1)));
            }
            return figures;
        }
    }

    private static Contestant onMinion(String name, Bench bench, Job job, LoadedTable table) {
        return new Contestant(
                name, unused -> table.run(job, outputs -> check(bench, job, table.w(), DuckDb.rowsOf(outputs))));
    }

    /** On one thread, as a subtask is. It has all the memory that it wants, and neither sorts nor moves its files. */
    private static Contestant duckDb(Bench bench, Job job, W w) {
        return Contestant.of(
                "DuckDB",
                folder -> {
                    try (DuckDb duckDb = new DuckDb(1)) {
                        duckDb.execute(
                                "SET preserve_insertion_order = false; COPY (%s) TO %s (COMPRESSION zstd, COMPRESSION_LEVEL 1)"
                                        .formatted(
                                                job.applyTo(DuckDb.rowsOf(w.files())),
                                                DuckDb.literal(folder.resolve("out.parquet"))));
                    }
                },
                folder -> check(bench, job, w, DuckDb.rowsOf(DuckDb.filesIn(folder))));
    }

    private static Figure crowded(Bench bench, LoadedTable table) throws Exception {
        Job job = Job.MANY_GROUPS.inPartsOf(table.w().rows() / CROWD);
        Map<String, String> settings = Map.of(
                MinionSettings.SLOTS.key(),
                Integer.toString(CROWD),
                MinionSettings.QUERY_MEMORY.key(),
                CROWD_QUERY_MB + "MB");
        try (Scratch folder = bench.scratch();
                MinionProcess minion = MinionProcess.start(table.cluster().zooKeeper(), folder.path(), settings)) {
            table.run(job, outputs -> check(bench, job, table.w(), job.applyTo(DuckDb.rowsOf(outputs))));
            return peak(
                    job.name() + " of W in " + CROWD + " subtasks at once, with " + CROWD_QUERY_MB + " MB each",
                    minion.peakMegabytes(),
                    BASE_MB + CROWD * CROWD_QUERY_MB);
        }
    }

    private static void check(Bench bench, Job job, W w, String outputRows) throws Exception {
        new Judge(bench)
                .requireSameRows(
                        job.name(), job.comparable(job.applyTo(DuckDb.rowsOf(w.files()))), job.comparable(outputRows));
    }

    private static List<Figure> halfValidMerge(Bench bench, W small, W large) throws Exception {
        Fork onW = halfValidMerge(bench, small);
        Fork onLarge = halfValidMerge(bench, large);
        return growth(
                bench,
                "merge at 50% valid",
                Series.once("W", "s", Double.parseDouble(onW.output())),
                onW.peakMegabytes(),
                Series.once("10x W", "s", Double.parseDouble(onLarge.output())),
                onLarge.peakMegabytes(),
                BASE_MB);
    }

    private static Fork halfValidMerge(Bench bench, W w) throws Exception {
        try (Scratch outputs = bench.scratch()) {
            Path inputs = w.files().get(0).resolveSibling("");
            Fork fork = Fork.run(Fork.java(
                    MinionProcess.SMALL_HEAP,
                    HalfValidMerge.class,
                    List.of(
                            inputs.toString(),
                            Integer.toString(w.rowsPerFile()),
                            outputs.path().toString())));
            new Judge(bench)
                    .requireSameRows(
                            "merge at 50% valid",
                            DuckDb.validRowsOf(HalfValidMerge.inputs(w)),
                            DuckDb.rowsOf(DuckDb.filesIn(outputs.path())));
            return fork;
        }
    }

    private static List<Figure> growth(
            Bench bench, String job, Series small, double smallPeak, Series large, double largePeak, int allowed) {
        bench.note("%s: %.2f s and %.0f MB, then %.2f s and %.0f MB"
                .formatted(job, small.median(), smallPeak, large.median(), largePeak));
        return List.of(
                Figure.ratio(job + ", time on 10x W against W", large, small).atMost(MOST_SLOWDOWN),
                peak(job + " of W", smallPeak, allowed),
                peak(job + " of 10x W", largePeak, allowed));
    }

    private static Figure peak(String what, double megabytes, int allowed) {
        return Figure.of(Series.once(what + ", peak resident memory", "MB", megabytes))
                .atMost(allowed);
    }
}
