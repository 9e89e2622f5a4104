package io.winnow.tasks.mergerollup;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.tasks.mergerollup.execute.RollupExecutor;
import io.winnow.tasks.mergerollup.plan.Plans;
import io.winnow.tasks.mergerollup.settings.RollupSettings;
import java.util.List;

/** Merges a table's segments by time bucket, in levels, and may round, roll up or deduplicate their rows. */
public final class MergeRollupTask implements TaskPlugin {
    @Override
    public String taskType() {
        return "MergeRollupTask";
    }

    @Override
    public List<Setting<?>> settings() {
        return RollupSettings.DECLARED;
    }

    @Override
    public void validate(TableInfo table, TaskSettings settings) {
        RollupSettings.levels(table, settings);
    }

    @Override
    public List<String> warnings(TableInfo table, TaskSettings settings) {
        return RollupSettings.warnings(table, settings);
    }

    @Override
    public TaskGenerator generator() {
        return Plans::rollup;
    }

    @Override
    public TaskExecutor executor() {
        return new RollupExecutor();
    }
}
