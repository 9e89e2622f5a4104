package io.winnow.minion;

import io.winnow.cluster.Loop;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.helix.task.Task;
import org.apache.helix.task.TaskResult;
import org.apache.helix.task.TaskResult.Status;

/**
 * One Helix task: attempts that were given their slots together. Each has its own thread and its own end, so none
 * waits for another or shares its fate. Helix learns only that all are over.
 */
final class Batch implements Task {
    private static final Duration REPORT_PAUSE = Duration.ofMillis(250);

    private final List<? extends Member> members;
    private final Loop.Job report;
    private final Executor threads;
    private volatile boolean cancelled;

    interface Member {
        /** Returns once the attempt is over, however it went. */
        void run();

        /** For any thread, before, during or after {@link #run}. */
        void stop();
    }

    /**
     * @param report is run again and again while any member runs
     * @param threads never makes work wait
     */
    Batch(List<? extends Member> members, Loop.Job report, Executor threads) {
        this.report = report;
        this.members = List.copyOf(members);
        this.threads = threads;
    }

    @Override
    public TaskResult run() {
        Loop reports = Loop.start("Reporting progress", REPORT_PAUSE, report);
        try {
            CompletableFuture.allOf(members.stream()
                            .map(member -> CompletableFuture.runAsync(member::run, threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } finally {
            reports.close();
        }
        // Helix leaves a task running for ever if it says CANCELED without having been asked to stop.
        return new TaskResult(cancelled ? Status.CANCELED : Status.COMPLETED, "See the subtasks' records");
    }

    @Override
    public void cancel() {
        cancelled = true;
        members.forEach(Member::stop);
    }
}
