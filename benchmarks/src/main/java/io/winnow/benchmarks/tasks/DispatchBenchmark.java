package io.winnow.benchmarks.tasks;

import io.winnow.benchmarks.cluster.BenchCluster;
import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Contestant;
import io.winnow.benchmarks.harness.Figure;
import io.winnow.benchmarks.harness.Series;
import io.winnow.benchmarks.tasks.BareHelix.Shape;
import io.winnow.cluster.Scratch;
import io.winnow.cluster.helix.Minions;
import io.winnow.minion.MinionSettings;
import java.util.List;
import java.util.Map;

/** No-op subtasks through Winnow, and no-op tasks through Helix alone, with as many workers and slots. */
public final class DispatchBenchmark implements Benchmark {
    private static final int WORKERS = 2;
    private static final int TASKS = 500;

    /** Helix's rate grows with the slots, and this is the most that it gives a worker. */
    private static final int SLOTS = Minions.MAX_SLOTS;

    /** With so few, the time to hand one task over sets the rate. */
    private static final int FEW_SLOTS = 2;

    private static final int TASKS_FOR_FEW_SLOTS = 40;

    @Override
    public String name() {
        return "dispatch";
    }

    @Override
    public String summary() {
        return "No-op subtasks through Winnow, against Helix's task framework alone";
    }

    @Override
    public List<Figure> run(Bench bench) throws Exception {
        NoOpTask plugin = new NoOpTask();
        try (Scratch folder = bench.scratch();
                BareHelix helix = BareHelix.start(folder.path().resolve("helix"), WORKERS, SLOTS);
                BenchCluster cluster = BenchCluster.start(
                        folder.path().resolve("winnow"),
                        Map.of(MinionSettings.SLOTS.key(), Integer.toString(SLOTS)),
                        1,
                        WORKERS,
                        List.of(plugin))) {
            NoOpTable many = NoOpTable.create(cluster, plugin, "many", bench.scaled(TASKS));
            NoOpTable few = NoOpTable.create(cluster, plugin, "few", bench.scaled(TASKS_FOR_FEW_SLOTS));
            allow(cluster, SLOTS);
            Shape best = bestShape(bench.withAtMost(1, 1), helix, many);
            return List.of(
                    compare(bench.withAtMost(0, 3), many, helix, best, SLOTS).atLeast(0.7),
                    // Helix limits a worker's tasks only within one job.
                    compare(bench.withAtMost(0, 3), few, helix, Shape.ONE_JOB, FEW_SLOTS));
        }
    }

    /** Winnow runs as often meanwhile, so that the JIT compiler has seen as much of both. */
    private static Shape bestShape(Bench bench, BareHelix helix, NoOpTable table) throws Exception {
        int tasks = table.segments();
        for (int round = 0; round < bench.warmUps(); round++) {
            table.runTask();
            helix.run(Shape.ONE_JOB, tasks, SLOTS);
        }
        Shape best = Shape.ONE_JOB;
        double least = Double.MAX_VALUE;
        for (Shape shape : Shape.values()) {
            table.runTask();
            double seconds = helix.run(shape, tasks, SLOTS);
            bench.note("Helix with " + shape.label + ": " + Math.round(tasks / seconds) + " tasks/s");
            if (seconds < least) {
                least = seconds;
                best = shape;
            }
        }
        return best;
    }

    private static Figure compare(Bench bench, NoOpTable table, BareHelix helix, Shape shape, int slots)
            throws Exception {
        allow(table.cluster(), slots);
        int tasks = table.segments();
        List<Series> times = bench.inTurn(
                new Contestant("Winnow", folder -> table.runTask()),
                new Contestant("Helix, " + shape.label, folder -> helix.run(shape, tasks, slots)));
        return Figure.ratio(
                "Rate of no-op subtasks against Helix, " + WORKERS + " workers of " + slots + " slots",
                rate(tasks, times.get(0)),
                rate(tasks, times.get(1)));
    }

    private static void allow(BenchCluster cluster, int slots) {
        cluster.post(
                "/cluster/configs", Map.of(NoOpTask.TYPE + ".numConcurrentTasksPerInstance", Integer.toString(slots)));
    }

    private static Series rate(int tasks, Series seconds) {
        return new Series(
                seconds.name(),
                "tasks/s",
                seconds.samples().stream().map(sample -> tasks / sample).toList());
    }
}
