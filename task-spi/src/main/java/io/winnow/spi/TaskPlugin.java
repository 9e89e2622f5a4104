package io.winnow.spi;

import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.List;

/**
 * One task type. Controllers and minions find implementations with {@link java.util.ServiceLoader}, and share each
 * instance between threads.
 */
public interface TaskPlugin {
    /** The key under {@code task.taskTypeConfigsMap}: letters and digits only. */
    String taskType();

    /** The settings that this type reads, apart from the ones that the framework reads for every type. */
    List<Setting<?>> settings();

    /**
     * Called when a table that names this type is created or changed.
     *
     * @throws InvalidSettingException to refuse the table with a 400 that carries the message
     */
    default void validate(TableInfo table, TaskSettings settings) {}

    /** A sentence for each valid setting that has no effect. The answer to a table write carries them. */
    default List<String> warnings(TableInfo table, TaskSettings settings) {
        return List.of();
    }

    TaskGenerator generator();

    TaskExecutor executor();
}
