package io.winnow.iceberg;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import io.winnow.table.state.Publication;
import java.util.List;

/**
 * Gives publishing a name and settings among the task types. It needs a whole table at one version, and the deep store,
 * so the controller plans it with {@link PublishPlanner} and runs it with {@link Publisher}.
 */
public final class IcebergPublishTask implements TaskPlugin {
    @Override
    public String taskType() {
        return Publication.TASK_TYPE;
    }

    @Override
    public List<Setting<?>> settings() {
        return PublishSettings.DECLARED;
    }

    /** It rewrites no segment. */
    @Override
    public TaskGenerator generator() {
        return request -> new Plan(List.of(), List.of(), List.of());
    }

    @Override
    public TaskExecutor executor() {
        throw new IllegalStateException(taskType() + " runs on the controller");
    }
}
