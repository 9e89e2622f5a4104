package io.winnow.controller.task;

import io.winnow.cluster.Loop;
import io.winnow.controller.catalog.Catalog;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.StoredFormat;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import java.time.Clock;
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
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts generator runs when they are due. It reads the tables afresh on every pass, so an edit acts at once. Firings
 * that were missed, during a run or while no controller led, collapse into one.
 */
public final class Scheduler implements AutoCloseable {
    /** The time of the latest cron firing, by which a new leader knows what it has missed. */
    public record Fired(Instant through) {
        public static final StoredFormat<Fired> FORMAT = new StoredFormat<>("fired", 1, Fired.class);
    }

    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);
    private static final int THREADS = 8;

    private final Triggers triggers;
    private final Launcher launcher;
    private final Clock clock;
    private final ExecutorService runners = Executors.newFixedThreadPool(THREADS, Loop.threads("generator"));
    private final Set<GeneratorRuns.Key> running = ConcurrentHashMap.newKeySet();
    private final Set<GeneratorRuns.Key> owed = new HashSet<>();
    private final Map<GeneratorRuns.Key, Alarm> alarms = new HashMap<>();
    private Optional<Instant> nextPeriodicRun = Optional.empty();
    private Instant firedThrough = Instant.EPOCH;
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
            term = catalog;
            alarms.clear();
            nextPeriodicRun = triggers.firstPeriodicRun(now);
        }
        boolean periodic = nextPeriodicRun.filter(due -> !due.isAfter(now)).isPresent();
        if (periodic) {
            nextPeriodicRun = Optional.ofNullable(triggers.period()).map(now::plus);
        }
        Set<GeneratorRuns.Key> configured = new HashSet<>();
        Set<GeneratorRuns.Key> fired = new HashSet<>();
        catalog.forEachLog("schedule", log -> {
            LogState state = log.state();
            for (TableState table : state.tables().values()) {
                table.config().tasks().forEach((taskType, given) -> {
                    GeneratorRuns.Key key = new GeneratorRuns.Key(table.name(), taskType);
                    Alarm alarm = alarm(key, table, given);
                    configured.add(key);
                    if (alarm.takeFiring(now)) {
                        fired.add(key);
                        launcher.runs().fired(key, now);
                    }
                    if (periodic || fired.contains(key)) {
                        owed.add(key);
                    }
                    if (!running.contains(key)) {
                        trigger(key, alarm, state, table, now)
                                .ifPresent(trigger -> start(
                                        key, () -> launcher.launch(catalog, Run.of(key.table(), taskType, trigger))));
                    }
                    if (!running.contains(key) && alarm.takeDropTurn(state, table, taskType, now)) {
                        start(key, () -> dropEmptied(catalog, key, alarm));
                    }
                });
            }
        });
        alarms.keySet().retainAll(configured);
        owed.retainAll(configured);
        if (!fired.isEmpty()) {
            firedThrough = now;
            catalog.shared().write(Fired.FORMAT, new Fired(now));
        }
    }

    private Alarm alarm(GeneratorRuns.Key key, TableState table, Map<String, String> given) {
        return alarms.compute(
                key,
                (same, known) -> known != null && known.isFor(given)
                        ? known
                        : new Alarm(
                                given,
                                triggers,
                                Collections.max(
                                        List.of(firedThrough, table.upkeep().configuredAt()))));
    }

    private Optional<Run.Trigger> trigger(
            GeneratorRuns.Key key, Alarm alarm, LogState state, TableState table, Instant now) {
        if (owed.remove(key)) {
            return Optional.of(Run.Trigger.CRON_TRIGGER);
        }
        if (alarm.takeCommitTurn(table, key.taskType(), now)) {
            return Optional.of(Run.Trigger.COMMIT_TRIGGER);
        }
        return alarm.takeContinuousTurn(state, table, key.taskType(), now)
                ? Optional.of(Run.Trigger.CONTINUOUS_TRIGGER)
                : Optional.empty();
    }

    private void dropEmptied(Catalog catalog, GeneratorRuns.Key key, Alarm alarm) {
        try {
            if (launcher.dropEmptied(catalog, key.table(), key.taskType())) {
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
