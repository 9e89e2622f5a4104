package io.winnow.controller.task;

import io.winnow.controller.cron.Schedule;
import io.winnow.controller.policy.CommitTrigger;
import io.winnow.controller.policy.CommonSettings;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.state.Folds;
import io.winnow.table.state.LogState;
import io.winnow.table.state.RunMark;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskControl;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When one task type of one table is next due. It is replaced when the settings change. For one thread. */
final class Alarm {
    /** Time alone makes segments eligible, and servers come back, without any change to the table. */
    private static final Duration RECHECK = Duration.ofSeconds(10);

    /** A plan reads every segment. With this pause between two, a busy table's take a small share of one core. */
    private static final Duration PAUSE_PER_SEGMENT = Duration.ofNanos(250_000);

    private final Map<String, String> given;
    private final Optional<Schedule> schedule;
    private final Optional<CommitTrigger> commits;
    private final boolean counted;
    private final boolean continuous;
    private final ZoneId zone;
    private Optional<Instant> nextFiring;
    private @Nullable Object segmentsSeen;
    private int unfinishedSeen;
    private @Nullable RunMark requestSeen;
    private @Nullable TaskControl controlSeen;
    private long versionSeen = -1;
    private Instant lastEndSeen = Instant.EPOCH;
    private volatile Instant dropDueAt = Instant.MAX;
    private Instant askedAt = Instant.EPOCH;
    private Instant seenAt = Instant.EPOCH;
    private RunMark foldTurn = new RunMark(0, Instant.EPOCH);

    /** @param firedThrough firings up to this time have been dealt with */
    Alarm(Map<String, String> given, Triggers triggers, Instant firedThrough) {
        TaskSettings settings = CommonSettings.parse(given);
        this.given = given;
        this.zone = triggers.clock().getZone();
        this.schedule = settings.find(CommonSettings.SCHEDULE).filter(cron -> triggers.cronEnabled());
        // An inline trigger is the writer's to answer.
        this.commits = CommitTrigger.of(settings)
                .filter(trigger -> settings.get(CommonSettings.EXECUTION_MODE) != CommonSettings.ExecutionMode.INLINE);
        this.counted = CommitTrigger.of(settings).isPresent();
        this.continuous = settings.get(CommonSettings.CONTINUOUS);
        this.nextFiring = schedule.flatMap(cron -> cron.next(firedThrough, zone));
    }

    boolean isFor(Map<String, String> settings) {
        return given.equals(settings);
    }

    /** The first of the firings that have passed, once for them all. */
    Optional<Instant> takeFiring(Instant now) {
        Optional<Instant> due = nextFiring.filter(time -> !time.isAfter(now));
        if (due.isPresent()) {
            nextFiring = schedule.flatMap(cron -> cron.next(now, zone));
        }
        return due;
    }

    /** A run that is blocked or fails leaves the trigger due, and is not repeated on every pass. */
    boolean takeCommitTurn(TableState table, String taskType, Instant now) {
        TaskControl control = table.upkeep().control(taskType);
        if (Folds.isFold(taskType)) {
            return takeFoldTurn(table.upkeep().appends(), control, now);
        }
        if (commits.filter(trigger -> trigger.isDue(table.upkeep().appends(), control, now))
                        .isEmpty()
                || (control.equals(controlSeen) && askedAt.plus(RECHECK).isAfter(now))) {
            return false;
        }
        controlSeen = control;
        askedAt = now;
        return true;
    }

    /** Counts from its own last turn, which is not committed, so that the log of an idle stream stays still. */
    private boolean takeFoldTurn(long appends, TaskControl control, Instant now) {
        RunMark last = foldTurn.at().isAfter(control.lastRequest().at()) ? foldTurn : control.lastRequest();
        TaskControl counted = control.requested(last).completed(last);
        if (commits.filter(trigger -> trigger.isDue(appends, counted, now)).isEmpty()) {
            return false;
        }
        foldTurn = new RunMark(appends, now);
        return true;
    }

    /**
     * True after a triggered task ends, and now and then until {@link #dropped()}. On a table that goes idle, no later
     * run would drop what the task emptied.
     */
    boolean takeDropTurn(LogState state, TableState table, String taskType, Instant now) {
        if (counted && state.version() != versionSeen) {
            versionSeen = state.version();
            state.tasks().values().stream()
                    .filter(task ->
                            task.taskType().equals(taskType) && task.table().equals(TableRef.of(table)))
                    .filter(task -> Folds.isFold(taskType)
                            || task.origin().triggeredBy().equals(Run.Trigger.COMMIT_TRIGGER.name()))
                    .flatMap(task -> task.finishedAt().stream())
                    .max(Comparator.naturalOrder())
                    .filter(lastEndSeen::isBefore)
                    .ifPresent(end -> {
                        lastEndSeen = end;
                        dropDueAt = now;
                    });
        }
        if (dropDueAt.isAfter(now)) {
            return false;
        }
        dropDueAt = now.plus(RECHECK);
        return true;
    }

    /** For the thread that took the turn, before the next is asked for. */
    void dropped() {
        dropDueAt = Instant.MAX;
    }

    /**
     * True once for each change, when no subtask of this table and type is waiting for a slot. Its own work is followed up
     * at once, and other changes after a pause that grows with the table.
     */
    boolean takeContinuousTurn(LogState state, TableState table, String taskType, Instant now) {
        if (!continuous) {
            return false;
        }
        List<SubtaskStatus> unfinished = state.unfinishedTasks().stream()
                .filter(task -> task.taskType().equals(taskType) && task.table().equals(TableRef.of(table)))
                // A task with a request's own settings may wait for reasons that do not hold for the table.
                .filter(task -> task.origin().overrides().isEmpty())
                .flatMap(task -> task.unfinished().stream()
                        .map(index -> task.subtasks().get(index).status()))
                .toList();
        RunMark request = table.upkeep().control(taskType).lastRequest();
        boolean mayLook = !request.equals(requestSeen)
                || !seenAt.plus(PAUSE_PER_SEGMENT.multipliedBy(table.segments().size()))
                        .isAfter(now);
        boolean changed = unfinished.size() != unfinishedSeen
                || (mayLook
                        && (table.segments() != segmentsSeen
                                || seenAt.plus(RECHECK).isBefore(now)));
        if (!changed || unfinished.stream().anyMatch(status -> status.dispatch() == null)) {
            return false;
        }
        segmentsSeen = table.segments();
        unfinishedSeen = unfinished.size();
        requestSeen = request;
        seenAt = now;
        return true;
    }
}
