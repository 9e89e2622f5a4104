package io.winnow.minion;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.winnow.cluster.Loop;
import io.winnow.cluster.Scratch;
import io.winnow.cluster.helix.HelixNames;
import io.winnow.cluster.wire.Attempt;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import org.apache.helix.task.Task;
import org.apache.helix.task.TaskConfig;
import org.apache.helix.task.TaskResult;
import org.apache.helix.task.TaskResult.Status;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One attempt as Helix sees it. Helix is told only whether to try again; the details go to the controller. */
final class HelixAttempt implements Task {
    private static final Logger LOG = LoggerFactory.getLogger(HelixAttempt.class);
    private static final Duration HEARTBEAT_PAUSE = Duration.ofMillis(250);
    private static final Set<ErrorCode> HOPELESS = Set.of(ErrorCode.COMMIT_REFUSED, ErrorCode.PLUGIN_FAULT);

    private final Attempt attempt;
    private final Workshop workshop;
    private final Tracker tracker;
    private volatile boolean cancelledByHelix;

    HelixAttempt(TaskConfig config, Workshop workshop) {
        try {
            SubtaskRef subtask =
                    Json.MAPPER.readValue(config.getConfigMap().get(HelixNames.SUBTASK_KEY), SubtaskRef.class);
            this.attempt = new Attempt(subtask, UUID.randomUUID().toString());
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
        this.workshop = workshop;
        this.tracker = new Tracker(System::nanoTime);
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
            return new TaskResult(Status.COMPLETED, "Succeeded");
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            return failed(e);
        }
    }

    @Override
    public void cancel() {
        cancelledByHelix = true;
        tracker.stop("Helix stopped the attempt: it timed out, or was cancelled or moved.");
    }

    private void work() throws IOException {
        Attempt.Assignment assignment = Workshop.PATIENCE.get(
                () -> workshop.controller().start(new Attempt.Start(attempt, workshop.instanceId())));
        LOG.info(
                "Subtask {} starts on {} segments of {}",
                attempt.subtask(),
                assignment.inputs().size(),
                assignment.partition());
        Loop heartbeats = Loop.start("Reporting progress", HEARTBEAT_PAUSE, this::heartbeat);
        try (Scratch scratch = Scratch.under(workshop.scratch())) {
            new Rewrite(attempt, assignment, workshop, tracker, scratch.path()).run();
        } finally {
            heartbeats.close();
        }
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
        boolean explained =
                failure instanceof WinnowException || tracker.stopReason().isPresent();
        String error = tracker.stopReason()
                .orElse(failure instanceof WinnowException ? failure.getMessage() : failure.toString());
        if (cancelledByHelix) {
            // As on every orderly stop of a busy minion.
            LOG.info("Subtask {} ends early: {}", attempt.subtask(), error);
        } else {
            LOG.error("Subtask {} failed: {}", attempt.subtask(), error, explained ? null : failure);
        }
        try {
            workshop.controller().fail(new Attempt.Failure(attempt, String.valueOf(error)));
        } catch (WinnowException e) {
            LOG.debug("The controller did not take the failure of {}", attempt.subtask(), e);
        }
        // Helix leaves a task running for ever if it says CANCELED without having been asked to stop.
        Status status = cancelledByHelix
                ? Status.CANCELED
                : failure instanceof WinnowException known && HOPELESS.contains(known.code())
                        ? Status.FATAL_FAILED
                        : Status.FAILED;
        return new TaskResult(status, "See the subtask's record");
    }
}
