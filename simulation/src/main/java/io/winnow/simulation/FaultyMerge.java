package io.winnow.simulation;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import java.io.IOException;
import java.util.List;

/** The upsert merge, whose executor now and then loses a row or ignores the bitmaps. */
record FaultyMerge(TaskPlugin sound, World world) implements TaskPlugin {
    static TaskPlugin around(TaskPlugin plugin, World world) {
        return plugin.taskType().equals(Scenario.MERGE) ? new FaultyMerge(plugin, world) : plugin;
    }

    @Override
    public String taskType() {
        return sound.taskType();
    }

    @Override
    public List<Setting<?>> settings() {
        return sound.settings();
    }

    @Override
    public TaskGenerator generator() {
        return sound.generator();
    }

    @Override
    public TaskExecutor executor() {
        return context -> world.faultRate > 0 && world.dice.chance(0.2)
                ? misbehave(context, world.dice.chance(0.5))
                : sound.executor().execute(context);
    }

    private TaskResult misbehave(TaskContext context, boolean losesRow) throws IOException {
        world.fault("faulty executor", losesRow ? "loses a row" : "ignores the bitmaps");
        try (RowReader rows = losesRow ? context.readValidRows() : context.readAllRows();
                RowWriter writer = context.writeRows(OutputLimits.NONE)) {
            if (losesRow) {
                rows.next();
            }
            for (Row row = rows.next(); row != null; row = rows.next()) {
                writer.write(row);
            }
            return new TaskResult("faulty", writer.finish());
        }
    }
}
