package io.winnow.minion;

import io.winnow.cluster.Scratch;
import io.winnow.cluster.files.FileJob;
import io.winnow.cluster.wire.Attempt;
import io.winnow.minion.metrics.MinionMetrics;
import io.winnow.table.commit.AttemptFailure;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One attempt on this minion. It reports how it went, and the controller decides what follows. */
final class LocalAttempt implements Batch.Member {
    private static final Logger LOG = LoggerFactory.getLogger(LocalAttempt.class);

    private final Attempt attempt;
    private final Liaison liaison;
    private final Workshop workshop;
    private final Tracker tracker;
    private final Diary diary;

    LocalAttempt(Attempt attempt, Liaison liaison, Workshop workshop) {
        this.attempt = attempt;
        this.liaison = liaison;
        this.workshop = workshop;
        this.diary = workshop.diaries().begin(attempt.subtask().toString());
        this.tracker = new Tracker(System::nanoTime, diary::advance);
    }

    @Override
    public void run() {
        try {
            tracker.enter();
            try {
                work(liaison.begin(attempt, tracker));
            } finally {
                liaison.end(attempt);
                tracker.leave();
            }
            diary.succeeded();
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            failed(e);
        } catch (Error e) {
            // Logged as it is, since the process ends on seeing an OutOfMemoryError in its log.
            LOG.error("An attempt at subtask {} broke off", attempt.subtask(), e);
            failed(e);
        }
    }

    @Override
    public void stop() {
        tracker.stop(workshop.instanceId() + " stopped, or lost its connection to ZooKeeper, during the attempt.");
    }

    private void work(Attempt.Assignment assignment) throws IOException {
        String file = assignment.file();
        LOG.atLevel(Rewrite.routineLevel(assignment))
                .log(
                        "Subtask {} starts on {}",
                        attempt.subtask(),
                        file == null ? assignment.inputs().size() + " segments of " + assignment.partition() : file);
        MinionMetrics.Running metered = workshop.metrics().begin(assignment);
        try (Scratch scratch = Scratch.under(workshop.scratch())) {
            if (file == null) {
                new Rewrite(attempt, assignment, liaison, workshop, tracker, scratch.path()).run();
            } else {
                new FileLoad(attempt, assignment, workshop, tracker, scratch.path())
                        .run(FileJob.of(file, assignment.parameters()));
            }
        } catch (IOException | RuntimeException | Error e) {
            metered.end(outcomeOf(e));
            throw e;
        }
        metered.end(MinionMetrics.Outcome.COMPLETED);
    }

    private MinionMetrics.Outcome outcomeOf(Throwable failure) {
        if (tracker.stopReason().isPresent()) {
            return MinionMetrics.Outcome.CANCELLED;
        }
        return Failures.kindOf(failure) == AttemptFailure.Kind.FATAL
                ? MinionMetrics.Outcome.FATAL
                : MinionMetrics.Outcome.FAILED;
    }

    private void failed(Throwable failure) {
        AttemptFailure cause = tracker.stopReason()
                .map(reason -> AttemptFailure.of(AttemptFailure.Kind.TRANSIENT, reason))
                .orElseGet(() -> Failures.classify(failure));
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
        liaison.fail(attempt, cause);
    }
}
