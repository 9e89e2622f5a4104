package io.winnow.tasks.layout.purge;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.List;

/** Rewrites segments without the rows that a condition or a purger picks. */
public final class PurgeTask implements TaskPlugin {
    static final String TYPE = "PurgeTask";

    @Override
    public String taskType() {
        return TYPE;
    }

    @Override
    public List<Setting<?>> settings() {
        return PurgeSettings.DECLARED;
    }

    @Override
    public void validate(TableInfo table, TaskSettings settings) {
        PurgeSettings.from(settings);
    }

    @Override
    public TaskGenerator generator() {
        return new PurgeGenerator();
    }

    @Override
    public TaskExecutor executor() {
        return new PurgeExecutor();
    }
}
