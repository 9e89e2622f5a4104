package io.winnow.tasks.mergerollup.settings;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.TableInfo;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The settings of MergeRollupTask. */
public final class RollupSettings {
    private static final LevelKeys KEYS = new LevelKeys("<level>.", null, "0s");
    private static final Setting<List<String>> ERASE = Setting.columns(
            "<level>.eraseDimensionValues",
            "Dimensions that take their defaultNullValue, or null, before rows are compared.");
    private static final Setting<Long> MAX_BUCKETS = Setting.number(
                    "<level>." + LevelKeys.MAX_BUCKETS, 1, Integer.MAX_VALUE, "The most buckets that one run plans.")
            .withDefault("1");
    private static final Setting<String> MODE = Setting.of(
            "mode",
            "processAll, processFromWatermark",
            "Accepted from Pinot's configs. Both work as processAll: late rows are always taken in.",
            RollupSettings::mode);

    private static final List<Setting<?>> OF_A_LEVEL = Stream.concat(
                    KEYS.declared().stream(), Stream.of(ERASE, MAX_BUCKETS))
            .toList();

    public static final List<Setting<?>> DECLARED = Stream.concat(
                    OF_A_LEVEL.stream(),
                    Stream.of(MetricKeys.TYPE, MODE, Choosing.MAX_SUBTASKS, Choosing.SEARCH_ORDER, Choosing.STRATEGY))
            .toList();

    private RollupSettings() {}

    /** In the order in which a row passes through them. */
    public static List<Level> levels(TableInfo table, TaskSettings settings) {
        List<Level> levels = OF_A_LEVEL.stream()
                .flatMap(setting -> settings.given(setting).stream())
                .map(names -> names.get(0))
                .distinct()
                .map(name -> level(table, settings, name))
                .sorted(Comparator.comparing((Level level) -> level.buckets().period())
                        .thenComparing(Level::buffer)
                        .thenComparing(Level::name))
                .toList();
        if (levels.isEmpty()) {
            throw new InvalidSettingException("set at least one level, such as \"1day.bucketTimePeriod\": \"1d\"");
        }
        checkRoundingsNest(levels);
        checkNoDedupOfTotals(levels);
        return levels;
    }

    private static Level level(TableInfo table, TaskSettings settings, String name) {
        Level level = KEYS.level(
                table,
                settings,
                name,
                settings.find(KEYS.mergeType, name).orElse(MergeType.CONCAT),
                Set.copyOf(settings.find(ERASE, name).orElse(List.of())),
                settings.get(MAX_BUCKETS, name));
        level.erased().forEach(column -> checkErasable(column, table, ERASE.keyFor(name)));
        if (table.partitions() > 1) {
            table.partitionColumns().forEach(column -> checkUnchanged(column, table, level));
        }
        return level;
    }

    private static void checkErasable(String column, TableInfo table, String key) {
        if (table.column(column).isEmpty() || table.metrics().contains(column) || column.equals(table.timeColumn())) {
            throw new InvalidSettingException(
                    key + " names " + column + ", which is not a dimension of " + table.name());
        }
        if (table.notNull().contains(column) && !table.defaults().containsKey(column)) {
            throw new InvalidSettingException(
                    key + " names " + column + ", which is notNull. Give it a defaultNullValue");
        }
    }

    private static void checkUnchanged(String partitionColumn, TableInfo table, Level level) {
        Setting<?> culprit = null;
        if (level.erased().contains(partitionColumn)) {
            culprit = ERASE;
        } else if (level.rounds() && partitionColumn.equals(table.timeColumn())) {
            culprit = KEYS.round;
        } else if (level.aggregates().containsKey(partitionColumn)) {
            culprit = KEYS.mergeType;
        }
        if (culprit != null) {
            throw new InvalidSettingException(culprit.keyFor(level.name()) + " would change the partition column "
                    + partitionColumn + ", and leave rows in the wrong partition. Partition by another column");
        }
    }

    /** Day 31 rounds to 28 by weeks, and that to 0 by 30 days: a row would count in a period that it is not in. */
    private static void checkRoundingsNest(List<Level> levels) {
        Level coarsest = null;
        for (Level level : levels.stream().filter(Level::rounds).toList()) {
            long step = level.buckets().round().toSeconds();
            long before = coarsest == null ? 1 : coarsest.buckets().round().toSeconds();
            if (step % before == 0) {
                coarsest = level;
            } else if (before % step != 0) {
                throw new InvalidSettingException(
                        "%s must be a multiple of %s, or rows would count in the period before their own"
                                .formatted(
                                        KEYS.round.keyFor(level.name()),
                                        KEYS.round.keyFor(
                                                requireNonNull(coarsest).name())));
            }
        }
    }

    /** The totals of different rows may be equal, as those of two hours of a day, or of an hour and its late rows. */
    private static void checkNoDedupOfTotals(List<Level> levels) {
        Level rollup = null;
        for (Level level : levels) {
            if (level.mergeType() == MergeType.ROLLUP) {
                rollup = level;
            } else if (level.mergeType() == MergeType.DEDUP && rollup != null) {
                throw new InvalidSettingException(
                        "%s is dedup, and would take equal totals of level %s for duplicates. Use rollup, or put it first"
                                .formatted(KEYS.mergeType.keyFor(level.name()), rollup.name()));
            }
        }
    }

    private static String mode(String text) {
        if (!text.matches("(?i)processAll|processFromWatermark")) {
            throw new IllegalArgumentException("expected processAll or processFromWatermark");
        }
        return text;
    }

    public static List<String> warnings(TableInfo table, TaskSettings settings) {
        return MetricKeys.unused(settings, levels(table, settings));
    }
}
