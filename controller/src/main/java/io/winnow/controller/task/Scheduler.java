package io.winnow.controller.task;

import io.winnow.cluster.Loop;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.cron.Schedule;
import io.winnow.table.config.TableName;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.TableState;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts generator runs when they are due. Firings that are missed, or that come during a run, collapse into it. */
public final class Scheduler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);
    private static final int THREADS = 8;

    private final Triggers triggers;
    private final Launcher launcher;
    private final Clock clock;
    private final ExecutorService runners = Executors.newFixedThreadPool(THREADS, Loop.threads("generator"));
    private final Set<Job> running = ConcurrentHashMap.newKeySet();
    private Map<Job, Alarm> alarms = Map.of();
    private Optional<Instant> nextPeriodicRun = Optional.empty();
    private @Nullable Catalog term;

    private record Job(TableName table, String taskType) {}

    /** @param expression null for a job without a schedule */
    private record Alarm(@Nullable String expression, Optional<Schedule> schedule, Optional<Instant> next) {}

    public Scheduler(Triggers triggers, Launcher launcher, Clock clock) {
        this.triggers = triggers;
        this.launcher = launcher;
        this.clock = clock;
    }

    /** Reads the tables afresh on every call, so an edited schedule acts at once. For one thread. */
    public void fireDue(Catalog catalog) {
        Instant now = clock.instant();
        if (catalog != term) {
            term = catalog;
            alarms = Map.of();
            nextPeriodicRun = triggers.firstPeriodicRun(now);
        }
        boolean periodic = isDue(nextPeriodicRun, now);
        if (periodic) {
            nextPeriodicRun = Optional.ofNullable(triggers.period()).map(now::plus);
        }
        Map<Job, Alarm> next = new HashMap<>();
        catalog.forEachLog("schedule", log -> {
            for (TableState table : log.state().tables().values()) {
                table.config().tasks().forEach((taskType, given) -> {
                    Job job = new Job(table.name(), taskType);
                    Alarm alarm = alarm(job, given, now);
                    boolean fires = isDue(alarm.next(), now);
                    next.put(job, fires ? set(alarm.expression(), alarm.schedule(), now) : alarm);
                    if (fires || periodic) {
                        start(log, job);
                    }
                });
            }
        });
        alarms = next;
    }

    private Alarm alarm(Job job, Map<String, String> given, Instant now) {
        String expression = given.get(CommonSettings.SCHEDULE.key());
        Alarm known = alarms.get(job);
        return known != null && Objects.equals(known.expression(), expression)
                ? known
                : set(expression, triggers.cronEnabled() ? Triggers.schedule(given) : Optional.empty(), now);
    }

    private Alarm set(@Nullable String expression, Optional<Schedule> schedule, Instant now) {
        return new Alarm(expression, schedule, schedule.flatMap(cron -> cron.next(now, clock.getZone())));
    }

    private static boolean isDue(Optional<Instant> time, Instant now) {
        return time.filter(due -> !due.isAfter(now)).isPresent();
    }

    private void start(TableLog log, Job job) {
        if (running.add(job)) {
            runners.execute(() -> {
                try {
                    launcher.launch(log, job.table(), job.taskType(), Launcher.Trigger.CRON_TRIGGER);
                } catch (RuntimeException e) {
                    LOG.warn(
                            "{} on {} failed: {}",
                            job.taskType(),
                            job.table(),
                            e.getMessage(),
                            e instanceof WinnowException ? null : e);
                } finally {
                    running.remove(job);
                }
            });
        }
    }

    @Override
    public void close() {
        runners.shutdownNow();
    }
}
