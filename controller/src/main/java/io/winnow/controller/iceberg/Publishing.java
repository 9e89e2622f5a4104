package io.winnow.controller.iceberg;

import io.winnow.cluster.Scratch;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.ClusterControls;
import io.winnow.controller.policy.Supervision;
import io.winnow.controller.policy.TaskPolicy;
import io.winnow.controller.rows.PinnedRead;
import io.winnow.controller.rows.Reads;
import io.winnow.iceberg.Locations;
import io.winnow.iceberg.PublishPlanner;
import io.winnow.iceberg.PublishSettings;
import io.winnow.iceberg.Publisher;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.AttemptFailure;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.PublishSteps;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Pin;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Dispatch;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the tasks that publish to Iceberg, one at a time, and expires snapshots. */
public final class Publishing {
    private static final Logger LOG = LoggerFactory.getLogger(Publishing.class);

    private final Reads reads;
    private final DeepStore store;
    private final String instanceId;
    private final Path scratch;
    private final Clock clock;

    public Publishing(Reads reads, String instanceId, Path scratch, Clock clock) {
        this.reads = reads;
        this.store = reads.repairs().store();
        this.instanceId = instanceId;
        this.scratch = scratch;
        this.clock = clock;
    }

    /** One attempt at each task that may run. */
    public synchronized void runTasks(Catalog catalog) {
        catalog.forEachLog("publish", log -> {
            for (TaskRecord task : log.state().unfinishedTasks()) {
                if (task.publishes() && !task.origin().deferred()) {
                    attempt(catalog.controls(), log, task);
                }
            }
        });
    }

    /** A table that is no longer written to, or published, still lets its old snapshots go. */
    public synchronized void expire(Catalog catalog) {
        catalog.forEachLog("expire the snapshots of", log -> {
            try (Pin pin = log.pin()) {
                List<Change> changes = new Publisher(store).expire(pin.state(), clock.instant());
                if (!changes.isEmpty()) {
                    log.commit(PublishSteps.update(pin.state(), changes));
                }
            }
        });
    }

    private void attempt(ClusterControls controls, TableLog log, TaskRecord task) {
        SubtaskRef ref = SubtaskRef.of(task, 0);
        TaskPolicy policy = TaskPolicy.of(log.state(), task, controls);
        Dispatch earlier = task.subtasks().get(0).status().dispatch();
        if (earlier != null) {
            // Attempts take turns here, so this one ended with an earlier leader, or with a commit that was lost.
            log.commit(TaskSteps.withdraw(ref, earlier.id()));
        }
        if (policy.blocked().isPresent()) {
            return;
        }
        String token = Ambient.newId().toString();
        Instant began = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        log.commit(TaskSteps.dispatch(ref, new Dispatch(token, instanceId, "", began)));
        log.commit(TaskSteps.start(ref, token, token));
        Runnable checkpoint = () -> {
            ref.running(log.state(), token);
            if (began.plus(policy.timeout()).isBefore(clock.instant())) {
                throw new OutOfTime(policy.timeout());
            }
        };
        try {
            publish(log, ref, token, PublishSettings.parse(task.settings()), checkpoint);
        } catch (IOException | RuntimeException | Error e) {
            if (!Thread.currentThread().isInterrupted()
                    && !log.commit(TaskSteps.fail(ref, token, failure(e), policy.retry()))
                            .changes()
                            .isEmpty()) {
                LOG.warn("An attempt at {} failed: {}", ref, e.getMessage(), e instanceof WinnowException ? null : e);
            }
        }
    }

    private void publish(TableLog log, SubtaskRef ref, String token, PublishSettings settings, Runnable checkpoint)
            throws IOException {
        try (PinnedRead read = reads.open(log, log.name(), null);
                Scratch folder = Scratch.under(scratch)) {
            LogState state = read.pin().state();
            Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
            List<Change> changes = PublishPlanner.isCurrent(state, settings, new Locations(store).ofTable(state))
                    ? List.of()
                    : new Publisher(store).publish(new PinnedVersion(read, checkpoint), settings, folder.path(), now);
            checkpoint.run();
            log.commit(PublishSteps.complete(ref, token, state, changes));
        }
    }

    private static AttemptFailure failure(Throwable cause) {
        if (cause instanceof OutOfTime) {
            return AttemptFailure.of(AttemptFailure.Kind.TIMEOUT, String.valueOf(cause.getMessage()));
        }
        if (cause instanceof WinnowException known) {
            boolean passing = known.code().retryable() || known.code() == ErrorCode.COMMIT_REFUSED;
            return AttemptFailure.of(
                    passing ? AttemptFailure.Kind.TRANSIENT : AttemptFailure.Kind.FATAL,
                    String.valueOf(known.getMessage()));
        }
        return AttemptFailure.of(
                AttemptFailure.Kind.FAULT,
                cause
                        + ". If one of Iceberg's files is damaged, DELETE /tables/{name}/iceberg lets the next run start afresh.");
    }

    private static final class OutOfTime extends RuntimeException {
        private static final long serialVersionUID = 1L;

        OutOfTime(Duration limit) {
            super(Supervision.whyTimedOut(limit));
        }
    }
}
