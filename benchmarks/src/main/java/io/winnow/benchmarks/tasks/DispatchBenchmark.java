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
import java.util.stream.Stream;

/** No-op subtasks through Winnow, and no-op tasks through Helix alone, with as many workers. */
public final class DispatchBenchmark implements Benchmark {
    private static final int WORKERS = 2;
    private static final int TASKS = 500;

    private static final int SLOTS = Minions.MAX_SLOTS;
    /** Helix alone has no such limit, and with these it can hand out all tasks at once. */
    private static final int AMPLE_SLOTS = TASKS / WORKERS;

    /** With so few, the time to hand one task over sets the rate. */
    private static final int FEW_SLOTS = 2;

    private static final int TASKS_FOR_FEW_SLOTS = 40;

    private record Peer(BareHelix helix, Shape shape, int slots) {
        double run(int tasks) throws Exception {
            return helix.run(shape, tasks, slots);
        }

        String name() {
            return "Helix, " + shape.label + ", " + slots + " slots";
        }
    }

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
                BareHelix ample = BareHelix.start(folder.path().resolve("ample"), WORKERS, AMPLE_SLOTS);
                BenchCluster cluster = BenchCluster.start(
                        folder.path().resolve("winnow"),
                        Map.of(MinionSettings.SLOTS.key(), Integer.toString(SLOTS)),
                        1,
                        WORKERS,
                        List.of(plugin))) {
            NoOpTable many = NoOpTable.create(cluster, plugin, "many", bench.scaled(TASKS));
            NoOpTable few = NoOpTable.create(cluster, plugin, "few", bench.scaled(TASKS_FOR_FEW_SLOTS));
            allow(cluster, SLOTS);
            List<Peer> peers = Stream.of(Shape.values())
                    .flatMap(shape -> Stream.of(new Peer(helix, shape, SLOTS), new Peer(ample, shape, AMPLE_SLOTS)))
                    .toList();
            Peer best = fastest(bench.withAtMost(1, 1), peers, many);
            return List.of(
                    compare(bench.withAtMost(0, 3), many, best, SLOTS).atLeast(0.7),
                    // Helix limits a worker's tasks only within one job.
                    compare(bench.withAtMost(0, 3), few, new Peer(helix, Shape.ONE_JOB, FEW_SLOTS), FEW_SLOTS));
        }
    }

    /** Winnow runs as often meanwhile, so that the JIT compiler has seen as much of both. */
    private static Peer fastest(Bench bench, List<Peer> peers, NoOpTable table) throws Exception {
        int tasks = table.segments();
        for (int round = 0; round < bench.warmUps(); round++) {
            table.runTask();
            peers.get(0).run(tasks);
        }
        Peer best = peers.get(0);
        double least = Double.MAX_VALUE;
        for (Peer peer : peers) {
            table.runTask();
            double seconds = peer.run(tasks);
            bench.note(peer.name() + ": " + Math.round(tasks / seconds) + " tasks/s");
            if (seconds < least) {
                least = seconds;
                best = peer;
            }
        }
        return best;
    }

    private static Figure compare(Bench bench, NoOpTable table, Peer peer, int slots) throws Exception {
        allow(table.cluster(), slots);
        int tasks = table.segments();
        List<Series> times = bench.inTurn(
                new Contestant("Winnow", folder -> table.runTask()),
                new Contestant(peer.name(), folder -> peer.run(tasks)));
        return Figure.ratio(
                "Rate of no-op subtasks against Helix, " + WORKERS + " minions of " + slots + " slots",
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
