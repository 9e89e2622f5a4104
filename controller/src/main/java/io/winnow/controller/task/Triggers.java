package io.winnow.controller.task;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.winnow.controller.ControllerSettings;
import io.winnow.controller.cron.Schedule;
import io.winnow.controller.policy.CommitTrigger;
import io.winnow.controller.policy.CommonSettings;
import io.winnow.controller.policy.FoldSettings;
import io.winnow.controller.policy.Periods;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.config.TableConfig;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What makes generators run by themselves, in words.
 *
 * @param period of the controller's own runs; null if off
 */
public record Triggers(
        boolean enabled, boolean cronEnabled, @Nullable Duration period, Clock clock) {
    private static final int FIRINGS_SHOWN = 3;
    private static final Duration LONGEST_FIRST_WAIT = Duration.ofMinutes(2);

    /**
     * @param trigger the setting that causes it
     * @param schedule the cron expression, for a schedule
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Described(
            String taskType,
            String trigger,
            @Nullable String schedule,
            String inWords,
            @Nullable String timeZone,
            @Nullable List<Instant> nextFirings) {
        static Described plain(String taskType, String trigger, String inWords) {
            return new Described(taskType, trigger, null, inWords, null, null);
        }
    }

    /** A leader that restarts more often than a long period would otherwise never run it. */
    Optional<Instant> firstPeriodicRun(Instant now) {
        return Optional.ofNullable(period).map(every -> now.plus(Collections.min(List.of(every, LONGEST_FIRST_WAIT))));
    }

    public List<Described> describe(TableConfig config) {
        return tasksOf(config)
                .flatMap(task -> describe(task.getKey(), task.getValue()).stream())
                .toList();
    }

    public List<Described> describe(String taskType, Map<String, String> given) {
        TaskSettings settings = CommonSettings.parse(given);
        List<Described> described = new ArrayList<>();
        settings.find(CommonSettings.SCHEDULE)
                .ifPresent(schedule -> described.add(new Described(
                        taskType,
                        CommonSettings.SCHEDULE.key(),
                        schedule.expression(),
                        schedule.inWords(),
                        clock.getZone().getId(),
                        cronEnabled ? schedule.next(clock.instant(), clock.getZone(), FIRINGS_SHOWN) : List.of())));
        if (period != null) {
            described.add(Described.plain(
                    taskType, ControllerSettings.TASK_PERIOD.key(), "every " + Periods.inWords(period)));
        }
        CommitTrigger.of(settings)
                .ifPresent(trigger -> described.add(Described.plain(
                        taskType,
                        CommonSettings.TRIGGER_STRATEGY.key(),
                        trigger.inWords()
                                + (settings.get(CommonSettings.EXECUTION_MODE) == CommonSettings.ExecutionMode.INLINE
                                        ? ", checked at each append"
                                        : ""))));
        if (settings.get(CommonSettings.CONTINUOUS)) {
            described.add(Described.plain(
                    taskType,
                    CommonSettings.CONTINUOUS.key(),
                    "whenever the table has changed and none of its subtasks waits"));
        }
        return described;
    }

    /** Why a task type of this table will not run as its owner may expect. */
    public List<String> warnings(TableConfig config) {
        return tasksOf(config)
                .flatMap(task -> warning(task.getKey(), task.getValue()).stream())
                .toList();
    }

    private static Stream<Map.Entry<String, Map<String, String>>> tasksOf(TableConfig config) {
        return FoldSettings.addedTo(config.tasks(), config).entrySet().stream()
                .filter(task -> !FoldSettings.isTurnedOff(task.getKey(), task.getValue()));
    }

    public Optional<String> warning(String taskType, Map<String, String> given) {
        Optional<Schedule> schedule = CommonSettings.parse(given).find(CommonSettings.SCHEDULE);
        if (describe(taskType, given).isEmpty()) {
            return Optional.of(taskType
                    + " has no schedule or other trigger, so it runs only on request, as by bin/winnow tasks run.");
        }
        if (!enabled) {
            return Optional.of(
                    taskType + " will not run in the background until controller.task.triggers.enabled is true.");
        }
        if (schedule.isPresent() && !cronEnabled) {
            return Optional.of(
                    "The schedule of " + taskType + " will not fire until controller.task.scheduler.enabled is true.");
        }
        return schedule.filter(
                        cron -> cron.next(clock.instant(), clock.getZone()).isEmpty())
                .map(cron -> "The schedule of " + taskType + " names no time in the future, so it will never fire.");
    }
}
