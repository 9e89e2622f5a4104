package io.winnow.minion;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.Patience;
import io.winnow.cluster.helix.Handover;
import io.winnow.cluster.wire.Attempt;
import io.winnow.cluster.wire.AttemptCalls;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.AttemptFailure;
import io.winnow.table.error.WinnowException;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Speaks to the controller for the attempts of one batch, in one request for many where none need wait for another. */
final class Liaison {
    private static final Logger LOG = LoggerFactory.getLogger(Liaison.class);

    private final Attempt.Start start;
    private final AttemptCalls controller;
    private final Patience forFailure;
    private final Map<Attempt, Tracker> working = new ConcurrentHashMap<>();

    /** The controller learns of a silent end only when the whole batch is over, so these are sent again until then. */
    private final Queue<Attempt.Failure> unreported = new ConcurrentLinkedQueue<>();

    private final Queue<Pending> uncommitted = new ConcurrentLinkedQueue<>();
    private final Object committer = new Object();

    private @Nullable List<Attempt.Started> started;
    private @Nullable WinnowException notStarted;

    private record Pending(Attempt.Unchanged result, CompletableFuture<Optional<RuntimeException>> failure) {}

    /** @param forFailure how long an attempt itself tries to report its failure */
    Liaison(Handover handover, AttemptCalls controller, Patience forFailure) {
        this.start = new Attempt.Start(
                handover.subtasks().stream()
                        .map(subtask -> new Attempt(subtask, Ambient.newId().toString()))
                        .toList(),
                handover.dispatchId());
        this.controller = controller;
        this.forFailure = forFailure;
    }

    List<Attempt> attempts() {
        return start.attempts();
    }

    /** From now until {@link #end}, its progress is reported, and it is stopped if it loses the right to commit. */
    Attempt.Assignment begin(Attempt attempt, Tracker tracker) {
        Attempt.Assignment assignment =
                startAll().get(attempts().indexOf(attempt)).orThrow();
        working.put(attempt, tracker);
        return assignment;
    }

    void end(Attempt attempt) {
        working.remove(attempt);
    }

    /**
     * Results that come while one is under way go together in the next request. Those with outputs do not come here,
     * since the controller reads each output back, and a large one would hold the others up.
     */
    void commit(Attempt.Unchanged result) {
        Pending pending = new Pending(result, new CompletableFuture<>());
        uncommitted.add(pending);
        synchronized (committer) {
            if (!pending.failure().isDone()) {
                commitWaiting();
            }
        }
        pending.failure().join().ifPresent(failure -> {
            throw failure;
        });
    }

    private void commitWaiting() {
        List<Pending> group =
                Stream.generate(uncommitted::poll).takeWhile(Objects::nonNull).toList();
        try {
            Map<Attempt, RuntimeException> refused =
                    controller
                            .commitUnchanged(group.stream().map(Pending::result).toList())
                            .stream()
                            .collect(Collectors.toMap(Attempt.Refusal::attempt, Attempt.Refusal::exception));
            group.forEach(each -> each.failure()
                    .complete(Optional.ofNullable(refused.get(each.result().attempt()))));
        } catch (RuntimeException e) {
            group.forEach(each -> each.failure().complete(Optional.of(e)));
        } catch (Error e) {
            group.forEach(each -> each.failure().completeExceptionally(e));
        }
    }

    void fail(Attempt attempt, AttemptFailure cause) {
        Attempt.Failure failure = new Attempt.Failure(attempt, start.dispatchId(), cause);
        try {
            forFailure.run(() -> controller.fail(failure));
        } catch (WinnowException e) {
            keep(failure, e);
        }
    }

    /** Tells the controller whatever it should know by now. For one thread. */
    void report() {
        List<Attempt.Heartbeat> heartbeats = working.entrySet().stream()
                .map(each ->
                        new Attempt.Heartbeat(each.getKey(), each.getValue().progress()))
                .toList();
        if (!heartbeats.isEmpty()) {
            for (Attempt.Refusal refusal : controller.heartbeat(heartbeats)) {
                Tracker tracker = working.get(refusal.attempt());
                if (tracker != null) {
                    tracker.stop(refusal.message());
                }
            }
        }
        for (int left = unreported.size(); left > 0; left--) {
            Attempt.Failure failure = unreported.remove();
            try {
                controller.fail(failure);
            } catch (WinnowException e) {
                keep(failure, e);
                return;
            }
        }
    }

    /** The first caller asks for all. Before their start they are only ever stopped together. */
    private synchronized List<Attempt.Started> startAll() {
        if (started == null && notStarted == null) {
            try {
                started = Workshop.PATIENCE.get(() -> controller.start(start));
            } catch (WinnowException e) {
                notStarted = e;
            }
        }
        if (notStarted != null) {
            throw notStarted;
        }
        return requireNonNull(started);
    }

    private void keep(Attempt.Failure failure, WinnowException why) {
        LOG.debug(
                "The controller did not take the failure of {}",
                failure.attempt().subtask(),
                why);
        // Any fault of the controller's may pass. Only a refusal of the report itself is final.
        if (why.code().httpStatus() >= HttpURLConnection.HTTP_INTERNAL_ERROR) {
            unreported.add(failure);
        }
    }
}
