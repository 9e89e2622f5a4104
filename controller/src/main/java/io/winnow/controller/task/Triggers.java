package io.winnow.controller.task;

import io.winnow.controller.cron.Schedule;
import io.winnow.table.config.TableConfig;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When generators run by themselves: a table's cron schedule, and the controller's period, each on its own.
 *
 * @param period null if off
 */
public record Triggers(boolean cronEnabled, @Nullable Duration period, Clock clock) {
    private static final int FIRINGS_SHOWN = 3;
    private static final Duration LONGEST_FIRST_WAIT = Duration.ofMinutes(2);

    public record Described(
            String taskType, String schedule, String inWords, String timeZone, List<Instant> nextFirings) {}

    /** A leader that restarts more often than a long period would otherwise never run it. */
    Optional<Instant> firstPeriodicRun(Instant now) {
        return Optional.ofNullable(period).map(every -> now.plus(Collections.min(List.of(every, LONGEST_FIRST_WAIT))));
    }

    public List<Described> describe(TableConfig config) {
        List<Described> described = new ArrayList<>();
        config.tasks()
                .forEach((taskType, given) -> schedule(given)
                        .ifPresent(schedule -> described.add(new Described(
                                taskType,
                                schedule.expression(),
                                schedule.inWords(),
                                clock.getZone().getId(),
                                cronEnabled
                                        ? schedule.next(clock.instant(), clock.getZone(), FIRINGS_SHOWN)
                                        : List.of()))));
        return described;
    }

    /** Why a task type of this table will not run as its owner may expect. */
    public List<String> warnings(TableConfig config) {
        List<String> warnings = new ArrayList<>();
        config.tasks().forEach((taskType, given) -> {
            Optional<Schedule> schedule = schedule(given);
            if (schedule.isEmpty() && period == null) {
                warnings.add(taskType + " has no schedule, so it runs only on POST /tasks/schedule.");
            } else if (schedule.isPresent() && !cronEnabled) {
                warnings.add("The schedule of " + taskType
                        + " will not fire until controller.task.scheduler.enabled is true.");
            } else if (schedule.isPresent()
                    && schedule.get().next(clock.instant(), clock.getZone()).isEmpty()) {
                warnings.add("The schedule of " + taskType + " names no time in the future, so it will never fire.");
            }
        });
        return warnings;
    }

    static Optional<Schedule> schedule(Map<String, String> given) {
        return CommonSettings.parse(given).find(CommonSettings.SCHEDULE);
    }
}
