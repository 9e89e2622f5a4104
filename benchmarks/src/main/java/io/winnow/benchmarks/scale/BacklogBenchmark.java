package io.winnow.benchmarks.scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import io.winnow.cli.client.Answers;
import io.winnow.cli.client.Download;
import io.winnow.ingest.RowFormat;
import io.winnow.segment.SegmentReader;
import io.winnow.table.state.TaskState;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** The case in Pinot's guide to UpsertCompactMergeTask, with small rows, merged by one minion until it is at rest. */
public final class BacklogBenchmark implements Benchmark {
    private static final int SEGMENTS = 31_500;
    private static final int ROWS = 20;

    /** One for each partition. By default a minion runs one merge at a time, and these mostly wait for their commits. */
    private static final int SLOTS = Orders.PARTITIONS;

    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration LONGEST_STANDSTILL = Duration.ofMinutes(2);
    private static final String SETTINGS =
            "\"" + Orders.TASK + "\": {\"continuous\": \"true\", \"bufferTimePeriod\": \"0s\"}";

    /** @param checksum the sum of the rows' CRCs, so that their order does not count */
    private record Visible(long rows, long checksum) {}

    @Override
    public String name() {
        return "backlog";
    }

    @Override
    public String summary() {
        return "31,500 small segments in 16 partitions, merged in continuous mode until at rest";
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        Orders orders = new Orders(bench.scaled(SEGMENTS), ROWS);
        try (OrdersCluster cluster = OrdersCluster.start(bench, orders)) {
            OrdersCluster.settle(OrdersCluster.quiet(bench), cluster);
            Visible before = visible(cluster);
            Disagreement.requireEqual("visible rows", orders.validRows(), before.rows());
            Series restartBefore = restarts(bench, cluster, "before");
            Path segmentFolder = cluster.segmentFolder();
            Set<Path> appended = files(segmentFolder);

            cluster.startMinion(SLOTS);
            cluster.setClusterConfig(Orders.TASK + ".numConcurrentTasksPerInstance", SLOTS);
            double seconds = Contestant.time(() -> {
                cluster.client().updateTable(Orders.NAME, Orders.config(SETTINGS));
                awaitRest(bench, cluster);
            });

            OrdersCluster.settle(OrdersCluster.quiet(bench), cluster);
            Series restartAfter = restarts(bench, cluster, "after");
            Disagreement.requireEqual("visible rows", before, visible(cluster));
            // Dropped segments keep their files for days, so these are all that the merges wrote.
            Set<Path> merged = files(segmentFolder);
            merged.removeAll(appended);
            int left = cluster.read().size();
            return List.of(
                    Figure.of(Series.once("time to rest", "s", seconds)),
                    Figure.of(Series.once("merges", "", merged.size())),
                    Figure.of(Series.once("segments left", "", left)).atMost(SEGMENTS / 10.0),
                    Figure.ratio(
                                    "write amplification",
                                    Series.once("written by merges", "rows", rows(merged)),
                                    Series.once("valid at the start", "rows", before.rows()))
                            .atMost(6),
                    Figure.ratio("server restart, before against after", restartBefore, restartAfter));
        }
    }

    /** A plan costs as much as a generator run, so it is asked for only while no task is under way. */
    private static void awaitRest(Bench bench, OrdersCluster cluster) throws InterruptedException {
        String newest = "";
        long changedAtNanos = System.nanoTime();
        for (int poll = 1; ; poll++) {
            List<Answers.TaskSummary> tasks = Arrays.asList(
                    cluster.client().tasks(Orders.NAME, Orders.TASK).value());
            for (Answers.TaskSummary task : tasks) {
                if (task.state().isFinal()) {
                    Disagreement.requireEqual(task.taskId(), TaskState.COMPLETED, task.state());
                }
            }
            String seen = tasks.isEmpty() ? "" : tasks.get(0).taskId();
            if (!seen.equals(newest)) {
                newest = seen;
                changedAtNanos = System.nanoTime();
            } else if (tasks.stream().allMatch(task -> task.state().isFinal())) {
                Answers.Plan plan = cluster.client()
                        .plan(Orders.NAME, Orders.TASK, Map.of())
                        .value();
                if (!plan.hasWork()
                        && plan.problems().isEmpty()
                        && plan.skipped().stream().noneMatch(skip -> skip.code().equals("CLAIMED"))) {
                    return;
                }
            }
            if (System.nanoTime() - changedAtNanos > LONGEST_STANDSTILL.toNanos()) {
                throw new IllegalStateException("The merges stand still, and the table is not at rest");
            }
            if (poll % 20 == 0) {
                bench.note(tasks.size() + " tasks on record");
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    private static Series restarts(Bench bench, OrdersCluster cluster, String when) throws Exception {
        return bench.withAtMost(0, 3)
                .inTurn(new Contestant(when, folder -> cluster.restartServer()))
                .get(0);
    }

    private static Visible visible(OrdersCluster cluster) throws IOException {
        long rows = 0;
        long checksum = 0;
        try (Download download = cluster.client().export(Orders.NAME, RowFormat.JSONL);
                BufferedReader lines = new BufferedReader(new InputStreamReader(download.rows(), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                CRC32 crc = new CRC32();
                crc.update(line.getBytes(UTF_8));
                checksum += crc.getValue();
                rows++;
            }
        }
        return new Visible(rows, checksum);
    }

    private static Set<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return new HashSet<>(files.toList());
        }
    }

    private static long rows(Set<Path> segments) throws IOException {
        long rows = 0;
        for (Path segment : segments) {
            try (SegmentReader reader = SegmentReader.open(segment)) {
                rows += reader.rows();
            }
        }
        return rows;
    }
}
