package io.winnow.tasks.layout.rescale;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.List;

/**
 * Rewrites segments until each lies within one partition of the new count. While a plan has asked for that count, the
 * framework divides every output and append in this way, and it switches the table once no other segment is left.
 */
public final class RescaleTask implements TaskPlugin {
    private static final int MAX_PARTITIONS = 1_024;

    static final Setting<Long> PARTITIONS = Setting.number(
            "numPartitions", 1, MAX_PARTITIONS, "The number of partitions that the table should have. It must be set.");
    static final Setting<Long> MAX_ROWS = Setting.number(
                    "maxNumRecordsPerTask",
                    1,
                    Integer.MAX_VALUE,
                    "Neighbouring segments are divided together, up to this many valid rows.")
            .withDefault("5000000");

    @Override
    public String taskType() {
        return "RescaleTask";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(PARTITIONS, MAX_ROWS, Choosing.MAX_SUBTASKS, Choosing.SEARCH_ORDER);
    }

    @Override
    public void validate(TableInfo table, TaskSettings settings) {
        if (settings.get(PARTITIONS) != table.partitions()
                && table.partitionColumns().isEmpty()) {
            throw new InvalidSettingException(table.name() + " has no column to partition by: name one in"
                    + " tableIndexConfig.segmentPartitionConfig, with numPartitions 1");
        }
    }

    @Override
    public TaskGenerator generator() {
        return new RescaleGenerator();
    }

    @Override
    public TaskExecutor executor() {
        return new RescaleExecutor();
    }
}
