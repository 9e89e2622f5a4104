package io.winnow.example.sort;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.List;

/** Rewrites each segment in the order of one column, so that it compresses better and readers can skip pages. */
public final class SortSegmentsTask implements TaskPlugin {
    static final String TYPE = "SortSegmentsTask";

    @Override
    public String taskType() {
        return TYPE;
    }

    @Override
    public List<Setting<?>> settings() {
        return SortSettings.DECLARED;
    }

    @Override
    public void validate(TableInfo table, TaskSettings settings) {
        String name = SortSettings.from(settings).column();
        List<String> sortable = table.columns().stream()
                .filter(column -> !column.multiValue() && column.type() != DataType.JSON)
                .map(Column::name)
                .toList();
        if (!sortable.contains(name)) {
            throw new InvalidSettingException(
                    SortSettings.COLUMN.key() + " is \"" + name + "\": expected one of " + sortable);
        }
    }

    @Override
    public TaskGenerator generator() {
        return new SortGenerator();
    }

    @Override
    public TaskExecutor executor() {
        return new SortExecutor();
    }
}
