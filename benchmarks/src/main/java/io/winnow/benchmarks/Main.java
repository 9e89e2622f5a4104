package io.winnow.benchmarks;

import io.winnow.benchmarks.harness.Bench;
import io.winnow.benchmarks.harness.Benchmark;
import io.winnow.benchmarks.harness.Fork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "benchmark",
        description = "Runs Winnow and its peers in turn, checks that their outputs agree, and prints medians and"
                + " spread. Run nothing else meanwhile.",
        footer = "%nThe exit code is 1 if a benchmark fails or outputs disagree. A missed target is only reported.")
public final class Main implements Callable<Integer> {
    private static final double SMOKE_SCALE = 0.002;
    private static final Path HOME = Path.of(System.getProperty("benchmark.home", "."));

    @Parameters(paramLabel = "NAME", description = "The benchmarks to run. Default: all but pinot.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Print this help.")
    boolean help;

    @Option(names = "--list", description = "Name the benchmarks.")
    private boolean list;

    @Option(names = "--json", description = "Print one line of JSON for each benchmark.")
    private boolean json;

    @Option(names = "--runs", paramLabel = "N", description = "Counted runs. Default: 5, and fewer for slow ones.")
    private int runs = 5;

    @Option(names = "--warm-ups", paramLabel = "N", description = "Runs before those. Default: 2, or fewer.")
    private int warmUps = 2;

    @Option(names = "--scale", paramLabel = "SHARE", description = "Use this share of the data, and judge no target.")
    private double scale = 1;

    @Option(names = "--smoke", description = "One run on very little data, to see that all works.")
    private boolean smoke;

    @Option(names = "--flights", paramLabel = "FILE", description = "The flights of January 2001, as Parquet.")
    private @Nullable Path flights;

    @Option(names = "--work-dir", paramLabel = "DIR", description = "For inputs, which are kept, and outputs.")
    private Path workDir = HOME.resolve("benchmarks/target/work");

    @Option(names = "--same-jvm", description = "Start no JVM for each benchmark, as a profiler needs.")
    private boolean sameJvm;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Map<String, Benchmark> known = new LinkedHashMap<>();
        ServiceLoader.load(Benchmark.class).forEach(benchmark -> known.put(benchmark.name(), benchmark));
        if (list) {
            known.forEach((name, benchmark) -> System.out.printf("%-14s %s%n", name, benchmark.summary()));
            return 0;
        }
        Optional<String> problem = problem(known);
        if (problem.isPresent()) {
            System.err.println("benchmark: " + problem.get());
            return 2;
        }
        Bench bench = new Bench(
                HOME.toAbsolutePath(),
                workDir.toAbsolutePath(),
                smoke ? SMOKE_SCALE : scale,
                smoke ? 0 : warmUps,
                smoke ? 1 : runs,
                Optional.ofNullable(flights));
        int exitCode = 0;
        for (Benchmark benchmark : chosen(known)) {
            if (sameJvm) {
                Report report = new Report(benchmark.name(), bench.scale(), benchmark.run(bench));
                System.out.println(json ? report.json().toString() : report.text());
            } else if (!fork(benchmark, bench)) {
                exitCode = 1;
            }
        }
        return exitCode;
    }

    private List<Benchmark> chosen(Map<String, Benchmark> known) {
        return names.isEmpty()
                ? known.values().stream().filter(Benchmark::isRunByDefault).toList()
                : names.stream().map(known::get).toList();
    }

    private Optional<String> problem(Map<String, Benchmark> known) {
        if (runs < 1 || warmUps < 0 || !(scale > 0)) {
            return Optional.of("--runs and --scale must be above 0, and --warm-ups at least 0.");
        }
        if (flights != null && !Files.isRegularFile(flights)) {
            return Optional.of("--flights is " + flights + ": there is no such file.");
        }
        return names.stream()
                .filter(name -> !known.containsKey(name))
                .map(name -> name + " is no benchmark. Choose from: " + String.join(", ", known.keySet()))
                .findFirst();
    }

    private boolean fork(Benchmark benchmark, Bench bench) throws IOException, InterruptedException {
        System.err.println("Running " + benchmark.name());
        List<String> options = new ArrayList<>(benchmark.jvmOptions());
        options.add("-Dbenchmark.home=" + bench.home());
        List<String> arguments = new ArrayList<>(List.of(
                benchmark.name(),
                "--same-jvm",
                "--work-dir=" + bench.workDir(),
                "--scale=" + bench.scale(),
                "--warm-ups=" + bench.warmUps(),
                "--runs=" + bench.runs()));
        bench.flights().ifPresent(file -> arguments.add("--flights=" + file));
        if (json) {
            arguments.add("--json");
        }
        return Fork.java(options, Main.class, arguments).inheritIO().start().waitFor() == 0;
    }
}
