package io.winnow.minion.metrics;

import io.winnow.cluster.metrics.Labels;
import io.winnow.cluster.metrics.Metric;
import io.winnow.cluster.metrics.Scrape;
import io.winnow.cluster.metrics.Tally;
import io.winnow.cluster.metrics.Timings;
import io.winnow.cluster.wire.Attempt;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Pinot's minion metrics. What Pinot calls a task here is one attempt at a subtask. */
public final class MinionMetrics {
    private static final Metric EXECUTED = meter("numberTasksExecuted", "Attempts begun.");
    private static final Metric DOWNLOADS = meter("segmentDownloadCount", "Inputs downloaded.");
    private static final Metric BYTES_DOWNLOADED =
            meter("segmentBytesDownloaded", "The size of the inputs downloaded.");
    private static final Metric UPLOADS = meter("segmentUploadCount", "Outputs uploaded.");
    private static final Metric BYTES_UPLOADED = meter("segmentBytesUploaded", "The size of the outputs uploaded.");
    private static final Metric SLOW_PAGES =
            Metric.counter("winnow_merge_slow_pages_total", "Input pages that merges left to parquet-java's decoder.");
    private static final Metric RUNNING = Metric.gauge("pinot_minion_numberOfTasks_Value", "Attempts running now.");

    /** Pinot has this as a meter that it also counts down. */
    private static final Metric RUNNING_BY_TYPE =
            Metric.gauge("pinot_minion_numberTasks_Count", "Attempts running now, by task type.");

    private final Clock clock;
    private final Tally tally = new Tally();
    private final Timings queueing =
            new Timings("pinot_minion_taskQueueing", "Waits from a task's creation to an attempt's start.");
    private final Timings execution =
            new Timings("pinot_minion_taskExecution", "Attempts that have ended, in any way.");
    private final Set<Running> running = ConcurrentHashMap.newKeySet();

    public enum Outcome {
        COMPLETED("numberTasksCompleted", "Attempts that committed."),
        FAILED("numberTasksFailed", "Attempts that failed in a way that another might not."),
        FATAL("numberTasksFatalFailed", "Attempts that failed in a way that another would too."),
        CANCELLED("numberTasksCancelled", "Attempts that were stopped: cancelled, timed out or superseded.");

        private final Metric metric;

        Outcome(String name, String help) {
            this.metric = meter(name, help);
        }
    }

    /** An attempt between its start and its end. */
    public final class Running {
        private final Attempt.Assignment assignment;
        private final Instant began = clock.instant();

        private Running(Attempt.Assignment assignment) {
            this.assignment = assignment;
        }

        public void end(Outcome outcome) {
            running.remove(this);
            Duration took = Duration.between(began, clock.instant());
            for (Labels labels : bothForms(assignment)) {
                execution.add(labels, took);
                tally.add(outcome.metric, labels, 1);
            }
        }
    }

    public MinionMetrics(Set<String> taskTypes, Clock clock) {
        this.clock = clock;
        readSlowly(0);
        taskTypes.forEach(taskType -> declare(ofType(taskType)));
    }

    public Running begin(Attempt.Assignment assignment) {
        for (Labels labels : bothForms(assignment)) {
            declare(labels);
            tally.add(EXECUTED, labels, 1);
            queueing.add(labels, Duration.ofMillis(assignment.waitedMs()));
        }
        Running attempt = new Running(assignment);
        running.add(attempt);
        return attempt;
    }

    public void downloaded(Attempt.Assignment assignment, long bytes) {
        tally.add(DOWNLOADS, ofTable(assignment), 1);
        tally.add(BYTES_DOWNLOADED, ofTable(assignment), bytes);
    }

    public void uploaded(Attempt.Assignment assignment, long bytes) {
        tally.add(UPLOADS, ofTable(assignment), 1);
        tally.add(BYTES_UPLOADED, ofTable(assignment), bytes);
    }

    public void readSlowly(long pages) {
        tally.add(SLOW_PAGES, Labels.NONE, pages);
    }

    public int runningAttempts() {
        return running.size();
    }

    public void report(Scrape scrape) {
        tally.report(scrape);
        queueing.report(scrape);
        execution.report(scrape);
        scrape.add(RUNNING, Labels.NONE, 0);
        for (Running attempt : running) {
            scrape.add(RUNNING, Labels.NONE, 1);
            scrape.add(RUNNING, Labels.of(attempt.assignment.partition().table().name()), 1);
            bothForms(attempt.assignment).forEach(labels -> scrape.add(RUNNING_BY_TYPE, labels, 1));
        }
    }

    private void declare(Labels labels) {
        tally.add(EXECUTED, labels, 0);
        tally.add(RUNNING_BY_TYPE, labels, 0);
        for (Outcome outcome : Outcome.values()) {
            tally.add(outcome.metric, labels, 0);
        }
    }

    private static List<Labels> bothForms(Attempt.Assignment assignment) {
        return List.of(ofType(assignment.taskType()), ofTable(assignment));
    }

    /** Pinot's rules call the task type {@code id} where no table goes with it. */
    private static Labels ofType(String taskType) {
        return Labels.of("id", taskType);
    }

    private static Labels ofTable(Attempt.Assignment assignment) {
        return Labels.of(assignment.partition().table().name(), assignment.taskType());
    }

    private static Metric meter(String name, String help) {
        return Metric.counter("pinot_minion_" + name + "_Count", help);
    }
}
