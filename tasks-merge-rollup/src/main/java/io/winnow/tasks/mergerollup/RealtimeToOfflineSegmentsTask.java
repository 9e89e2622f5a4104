package io.winnow.tasks.mergerollup;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.tasks.mergerollup.execute.OfflineExecutor;
import io.winnow.tasks.mergerollup.plan.Plans;
import io.winnow.tasks.mergerollup.settings.OfflineSettings;
import java.util.List;

/** Moves the rows of old time buckets from a REALTIME table to the OFFLINE table of its name. */
public final class RealtimeToOfflineSegmentsTask implements TaskPlugin {
    @Override
    public String taskType() {
        return "RealtimeToOfflineSegmentsTask";
    }

    @Override
    public List<Setting<?>> settings() {
        return OfflineSettings.DECLARED;
    }

    @Override
    public void validate(TableInfo table, TaskSettings settings) {
        OfflineSettings.level(table, settings);
    }

    @Override
    public List<String> warnings(TableInfo table, TaskSettings settings) {
        return OfflineSettings.warnings(table, settings);
    }

    @Override
    public TaskGenerator generator() {
        return Plans::toOffline;
    }

    @Override
    public TaskExecutor executor() {
        return new OfflineExecutor();
    }
}
