package io.winnow.tasks.upsertmerge;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.List;

/** Copies the valid rows of neighbouring segments into one, and drops the emptied segments on a later run. */
public final class UpsertCompactMergeTask implements TaskPlugin {
    static final String TYPE = "UpsertCompactMergeTask";

    @Override
    public String taskType() {
        return TYPE;
    }

    @Override
    public List<Setting<?>> settings() {
        return MergeSettings.DECLARED;
    }

    @Override
    public void validate(TableInfo table, TaskSettings settings) {
        SharedSettings.requireUpsert(TYPE, table);
        SharedSettings.requireSnapshots(TYPE, table);
        MergeSettings.from(settings).checkCanMerge();
    }

    @Override
    public TaskGenerator generator() {
        return new MergeGenerator();
    }

    @Override
    public TaskExecutor executor() {
        return new MergeExecutor();
    }
}
