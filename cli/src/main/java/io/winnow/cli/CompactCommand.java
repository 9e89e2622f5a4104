package io.winnow.cli;

import static java.util.Objects.requireNonNull;

import io.winnow.cli.commands.Surroundings;
import io.winnow.cli.text.Display;
import io.winnow.cli.text.Text;
import io.winnow.compact.CompactSettings;
import io.winnow.compact.Compactor;
import io.winnow.compact.JsonReport;
import io.winnow.compact.Outcome;
import io.winnow.compact.Places;
import io.winnow.compact.Plan;
import io.winnow.compact.ProgressBar;
import io.winnow.compact.Resources;
import io.winnow.compact.TextReport;
import io.winnow.s3.S3Settings;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    @Parameters(
            paramLabel = "IN",
            description = "The folder or s3://BUCKET/PREFIX to read, with its subfolders. It is never changed.")
    String in = "";

    @Option(
            names = "--out",
            required = true,
            paramLabel = "OUT",
            description = "A new or empty folder, or s3://BUCKET/PREFIX. A failure leaves nothing there.")
    String out = "";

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

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Threads that work at once. Default: one for each core, if each has 256 MB of heap.")
    int threads = Resources.ofThisProcess().threads();

    @Option(names = "--endpoint", paramLabel = "URL", description = "For s3://, a store other than Amazon's.")
    @Nullable
    String endpoint;

    @Option(
            names = "--region",
            paramLabel = "REGION",
            description = "For s3://. Default: that of AWS_REGION or the AWS profile, where credentials come from too.")
    @Nullable
    String region;

    @Option(
            names = "--temp-dir",
            paramLabel = "DIR",
            description = "For s3://, where files wait on their way. Default: ${DEFAULT-VALUE}.")
    Path tempDir = Path.of(System.getProperty("java.io.tmpdir"));

    @Option(names = "--dry-run", description = "Print the plan, and write nothing.")
    boolean dryRun;

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    @ParentCommand
    Surroundings.@Nullable Source root;

    private volatile boolean stopping;

    @Override
    public Integer call() throws IOException, InterruptedException {
        PrintWriter status = new PrintWriter(surroundings().err(), true, StandardCharsets.UTF_8);
        CountDownLatch ended = new CountDownLatch(1);
        Thread runner = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(runner, ended), "stop"));
        try (Places places = Places.of(in, out, s3(), tempDir)) {
            long targetBytes = CompactSettings.parseTargetSize(targetSize);
            compact(new CompactSettings(places, key, Optional.ofNullable(comparison), targetBytes, excludes), status);
            return ExitCode.OK;
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (!stopping) {
                throw e;
            }
            status.println(
                    e instanceof WinnowException left && left.code() == ErrorCode.OUTCOME_UNKNOWN
                            ? Text.safe("winnow: " + left.getMessage())
                            : "winnow: Stopped. No partial output is left.");
            // While the process shuts down, the signal decides the exit code.
            return ExitCode.FAILED;
        } finally {
            ended.countDown();
        }
    }

    private S3Settings s3() {
        Map<String, String> options = new HashMap<>();
        Optional.ofNullable(endpoint).ifPresent(value -> options.put("--endpoint", value));
        Optional.ofNullable(region).ifPresent(value -> options.put("--region", value));
        return S3Settings.parse("--", options);
    }

    private void compact(CompactSettings settings, PrintWriter status) throws IOException, InterruptedException {
        Clock clock = surroundings().clock();
        Instant start = clock.instant();
        Compactor compactor = new Compactor(Resources.ofThisProcess().withThreads(threads));
        Plan plan = compactor.plan(settings);
        for (String glob : settings.unmatchedExcludes(plan.skipped())) {
            status.println(Text.safe("winnow: --exclude '" + glob + "' matches nothing in "
                    + settings.places().inName() + "."));
        }
        if (dryRun) {
            print(json ? JsonReport.of(plan) : TextReport.of(plan));
            return;
        }
        if (!json) {
            print(TextReport.heading(plan) + "\n");
        }
        try (ProgressBar bar = new ProgressBar(status, progressStyle(), clock)) {
            Outcome outcome = compactor.run(plan, bar);
            bar.close();
            Duration took = Duration.between(start, clock.instant());
            print(json ? JsonReport.of(outcome, took) : TextReport.of(outcome, took));
        }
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
