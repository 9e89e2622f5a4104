package io.winnow.tasks.layout.refresh;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.List;

/** Brings segments in line with the table's schema, its sorted column and the layout that this task's settings declare. */
public final class RefreshSegmentTask implements TaskPlugin {
    static final String TYPE = "RefreshSegmentTask";

    @Override
    public String taskType() {
        return TYPE;
    }

    @Override
    public List<Setting<?>> settings() {
        return RefreshSettings.DECLARED;
    }

    @Override
    public void validate(TableInfo table, TaskSettings settings) {
        RefreshSettings.layout(table, settings);
    }

    @Override
    public TaskGenerator generator() {
        return new RefreshGenerator();
    }

    @Override
    public TaskExecutor executor() {
        return new RefreshExecutor();
    }
}
