package io.winnow.controller.task;

import io.winnow.cluster.wire.Attempt;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.controller.catalog.ClusterControls;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.controller.policy.TaskPolicy;
import io.winnow.spi.data.TableType;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.CommitRewrite;
import io.winnow.table.commit.RetryPolicy;
import io.winnow.table.commit.Rewritten;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Committed;
import io.winnow.table.log.TableLog;
import io.winnow.table.secret.MaskedEdits;
import io.winnow.table.state.LogState;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import io.winnow.table.store.DeepStore;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The controller's side of a running attempt. Every step checks the attempt's token, so a zombie gets nowhere. */
public final class Attempts {
    private static final Logger LOG = LoggerFactory.getLogger(Attempts.class);
    private static final int MAX_TRACKED = 10_000;

    private final DeepStore store;
    private final Gathering gathering;
    private final Runnable onSlotFreed;
    private final Clock clock;

    /** By token. It is not durable: after a change of leader the next heartbeat fills it again. */
    private final Map<String, Attempt.Progress> progress = Collections.synchronizedMap(new LinkedHashMap<>() {
        private static final long serialVersionUID = 1L;

        @Override
        protected boolean removeEldestEntry(Map.Entry<String, Attempt.Progress> eldest) {
            return size() > MAX_TRACKED;
        }
    });

    public Attempts(DeepStore store, Gathering gathering, Runnable onSlotFreed, Clock clock) {
        this.gathering = gathering;
        this.onSlotFreed = onSlotFreed;
        this.store = store;
        this.clock = clock;
    }

    /** One commit for all, but each has its own answer, so one that was overtaken holds no other back. */
    public List<Attempt.Started> start(TableLog log, ClusterControls controls, Attempt.Start start) {
        LogState started = log.commit((state, now) -> start.attempts().stream()
                        .map(attempt -> TaskSteps.start(attempt.subtask(), start.dispatchId(), attempt.token()))
                        .flatMap(step -> step.decide(state, now).stream())
                        .toList())
                .state();
        List<Attempt.Started> answers = new ArrayList<>();
        for (Attempt attempt : start.attempts()) {
            try {
                answers.add(new Attempt.Started(assignment(started, controls, attempt), null));
                gathering.began(attempt.token());
            } catch (WinnowException e) {
                answers.add(new Attempt.Started(null, Attempt.Refusal.of(attempt, e)));
            }
        }
        return answers;
    }

    private Attempt.Assignment assignment(LogState state, ClusterControls controls, Attempt attempt) {
        SubtaskRef ref = attempt.subtask();
        ref.running(state, attempt.token());
        TaskRecord task = ref.task(state);
        SubtaskRecord subtask = ref.subtask(state);
        TableState table = Tables.workedOn(state, task.table());
        return new Attempt.Assignment(
                task.taskType(),
                new PartitionId(task.table(), subtask.partition()),
                state.tableSchema(),
                table.config(),
                state.version(),
                Duration.between(task.createdAt(), clock.instant()).toMillis(),
                MaskedEdits.withCurrentSecrets(
                        task.settings(),
                        TaskConfigs.of(controls)
                                .overlay(
                                        table.config(),
                                        task.taskType(),
                                        task.origin().overrides())),
                subtask.parameters(),
                task.inputSegments(ref.index()).stream()
                        .map(input -> table.segment(input).annotated())
                        .toList(),
                table.upkeep().rescale(),
                Optional.ofNullable(state.tables().get(TableType.OFFLINE))
                        .filter(offline ->
                                table.name().type() == TableType.REALTIME && !table.isUpsert() && !offline.isUpsert())
                        .map(offline -> new Attempt.Offline(TableRef.of(offline), offline.config()))
                        .orElse(null),
                task.loadsFiles() ? subtask.inputs().get(0) : null);
    }

    /** Returns the attempts that can no longer commit. */
    public List<Attempt.Refusal> heartbeat(TableLog log, List<Attempt.Heartbeat> heartbeats) {
        LogState state = log.state();
        List<Attempt.Refusal> refusals = new ArrayList<>();
        for (Attempt.Heartbeat heartbeat : heartbeats) {
            Attempt attempt = heartbeat.attempt();
            try {
                if (!CommitRewrite.isCommitted(state, attempt.subtask(), attempt.token())) {
                    attempt.subtask().running(state, attempt.token());
                    progress.put(attempt.token(), heartbeat.progress());
                }
            } catch (WinnowException e) {
                refusals.add(Attempt.Refusal.of(attempt, e));
            }
        }
        return refusals;
    }

    /** For an attempt that has ended by another way than this class's. */
    public void slotFreed() {
        onSlotFreed.run();
    }

    public Optional<Attempt.Progress> progress(SubtaskStatus status) {
        return Optional.ofNullable(status.token()).map(progress::get);
    }

    public void fail(TableLog log, ClusterControls controls, Attempt.Failure failure) {
        SubtaskRef ref = failure.attempt().subtask();
        String token = failure.attempt().token();
        report(ref, log.commit((state, now) -> {
            boolean current = ref.find(state)
                    .filter(status -> status.isDispatchedAs(failure.dispatchId())
                            && (status.token() == null || status.token().equals(token)))
                    .isPresent();
            return current
                    ? TaskSteps.fail(
                                    ref,
                                    failure.dispatchId(),
                                    failure.cause(),
                                    TaskPolicy.of(state, ref.task(state), controls)
                                            .retry())
                            .decide(state, now)
                    : List.of();
        }));
        ended(token);
    }

    /** Logs the bad end of a subtask, if this commit was that. */
    static void report(SubtaskRef ref, Committed committed) {
        ref.find(committed.state())
                .filter(status -> !committed.changes().isEmpty()
                        && (status.state() == TaskState.FAILED || status.state() == TaskState.TIMEOUT))
                .ifPresent(status -> LOG.error("Subtask {} ended as {}: {}", ref, status.state(), status.error()));
    }

    public void upload(TableLog log, Attempt attempt, UUID id, InputStream content) throws IOException {
        LogState state = log.state();
        long beganAt = attempt.subtask().running(state, attempt.token()).beganAt();
        store.put(state.layout().segment(beganAt, id.toString()), content);
    }

    public void commit(TableLog log, ClusterControls controls, Attempt.Result result) throws IOException {
        SubtaskRef ref = result.attempt().subtask();
        String token = result.attempt().token();
        LogState state = log.state();
        if (CommitRewrite.isCommitted(state, ref, token)) {
            return;
        }
        ref.running(state, token);
        TaskRecord task = ref.task(state);
        Rewritten rewritten = new Uploads(store, state, Tables.workedOn(state, task.table()), result).rewritten();
        RetryPolicy retry = TaskPolicy.of(state, task, controls).retry();
        report(ref, log.commit(new CommitRewrite(ref, token, result.namePrefix(), rewritten, result.tally(), retry)));
        ended(token);
    }

    /** One commit for all that are not refused. Their inputs are claimed, so none bears on the checks of another. */
    public List<Attempt.Refusal> commitUnchanged(
            TableLog log, ClusterControls controls, List<Attempt.Unchanged> results) {
        List<Attempt.Refusal> refusals = new ArrayList<>();
        log.commit((state, now) -> {
            List<Change> changes = new ArrayList<>();
            Map<String, RetryPolicy> retries = new HashMap<>();
            for (Attempt.Unchanged result : results) {
                Attempt attempt = result.attempt();
                SubtaskRef ref = attempt.subtask();
                try {
                    RetryPolicy retry = retries.computeIfAbsent(
                            ref.taskId(),
                            id -> TaskPolicy.of(state, ref.task(state), controls)
                                    .retry());
                    Rewritten unchanged = new Rewritten.Unchanged(result.inputMetadata());
                    changes.addAll(new CommitRewrite(ref, attempt.token(), "", unchanged, result.tally(), retry)
                            .decide(state, now));
                } catch (WinnowException e) {
                    refusals.add(Attempt.Refusal.of(attempt, e));
                }
            }
            return changes;
        });
        results.forEach(result -> ended(result.attempt().token()));
        return refusals;
    }

    private void ended(String token) {
        progress.remove(token);
        gathering.ended(token);
        onSlotFreed.run();
    }
}
