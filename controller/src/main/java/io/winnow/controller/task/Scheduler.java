package io.winnow.controller.task;

import io.winnow.cluster.Loop;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.ClusterControls;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.StoredFormat;
import io.winnow.table.state.Folds;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts generator runs when they are due. It reads the tables afresh on every pass, so an edit acts at once. Firings
 * that were missed, during a run or while no controller led, collapse into one.
 */
public final class Scheduler implements AutoCloseable {
    /** The time up to which every firing has had its run, by which a new leader knows what it has missed. */
    public record Fired(Instant through) {
        public static final StoredFormat<Fired> FORMAT = new StoredFormat<>("fired", 1, Fired.class);
    }

    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);
    private static final int THREADS = 8;
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(3);

    private final Triggers triggers;
    private final Launcher launcher;
    private final Clock clock;
    private final ExecutorService runners = Executors.newFixedThreadPool(THREADS, Loop.threads("generator"));
    private final Set<GeneratorRuns.Key> running = ConcurrentHashMap.newKeySet();
    private final OwedRuns owed = new OwedRuns();
    private final Map<GeneratorRuns.Key, Alarm> alarms = new HashMap<>();
    private Optional<Instant> nextPeriodicRun = Optional.empty();
    private Instant firedThrough = Instant.EPOCH;
    private boolean anyFired;
    private Instant stored = Instant.EPOCH;
    private Map<String, String> configsSeen = Map.of();
    private Instant rulesChangedAt = Instant.EPOCH;
    private @Nullable Catalog term;

    public Scheduler(Triggers triggers, Launcher launcher, Clock clock) {
        this.triggers = triggers;
        this.launcher = launcher;
        this.clock = clock;
    }

    /** For one thread. */
    public void fireDue(Catalog catalog) {
        if (!triggers.enabled()) {
            return;
        }
        Instant now = clock.instant();
        if (catalog != term) {
            firedThrough =
                    catalog.shared().read(Fired.FORMAT).map(Fired::through).orElse(Instant.EPOCH);
            stored = firedThrough;
            term = catalog;
            alarms.clear();
            owed.forget(key -> true);
            configsSeen = catalog.controls().configs();
            rulesChangedAt = Instant.EPOCH;
            nextPeriodicRun = triggers.firstPeriodicRun(now);
        }
        boolean periodic = nextPeriodicRun.filter(due -> !due.isAfter(now)).isPresent();
        if (periodic) {
            nextPeriodicRun = Optional.ofNullable(triggers.period()).map(now::plus);
        }
        TaskConfigs configs = noteRules(catalog.controls(), now);
        Set<GeneratorRuns.Key> configured = new HashSet<>();
        Set<String> unreadable = catalog.forEachLog("schedule", log -> {
            LogState state = log.state();
            for (TableState table : state.tables().values()) {
                configs.on(table.config()).forEach((taskType, given) -> {
                    GeneratorRuns.Key key = new GeneratorRuns.Key(table.name(), taskType);
                    configured.add(key);
                    if (periodic) {
                        owed.add(key, now);
                    }
                    visit(catalog, state, key, alarm(key, table, given), now);
                });
            }
        });
        Predicate<GeneratorRuns.Key> gone = key ->
                !configured.contains(key) && !unreadable.contains(key.table().raw());
        alarms.keySet().removeIf(gone);
        owed.forget(gone);
        firedThrough = anyFired ? now : firedThrough;
        anyFired = false;
        Instant settled = owed.settledThrough(firedThrough);
        if (unreadable.isEmpty() && settled.isAfter(stored)) {
            catalog.shared().write(Fired.FORMAT, new Fired(settled));
            stored = settled;
        }
    }

    /** A rule has missed no firing from before it was set. That is stored as a firing is, for the next leader. */
    private TaskConfigs noteRules(ClusterControls controls, Instant now) {
        TaskConfigs configs = TaskConfigs.of(controls);
        if (!configs.rules().isEmpty() && !controls.configs().equals(configsSeen)) {
            rulesChangedAt = now;
            anyFired = true;
        }
        configsSeen = controls.configs();
        return configs;
    }

    private void visit(Catalog catalog, LogState state, GeneratorRuns.Key key, Alarm alarm, Instant now) {
        alarm.takeFiring(now).ifPresent(due -> {
            anyFired = true;
            owed.add(key, due);
            launcher.runs().fired(key, now);
        });
        if (running.contains(key)) {
            return;
        }
        TableState table = state.table(key.table().type());
        if (owed.take(key, now)) {
            start(key, () -> runOwed(catalog, key));
        } else if (alarm.takeCommitTurn(table, key.taskType(), now)) {
            start(key, () -> launch(catalog, key, Run.Trigger.COMMIT_TRIGGER));
        } else if (alarm.takeContinuousTurn(state, table, key.taskType(), now)) {
            start(key, () -> launch(catalog, key, Run.Trigger.CONTINUOUS_TRIGGER));
        } else if (alarm.takeDropTurn(state, table, key.taskType(), now)) {
            start(key, () -> dropEmptied(catalog, key, alarm));
        }
    }

    /** A firing that met absent servers stays owed, or a restart at the wrong moment would cost a nightly run. */
    private void runOwed(Catalog catalog, GeneratorRuns.Key key) {
        boolean again = false;
        try {
            Run.Result result = launch(catalog, key, Run.Trigger.CRON_TRIGGER);
            again = result.taskId().isEmpty() && !result.problems().isEmpty();
        } catch (WinnowException e) {
            again = e.code().retryable();
        } finally {
            if (again) {
                owed.postpone(key, clock.instant().plus(RETRY_PAUSE));
            } else {
                owed.settle(key);
            }
        }
    }

    private Run.Result launch(Catalog catalog, GeneratorRuns.Key key, Run.Trigger trigger) {
        return launcher.launch(catalog, Run.of(key.table(), key.taskType(), trigger));
    }

    private Alarm alarm(GeneratorRuns.Key key, TableState table, Map<String, String> given) {
        return alarms.compute(
                key,
                (same, known) -> known != null && known.isFor(given)
                        ? known
                        : new Alarm(
                                given,
                                triggers,
                                Collections.max(List.of(
                                        firedThrough,
                                        table.upkeep().configuredAt(),
                                        table.config().tasks().containsKey(key.taskType())
                                                ? Instant.EPOCH
                                                : rulesChangedAt))));
    }

    private void dropEmptied(Catalog catalog, GeneratorRuns.Key key, Alarm alarm) {
        try {
            // A fold may have filled the next tier, or held back a run, and a backlog must not wait for a trigger.
            boolean done = Folds.isFold(key.taskType())
                    ? launch(catalog, key, Run.Trigger.CONTINUOUS_TRIGGER)
                            .problems()
                            .isEmpty()
                    : launcher.dropEmptied(catalog, key.table(), key.taskType());
            if (done) {
                alarm.dropped();
            }
        } catch (RuntimeException e) {
            LOG.warn("Cannot drop what {} emptied on {}: {}", key.taskType(), key.table(), e.getMessage());
        }
    }

    private void start(GeneratorRuns.Key key, Runnable run) {
        running.add(key);
        runners.execute(() -> {
            try {
                run.run();
            } catch (WinnowException e) {
                LOG.debug("The launcher has reported this", e);
            } finally {
                running.remove(key);
            }
        });
    }

    @Override
    public void close() {
        runners.shutdownNow();
    }
}
