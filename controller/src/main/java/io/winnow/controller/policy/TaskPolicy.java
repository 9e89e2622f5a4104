package io.winnow.controller.policy;

import io.winnow.controller.catalog.ClusterControls;
import io.winnow.controller.catalog.Tables;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.commit.RetryPolicy;
import io.winnow.table.config.FileSources;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * How one type's subtasks are run on one table, as things stand now. It follows edits, so that a waiting task needs no
 * new plan when its tag or priority is corrected.
 *
 * @param blocked why the type may neither generate nor run on this table
 */
public record TaskPolicy(
        String tag, int priority, Slots slots, Duration timeout, RetryPolicy retry, Optional<String> blocked) {
    /** @param typeRatio of all slots of the minions with the tag */
    public record Slots(int perTable, int perType, double typeRatio, int perMinion) {}

    public static TaskPolicy of(
            TableState table, String taskType, Map<String, String> overrides, ClusterControls controls) {
        Map<String, String> given = TaskConfigs.of(controls).overlay(table.config(), taskType, overrides);
        TaskSettings own = CommonSettings.parse(given);
        String tag = own.get(CommonSettings.MINION_TAG);
        TaskSettings cluster = ClusterSettings.parse(controls.configs(), taskType, tag);
        ToLongFunction<Setting<Long>> nearest =
                setting -> (given.containsKey(setting.key()) ? own : cluster).get(setting);
        return new TaskPolicy(
                tag,
                own.get(CommonSettings.PRIORITY).intValue(),
                new Slots(
                        tableSlots(table, taskType, own),
                        cluster.find(ClusterSettings.TYPE_SLOTS)
                                .map(Long::intValue)
                                .orElse(Integer.MAX_VALUE),
                        cluster.get(ClusterSettings.SLOT_RATIO),
                        cluster.get(ClusterSettings.PER_MINION).intValue()),
                Duration.ofMillis(nearest.applyAsLong(CommonSettings.TIMEOUT_MS)),
                new RetryPolicy(
                        (int) nearest.applyAsLong(CommonSettings.MAX_ATTEMPTS),
                        Duration.ofSeconds(own.get(CommonSettings.RETRYABLE_QUARANTINE)),
                        Duration.ofSeconds(own.get(CommonSettings.NON_RETRYABLE_QUARANTINE)),
                        own.get(CommonSettings.DEAD_LETTER_AFTER).intValue()),
                FoldSettings.isTurnedOff(taskType, given)
                        ? Optional.of(
                                "%s is turned off on %s by its setting enabled.".formatted(taskType, table.name()))
                        : blocked(table, taskType, controls));
    }

    public static TaskPolicy of(LogState state, TaskRecord task, ClusterControls controls) {
        TableState table = Tables.workedOn(state, task.table());
        // If the type has left the table's config, the task keeps the settings that it was planned with.
        boolean configured = TaskConfigs.of(controls).on(table.config()).containsKey(task.taskType());
        return of(table, task.taskType(), configured ? task.origin().overrides() : task.settings(), controls);
    }

    public TaskPolicy blockedBy(String why) {
        return new TaskPolicy(tag, priority, slots, timeout, retry, Optional.of(why));
    }

    /** The order of commits settles ties between rows, so an upsert table's files go one at a time. */
    private static int tableSlots(TableState table, String taskType, TaskSettings own) {
        return table.isUpsert() && taskType.equals(FileSources.TASK_TYPE)
                ? 1
                : own.find(CommonSettings.TABLE_SLOTS).map(Long::intValue).orElse(Integer.MAX_VALUE);
    }

    private static Optional<String> blocked(TableState table, String taskType, ClusterControls controls) {
        if (controls.stoppedTypes().contains(taskType)) {
            return Optional.of("%s is stopped. PUT /tasks/%1$s/resume resumes it.".formatted(taskType));
        }
        if (table.upkeep().control(taskType).suspended()) {
            return Optional.of("%s is suspended on %s. PUT /tables/%2$s/tasks/%1$s/resume resumes it."
                    .formatted(taskType, table.name()));
        }
        return Optional.ofNullable(controls.configs().get(ClusterSettings.EXCLUDE_TABLES.key()))
                .map(ClusterSettings.EXCLUDE_TABLES::parse)
                .filter(pattern -> TableFilter.matches(pattern, table.name()))
                .map(pattern -> "%s matches the cluster config %s."
                        .formatted(table.name(), ClusterSettings.EXCLUDE_TABLES.key()));
    }
}
