package io.winnow.tasks.upsertmerge;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.List;

/** Rewrites single segments without their invalid rows, and drops the emptied segments on a later run. */
public final class UpsertCompactionTask implements TaskPlugin {
    static final String TYPE = "UpsertCompactionTask";

    @Override
    public String taskType() {
        return TYPE;
    }

    @Override
    public List<Setting<?>> settings() {
        return CompactionSettings.DECLARED;
    }

    @Override
    public void validate(TableInfo table, TaskSettings settings) {
        SharedSettings.requireUpsert(TYPE, table);
        CompactionSettings parsed = CompactionSettings.from(settings);
        if (parsed.type().needsSnapshots()) {
            SharedSettings.requireSnapshots(TYPE, table);
        }
        if (parsed.type().removesTombstones() && table.deleteColumn() == null) {
            throw new InvalidSettingException("validDocIdsType is " + parsed.type() + ", and " + table.name()
                    + " has no tombstones: set upsertConfig.deleteRecordColumn, or choose a type without _WITH_DELETE");
        }
        if (!parsed.full()
                && settings.find(CompactionSettings.PERCENT).isEmpty()
                && settings.find(CompactionSettings.COUNT).isEmpty()) {
            throw new InvalidSettingException("set " + CompactionSettings.PERCENT.key() + ", such as 30, or "
                    + CompactionSettings.COUNT.key() + ". To rewrite for any invalid row, set "
                    + Choosing.STRATEGY.key() + " to full");
        }
    }

    @Override
    public TaskGenerator generator() {
        return new CompactionGenerator();
    }

    @Override
    public TaskExecutor executor() {
        return new CompactionExecutor();
    }
}
