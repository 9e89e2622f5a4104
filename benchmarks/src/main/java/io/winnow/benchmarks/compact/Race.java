package io.winnow.benchmarks.compact;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.benchmarks.harness.Fork;
import io.winnow.benchmarks.harness.Series;
import io.winnow.benchmarks.workload.DuckDb;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Processes that deduplicate {@link Duplicates} on all cores. Each output must hold the same rows as the first. */
final class Race {
    private static final List<String> SMALL_JVM = List.of("-Xmx32m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

    private final Bench bench;
    private final Path in;
    private final Map<String, List<Double>> peaks = new HashMap<>();
    private final Map<String, Long> bytes = new HashMap<>();
    private DuckDb.@Nullable Digest first;

    Race(Bench bench) throws Exception {
        this.bench = bench;
        this.in = Duplicates.folder(bench);
    }

    /** With its default options, which take all cores. */
    Contestant winnow() throws Exception {
        // In a checkout, the launcher may first have to build.
        Fork.run(launcher("--version"));
        String name = "bin/winnow compact";
        return new Contestant(name, folder -> {
            Path out = folder.resolve("out");
            Fork fork = Fork.run(
                    launcher("compact", in.toString(), "--out", out.toString(), "--key=id", "--comparison=version"));
            record(name, fork, out);
            return fork.seconds();
        });
    }

    private ProcessBuilder launcher(String... arguments) {
        ProcessBuilder builder =
                new ProcessBuilder(bench.home().resolve("bin/winnow").toString());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().remove("JAVA_OPTS");
        return builder;
    }

    Contestant duckDb(DuckQuery query) {
        String name = "DuckDB, " + query.words;
        String threads = Integer.toString(Runtime.getRuntime().availableProcessors());
        return new Contestant(name, folder -> {
            Path out = folder.resolve("out");
            Fork fork = Fork.run(
                    Fork.java(SMALL_JVM, DuckQuery.class, List.of(query.name(), threads, in.toString(), out.toString()))
                            // DuckDB spills into the working folder.
                            .directory(folder.toFile()));
            record(name, fork, out);
            return fork.seconds() - Double.parseDouble(fork.output().strip());
        });
    }

    private void record(String name, Fork fork, Path out) throws Exception {
        List<Path> files = DuckDb.filesIn(out);
        try (DuckDb judge = DuckDb.onAllCores()) {
            DuckDb.Digest digest = judge.digest(DuckDb.rowsOf(files));
            first = first == null ? digest : first;
            Disagreement.requireEqual(name + ", rows", Duplicates.keys(bench), digest.rows());
            Disagreement.requireEqual(name, first, digest);
        }
        peaks.computeIfAbsent(name, unused -> new ArrayList<>()).add(fork.peakMegabytes());
        long total = 0;
        for (Path file : files) {
            total += Files.size(file);
        }
        bytes.put(name, total);
    }

    /** The peak resident memory in the runs whose times these are. */
    Series memory(Series times) {
        List<Double> all = peaks.getOrDefault(times.name(), List.of());
        return new Series(
                times.name(), "MB", all.subList(all.size() - times.samples().size(), all.size()));
    }

    Series outputSize(Series times) {
        return Series.once(times.name(), "MB", bytes.getOrDefault(times.name(), 0L) / (double) (1 << 20));
    }
}
