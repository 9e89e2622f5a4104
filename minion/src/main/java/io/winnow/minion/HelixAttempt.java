package io.winnow.minion;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.winnow.cluster.Loop;
import io.winnow.cluster.Patience;
import io.winnow.cluster.Scratch;
import io.winnow.cluster.files.FileJob;
import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.wire.Attempt;
import io.winnow.minion.metrics.MinionMetrics;
import io.winnow.table.commit.AttemptFailure;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.UUID;
import org.apache.helix.task.Task;
import org.apache.helix.task.TaskConfig;
import org.apache.helix.task.TaskResult;
import org.apache.helix.task.TaskResult.Status;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One attempt as Helix sees it. Helix learns only that it is over; the controller decides what follows. */
final class HelixAttempt implements Task {
    private static final Logger LOG = LoggerFactory.getLogger(HelixAttempt.class);
    private static final Patience FOR_REPORT = new Patience(Duration.ofSeconds(3));
    private static final Duration HEARTBEAT_PAUSE = Duration.ofMillis(250);

    private final String dispatchId;
    private final Attempt attempt;
    private final Workshop workshop;
    private final Tracker tracker;
    private final Diary diary;
    private volatile boolean cancelledByHelix;

    HelixAttempt(TaskConfig config, Workshop workshop) {
        try {
            SubtaskRef subtask =
                    Json.MAPPER.readValue(config.getConfigMap().get(HelixNames.SUBTASK_KEY), SubtaskRef.class);
            this.attempt = new Attempt(subtask, UUID.randomUUID().toString());
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
        this.dispatchId = config.getId();
        this.workshop = workshop;
        this.diary = workshop.diaries().begin(attempt.subtask().toString());
        this.tracker = new Tracker(System::nanoTime, diary::advance);
    }

    @Override
    public TaskResult run() {
        try {
            tracker.enter();
            try {
                work();
            } finally {
                tracker.leave();
            }
            diary.succeeded();
            return new TaskResult(Status.COMPLETED, "Succeeded");
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            return failed(e);
        }
    }

    @Override
    public void cancel() {
        cancelledByHelix = true;
        tracker.stop(workshop.instanceId() + " stopped, or lost its connection to ZooKeeper, during the attempt.");
    }

    private void work() throws IOException {
        Attempt.Assignment assignment =
                Workshop.PATIENCE.get(() -> workshop.controller().start(new Attempt.Start(attempt, dispatchId)));
        String file = assignment.file();
        LOG.atLevel(Rewrite.routineLevel(assignment))
                .log(
                        "Subtask {} starts on {}",
                        attempt.subtask(),
                        file == null ? assignment.inputs().size() + " segments of " + assignment.partition() : file);
        MinionMetrics.Running metered = workshop.metrics().begin(assignment);
        Loop heartbeats = Loop.start("Reporting progress", HEARTBEAT_PAUSE, this::heartbeat);
        try (Scratch scratch = Scratch.under(workshop.scratch())) {
            if (file == null) {
                new Rewrite(attempt, assignment, workshop, tracker, scratch.path()).run();
            } else {
                new FileLoad(attempt, assignment, workshop, tracker, scratch.path())
                        .run(FileJob.of(file, assignment.parameters()));
            }
        } catch (IOException | RuntimeException | Error e) {
            metered.end(outcomeOf(e));
            throw e;
        } finally {
            heartbeats.close();
        }
        metered.end(MinionMetrics.Outcome.COMPLETED);
    }

    private MinionMetrics.Outcome outcomeOf(Throwable failure) {
        if (tracker.stopReason().isPresent()) {
            return MinionMetrics.Outcome.CANCELLED;
        }
        return BadInput.kindOf(failure) == AttemptFailure.Kind.FATAL
                ? MinionMetrics.Outcome.FATAL
                : MinionMetrics.Outcome.FAILED;
    }

    private void heartbeat() {
        try {
            workshop.controller().heartbeat(new Attempt.Heartbeat(attempt, tracker.progress()));
        } catch (WinnowException e) {
            if (e.code() != ErrorCode.COMMIT_REFUSED) {
                throw e;
            }
            tracker.stop(e.getMessage());
        }
    }

    private TaskResult failed(Throwable failure) {
        AttemptFailure cause = tracker.stopReason()
                .map(reason -> AttemptFailure.of(AttemptFailure.Kind.TRANSIENT, reason))
                .orElseGet(() -> BadInput.classify(failure));
        tracker.stopReason().ifPresentOrElse(reason -> diary.cancelled(), () -> diary.failed(cause.error()));
        boolean refused = failure instanceof WinnowException known && known.code() == ErrorCode.COMMIT_REFUSED;
        if (refused || tracker.stopReason().isPresent()) {
            LOG.info("Subtask {} ends early: {}", attempt.subtask(), cause.error());
        } else {
            boolean explained = failure instanceof WinnowException || failure instanceof BadInput;
            LOG.error(
                    "An attempt at subtask {} failed: {}",
                    attempt.subtask(),
                    cause.error(),
                    explained ? null : ShortTrace.of(failure));
        }
        try {
            FOR_REPORT.run(() -> workshop.controller().fail(new Attempt.Failure(attempt, dispatchId, cause)));
        } catch (WinnowException e) {
            LOG.debug("The controller did not take the failure of {}", attempt.subtask(), e);
        }
        // Helix leaves a task running for ever if it says CANCELED without having been asked to stop.
        return new TaskResult(cancelledByHelix ? Status.CANCELED : Status.FAILED, "See the subtask's record");
    }
}
