package io.winnow.tasks.mergerollup.settings;

import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TableType;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The settings of RealtimeToOfflineSegmentsTask. */
public final class OfflineSettings {
    private static final LevelKeys KEYS = new LevelKeys("", "1d", "2d");
    private static final Setting<MergeType> COLLECTOR_TYPE =
            Setting.choice("collectorType", MergeType.class, "The older name of mergeType, which wins over it.");

    public static final List<Setting<?>> DECLARED = Stream.concat(
                    KEYS.declared().stream(),
                    Stream.of(COLLECTOR_TYPE, MetricKeys.TYPE, Choosing.MAX_SUBTASKS, Choosing.SEARCH_ORDER))
            .toList();

    private OfflineSettings() {}

    public static Level level(TableInfo table, TaskSettings settings) {
        if (table.type() != TableType.REALTIME) {
            throw new InvalidSettingException("set this task on the REALTIME table, which the rows leave");
        }
        MergeType mergeType = settings.find(KEYS.mergeType)
                .or(() -> settings.find(COLLECTOR_TYPE))
                .orElse(MergeType.CONCAT);
        return KEYS.level(table, settings, "", mergeType, Set.of(), Long.MAX_VALUE);
    }

    public static List<String> warnings(TableInfo table, TaskSettings settings) {
        return MetricKeys.unused(settings, List.of(level(table, settings)));
    }
}
