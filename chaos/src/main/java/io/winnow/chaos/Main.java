package io.winnow.chaos;

import io.winnow.cluster.Scratch;
import io.winnow.spi.settings.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "bin/chaos",
        description = "Run nine processes under writers, readers and faults, and check every answer.")
public final class Main implements Callable<Integer> {
    private static final int PROBLEMS_SHOWN = 20;

    @Option(names = "--time", paramLabel = "PERIOD", description = "How long faults go on. Default: ${DEFAULT-VALUE}.")
    String time = "5m";

    @Option(
            names = "--interval",
            paramLabel = "PERIOD",
            description = "The mean time between two faults. Default: ${DEFAULT-VALUE}.")
    String interval = "10s";

    @Option(names = "--seed", description = "Chooses the faults. Their timing, and so the run, is never the same.")
    long seed = new Random().nextInt(1_000_000);

    @Option(
            names = "--faketime",
            paramLabel = "FILE",
            description = "libfaketime, which skews the clocks. Default: where Debian's package puts it.")
    @Nullable
    Path fakeTime;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private final long began = System.nanoTime();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    System.err.println(
                            "chaos: " + (failure instanceof IllegalArgumentException ? failure.getMessage() : failure));
                    return 2;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        Duration length = Units.parsePeriod(time);
        Duration pause = Units.parsePeriod(interval);
        Path library = library();
        Path folder = Files.createTempDirectory("winnow-chaos-");
        log("seed " + seed + ", with the logs and the data in " + folder);
        List<String> problems;
        try (Ensemble ensemble = new Ensemble(folder, library)) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> ensemble.nodes.forEach(Node::kill)));
            Nemesis nemesis = new Nemesis(ensemble, new Random(seed), this::log);
            List<Workload> workloads = Stream.of(Table.values())
                    .map(table -> new Workload(table, ensemble.controllers, new Random(seed + table.ordinal() + 1)))
                    .toList();
            problems = new Trial(ensemble, nemesis, workloads, this::log).run(length, pause);
            report(nemesis, workloads);
        }
        problems.stream().limit(PROBLEMS_SHOWN).forEach(problem -> System.out.println("PROBLEM " + problem));
        if (!problems.isEmpty()) {
            System.out.println(
                    "There were " + problems.size() + " problems. The logs and the data stay in " + folder + ".");
            return 1;
        }
        Scratch.delete(folder);
        System.out.println("No row was lost, doubled or resurrected.");
        return 0;
    }

    private static void report(Nemesis nemesis, List<Workload> workloads) {
        System.out.println(
                nemesis.counts.values().stream().mapToInt(count -> count).sum() + " faults: " + nemesis.counts
                        + ". Processes that exited unasked: " + nemesis.exits() + ".");
        for (Workload workload : workloads) {
            System.out.println(
                    "%s: %d acknowledged writes and %d reads were checked. Other refusals than 429 and 503: %s"
                            .formatted(
                                    workload.table.id(),
                                    workload.ledger.writeCount(),
                                    workload.ledger.readCount(),
                                    workload.refusals));
        }
    }

    private Path library() {
        Stream<Path> usual = Stream.of("x86_64", "aarch64")
                .map(machine -> Path.of("/usr/lib/" + machine + "-linux-gnu/faketime/libfaketimeMT.so.1"));
        return (fakeTime == null ? usual : Stream.of(fakeTime.toAbsolutePath()))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "Clock skew needs libfaketime. Install that package, or name its library with --faketime."));
    }

    private void log(String event) {
        System.out.printf(Locale.ROOT, "%6.1f s  %s%n", (System.nanoTime() - began) / 1e9, event);
    }
}
