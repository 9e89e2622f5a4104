package io.winnow.benchmarks.scale;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import io.winnow.cli.client.Answers;
import io.winnow.cluster.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Two clusters in one JVM, alike but for the number of segments, take turns. */
public final class SegmentsBenchmark implements Benchmark {
    private static final int SEGMENTS = 10_000;
    private static final int FACTOR = 10;
    private static final int ROWS = 10;

    /** Enough that a round outlasts the pause between two snapshots. */
    private static final int APPENDS_PER_ROUND = 300;

    private interface Timed {
        double seconds(OrdersCluster cluster) throws Exception;
    }

    @Override
    public String name() {
        return "segments";
    }

    @Override
    public String summary() {
        return "Plans, restarts, appends and metadata of a table of 100,000 segments, against one of 10,000";
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        int segments = bench.scaled(SEGMENTS);
        try (OrdersCluster small = OrdersCluster.start(bench, new Orders(segments, ROWS));
                OrdersCluster large = OrdersCluster.start(bench, new Orders(FACTOR * segments, ROWS));
                Scratch scratch = bench.scratch()) {
            Sides sides = new Sides(bench, small, large);
            OrdersCluster.settle(OrdersCluster.QUIET, small, large);
            small.writeManifest();
            large.writeManifest();
            Footprint ofSmall = Footprint.of(small, scratch.path());
            Footprint ofLarge = Footprint.of(large, scratch.path());
            List<Figure> figures = new ArrayList<>();
            figures.add(sides.compare("plan", 2, 9, SegmentsBenchmark::plan).atMost(12));
            figures.add(sides.compare("controller restart", 0, 3, OrdersCluster::restartController)
                    .atMost(12));
            figures.add(sides.compare("server restart", 0, 3, OrdersCluster::restartServer)
                    .atMost(12));
            figures.addAll(appends(bench, new Appends(small, ofSmall), new Appends(large, ofLarge)));
            figures.add(Figure.ratio(
                            "bytes in ZooKeeper",
                            Series.once(label(large), "B", large.zooKeeperBytes()),
                            Series.once(label(small), "B", small.zooKeeperBytes()))
                    // Versions and ports differ in their digits.
                    .atMost(1.01));
            figures.add(perSegment("controller's heap", ofLarge.heapBytes(), ofLarge));
            figures.add(perSegment("manifest", ofLarge.manifestBytes(), ofLarge));
            figures.add(perSegment("snapshot", ofLarge.snapshotBytes(), ofLarge));
            return figures;
        }
    }

    private record Sides(Bench bench, OrdersCluster small, OrdersCluster large) {
        Figure compare(String measure, int warmUps, int runs, Timed job) throws Exception {
            List<Series> series = bench.withAtMost(warmUps, runs)
                    .inTurn(
                            new Contestant(label(large), folder -> job.seconds(large)),
                            new Contestant(label(small), folder -> job.seconds(small)));
            bench.note("%s: %.2f s against %.2f s"
                    .formatted(measure, series.get(0).median(), series.get(1).median()));
            return Figure.ratio(measure, series.get(0), series.get(1));
        }
    }

    private static double plan(OrdersCluster cluster) {
        long start = System.nanoTime();
        Answers.Plan plan =
                cluster.client().plan(Orders.NAME, Orders.TASK, Map.of()).value();
        double seconds = (System.nanoTime() - start) / 1e9;
        int segments = cluster.orders().segments();
        Disagreement.requireEqual("the plan's problems", List.of(), plan.problems());
        Disagreement.requireEqual(
                "segments in the plan", segments, plan.segments() + plan.drop().size());
        Disagreement.requireEqual(
                "subtasks",
                Math.min(Orders.PARTITIONS, Math.max(0, segments - Orders.PARTITIONS)),
                plan.subtasks().size());
        return seconds;
    }

    private static List<Figure> appends(Bench bench, Appends small, Appends large) throws Exception {
        Bench rounds = bench.withAtMost(1, 2);
        for (int round = -rounds.warmUps(); round < rounds.runs(); round++) {
            for (Appends side : List.of(large, small)) {
                side.round(bench, round >= 0);
            }
        }
        return List.of(
                Figure.ratio("one append, median", large.each(), small.each()).atMost(1.5),
                Figure.ratio("one append, mean with snapshots and manifests", large.mean(), small.mean())
                        .atMost(1.5));
    }

    /** Requests of one row, one after another, that keep every partition due for a snapshot. */
    private static final class Appends {
        private final OrdersCluster cluster;
        private final Footprint footprint;
        private final List<Double> millis = new ArrayList<>();
        private int sent;

        Appends(OrdersCluster cluster, Footprint footprint) {
            this.cluster = cluster;
            this.footprint = footprint;
        }

        /** It leaves no work behind that would fall on the other side's round. */
        void round(Bench bench, boolean counts) throws Exception {
            System.gc();
            for (int index = 0; index < bench.scaled(APPENDS_PER_ROUND); index++) {
                byte[] row = cluster.orders().update(sent++);
                double seconds =
                        Contestant.time(() -> cluster.client().append(Orders.NAME, "application/x-ndjson", row));
                if (counts) {
                    millis.add(1000 * seconds);
                }
            }
            OrdersCluster.settle(OrdersCluster.quiet(bench), cluster);
            if (counts) {
                bench.note("append at %s: %.1f ms so far".formatted(label(cluster), each().median()));
            }
        }

        Series each() {
            return new Series(label(cluster), "ms", millis);
        }

        /** Manifests are too far apart for a round to meet its share of them. */
        Series mean() {
            double mean =
                    millis.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
            return Series.once(label(cluster), "ms", mean + 1000 * footprint.secondsPerCommit());
        }
    }

    private static Figure perSegment(String what, long bytes, Footprint footprint) {
        return Figure.of(Series.once(what + " per segment", "B", (double) bytes / footprint.segments()));
    }

    private static String label(OrdersCluster cluster) {
        return cluster.orders().segments() + " segments";
    }
}
