package io.winnow.simulation;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "bin/simulate", description = "Run simulated histories of a cluster under faults, and check each.")
public final class Main implements Callable<Integer> {
    private static final int CHUNK = 100;

    @Option(names = "--seeds", paramLabel = "N", description = "How many histories. Default: ${DEFAULT-VALUE}.")
    int seeds = 1_000;

    @Option(names = "--first", paramLabel = "SEED", description = "The first seed. Default: ${DEFAULT-VALUE}.")
    long first = 1;

    @Option(names = "--replay", paramLabel = "SEED", description = "Print every event of this one history.")
    @Nullable
    Long replay;

    @Option(names = "--threads", paramLabel = "N", description = "Histories at once. Default: one for each core.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }

    @Override
    public Integer call() throws InterruptedException {
        Simulation simulation = Simulation.ofBuiltInTasks();
        if (replay != null) {
            simulation.run(replay, System.out::println);
            return 0;
        }
        Map<String, Long> counts = new ConcurrentSkipListMap<>();
        ExecutorService pool = Executors.newFixedThreadPool(Math.max(1, threads));
        for (long from = first; from < first + seeds; from += CHUNK) {
            long start = from;
            pool.execute(() -> LongStream.range(start, Math.min(start + CHUNK, first + seeds))
                    .forEach(seed -> run(simulation, seed, counts)));
        }
        pool.shutdown();
        while (!pool.awaitTermination(1, TimeUnit.MINUTES)) {
            System.err.println(counts.getOrDefault("histories", 0L) + " of " + seeds + " have passed");
        }
        counts.forEach((what, count) -> System.out.printf(Locale.ROOT, "%,12d  %s%n", count, what));
        long passed = counts.getOrDefault("histories", 0L);
        System.out.println(passed + " of " + seeds + " histories passed.");
        return passed == seeds ? 0 : 1;
    }

    private static void run(Simulation simulation, long seed, Map<String, Long> counts) {
        try {
            simulation.run(seed, 1).forEach((what, count) -> counts.merge(what, count, Long::sum));
        } catch (AssertionError failure) {
            System.out.println(
                    String.valueOf(failure.getMessage()).lines().findFirst().orElse("") + " See --replay " + seed
                            + ".");
        }
    }
}
