package io.winnow.cli;

import static java.util.Objects.requireNonNull;

import io.winnow.cli.commands.Surroundings;
import io.winnow.cli.text.Display;
import io.winnow.cli.text.Text;
import io.winnow.compact.CompactSettings;
import io.winnow.compact.Compactor;
import io.winnow.compact.JsonReport;
import io.winnow.compact.Outcome;
import io.winnow.compact.Plan;
import io.winnow.compact.ProgressBar;
import io.winnow.compact.Resources;
import io.winnow.compact.TextReport;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "compact",
        sortOptions = false,
        description = "Merge and deduplicate a folder of Parquet files, with no cluster.")
final class CompactCommand implements Callable<Integer> {
    private static final Duration CLEANUP_TIMEOUT = Duration.ofMinutes(1);

    @Parameters(paramLabel = "IN", description = "The folder to read, with its subfolders. It is never changed.")
    Path in = Path.of("");

    @Option(
            names = "--out",
            required = true,
            paramLabel = "OUT",
            description = "A new or empty folder. It appears whole or not at all.")
    Path out = Path.of("");

    @Option(
            names = "--key",
            split = "\\s*,\\s*",
            splitSynopsisLabel = ",",
            paramLabel = "COLUMN",
            description = "Keep one row for each value of these columns, in each Hive folder.")
    List<String> key = new ArrayList<>();

    @Option(
            names = "--comparison",
            paramLabel = "COLUMN",
            description = "The row with the highest value wins. Then the later file by name does, then the later row.")
    @Nullable
    String comparison;

    @Option(
            names = "--target-size",
            paramLabel = "SIZE",
            description = "No output is larger. Default: ${DEFAULT-VALUE}.")
    String targetSize = CompactSettings.DEFAULT_TARGET_SIZE;

    @Option(
            names = "--exclude",
            paramLabel = "GLOB",
            description = "Leave out files and folders with such a name or path, as in '*.csv'. May be repeated.")
    List<String> excludes = new ArrayList<>();

    @Option(names = "--dry-run", description = "Print the plan, and write nothing.")
    boolean dryRun;

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    @ParentCommand
    Surroundings.@Nullable Source root;

    private volatile boolean stopping;

    @Override
    public Integer call() throws IOException, InterruptedException {
        CompactSettings settings = new CompactSettings(
                in, out, key, Optional.ofNullable(comparison), CompactSettings.parseTargetSize(targetSize), excludes);
        Clock clock = surroundings().clock();
        Instant start = clock.instant();
        Compactor compactor = new Compactor(Resources.ofThisProcess());
        Plan plan = compactor.plan(settings);
        PrintWriter status = new PrintWriter(surroundings().err(), true, StandardCharsets.UTF_8);
        for (String glob : settings.unmatchedExcludes(plan.skipped())) {
            status.println(Text.safe("winnow: --exclude '" + glob + "' matches nothing in " + in + "."));
        }
        if (dryRun) {
            print(json ? JsonReport.of(plan) : TextReport.of(plan));
            return ExitCode.OK;
        }
        if (!json) {
            print(TextReport.heading(plan) + "\n");
        }
        CountDownLatch ended = new CountDownLatch(1);
        Thread runner = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(runner, ended), "stop"));
        try (ProgressBar bar = new ProgressBar(status, progressStyle(), clock)) {
            Outcome outcome = compactor.run(plan, bar);
            bar.close();
            Duration took = Duration.between(start, clock.instant());
            print(json ? JsonReport.of(outcome, took) : TextReport.of(outcome, took));
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (!stopping) {
                throw e;
            }
            status.println("winnow: Stopped. No partial output is left.");
            // While the process shuts down, the signal decides the exit code.
            return ExitCode.FAILED;
        } finally {
            ended.countDown();
        }
        return ExitCode.OK;
    }

    /** Holds the process until the temporary folder is gone. */
    private void stop(Thread runner, CountDownLatch ended) {
        if (ended.getCount() > 0) {
            stopping = true;
            runner.interrupt();
            try {
                ended.await(CLEANUP_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void print(String text) throws IOException {
        surroundings().out().write(text.getBytes(StandardCharsets.UTF_8));
        surroundings().out().flush();
    }

    private ProgressBar.Style progressStyle() {
        return surroundings().kind() == Display.Kind.TERMINAL ? ProgressBar.Style.TERMINAL : ProgressBar.Style.PIPE;
    }

    private Surroundings surroundings() {
        return requireNonNull(root).surroundings();
    }
}
