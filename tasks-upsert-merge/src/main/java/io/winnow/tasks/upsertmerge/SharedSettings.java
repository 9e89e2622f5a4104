package io.winnow.tasks.upsertmerge;

import io.winnow.spi.data.TableInfo;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.time.Duration;

/** What both upsert tasks read alike. */
final class SharedSettings {
    static final long UNLIMITED = Long.MAX_VALUE;

    /** Each task gives it a default of its own. */
    static final Setting<Duration> BUFFER = Setting.period(
            "bufferTimePeriod",
            "How old a segment must be, counted from its end time or its commit, whichever is earlier.");

    static final Setting<Long> MAX_SUBTASKS = Choosing.MAX_SUBTASKS.withDefault("0");

    private SharedSettings() {}

    static boolean isFull(TaskSettings settings) {
        return settings.get(Choosing.STRATEGY) == Choosing.Strategy.FULL;
    }

    static void requireUpsert(String taskType, TableInfo table) {
        if (!table.isUpsert()) {
            throw new InvalidSettingException(taskType + " needs an upsert table: give " + table.name()
                    + " an upsertConfig and its schema primaryKeyColumns, or remove the task");
        }
    }

    static void requireSnapshots(String taskType, TableInfo table) {
        if (table.snapshotsDeclined()) {
            throw new InvalidSettingException(
                    taskType + " needs validDocIds snapshots: remove \"enableSnapshot\": false"
                            + " or \"snapshot\": \"DISABLE\" from the upsertConfig of " + table.name());
        }
    }
}
