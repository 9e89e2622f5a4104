package io.winnow.benchmarks.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Fork;
import io.winnow.benchmarks.harness.Series;
import io.winnow.benchmarks.workload.DuckDb;
import io.winnow.benchmarks.workload.Validity;
import io.winnow.benchmarks.workload.W;
import io.winnow.cluster.Scratch;
import io.winnow.segment.MergeInput;
import io.winnow.spi.data.Codec;
import java.io.BufferedReader;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Pinot merges segments of its own format that hold the same rows, by the same bitmaps. Each side has one thread. */
public final class PinotBenchmark implements Benchmark {
    @Override
    public String name() {
        return "pinot";
    }

    @Override
    public String summary() {
        return "W at 50% valid beside Pinot 1.5.1's own merge. Runs only when named, and downloads Pinot";
    }

    @Override
    public boolean isRunByDefault() {
        return false;
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        W w = W.of(bench);
        List<MergeInput> inputs = Validity.uniform(w, 0.5);
        try (Peer pinot = new Peer(bench.home().resolve("benchmarks/pinot/target"));
                MergeJob job = new MergeJob(inputs, W.COLUMNS);
                Scratch bitmaps = bench.scratch()) {
            Path segments = bench.cached("pinot-1.5.1-w-" + w.rows(), folder -> build(pinot, w, folder));
            List<Path> segmentsAndBitmaps = new ArrayList<>();
            for (int index = 0; index < inputs.size(); index++) {
                Path bitmap = bitmaps.path().resolve(index + ".bitmap");
                try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(bitmap))) {
                    inputs.get(index).validDocIds().serialize(out);
                }
                segmentsAndBitmaps.addAll(List.of(segments.resolve("w_" + index), bitmap));
            }
            Contestant peer = new Contestant("Pinot 1.5.1", folder -> {
                double seconds = pinot.ask("merge", folder, segmentsAndBitmaps);
                job.check("Pinot", rowsOf(folder.resolve("rows.tsv")));
                return seconds;
            });
            List<Series> times = bench.withAtMost(1, 3).inTurn(job.winnow(Codec.DEFAULT, 1), peer);
            return List.of(Figure.ratio("Speed over Pinot's", times.get(1), times.get(0))
                    .atLeast(15));
        }
    }

    private static void build(Peer pinot, W w, Path folder) throws Exception {
        Path rows = folder.resolve("rows.tsv");
        try (DuckDb duckDb = DuckDb.onAllCores()) {
            for (int index = 0; index < w.files().size(); index++) {
                duckDb.execute("COPY (" + DuckDb.rowsOf(List.of(w.files().get(index))) + ") TO " + DuckDb.literal(rows)
                        + " (FORMAT csv, DELIMITER '\t', HEADER false)");
                pinot.ask("build", rows, List.of(folder.resolve("w_" + index)));
            }
        }
        Files.delete(rows);
    }

    private static String rowsOf(Path text) {
        return "SELECT * FROM read_csv(" + DuckDb.literal(text) + ", delim = '\t', header = false, columns = "
                + DuckDb.typesOf(W.COLUMNS) + ")";
    }

    /** The process of {@code io.winnow.peers.pinot.PinotPeer}. */
    private static final class Peer implements AutoCloseable {
        private final Process process;
        private final PrintStream commands;
        private final BufferedReader answers;

        Peer(Path target) throws IOException {
            process = new ProcessBuilder(
                            Fork.JAVA,
                            "-Xmx4g",
                            "--add-opens=java.base/java.nio=ALL-UNNAMED",
                            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                            "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                            "--add-opens=java.base/java.lang=ALL-UNNAMED",
                            "-cp",
                            target.resolve("pinot-peer.jar")
                                    + File.pathSeparator
                                    + Files.readString(target.resolve("classpath")),
                            "io.winnow.peers.pinot.PinotPeer")
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            commands = new PrintStream(process.getOutputStream(), true, UTF_8);
            answers = process.inputReader(UTF_8);
        }

        double ask(String command, Path first, List<Path> others) throws IOException {
            commands.println(others.stream()
                    .map(Path::toString)
                    .collect(Collectors.joining("\t", command + "\t" + first + "\t", "")));
            String answer = answers.readLine();
            if (answer == null) {
                throw new IOException("Pinot's process ended during a " + command);
            }
            return Double.parseDouble(answer);
        }

        @Override
        public void close() {
            process.destroyForcibly();
        }
    }
}
