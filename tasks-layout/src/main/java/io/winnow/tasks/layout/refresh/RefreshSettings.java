package io.winnow.tasks.layout.refresh;

import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.Granularity;
import io.winnow.spi.data.RowPredicate;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The task's settings, and the layout that they declare for a table. */
final class RefreshSettings {
    static final Setting<Codec> CODEC = Setting.of(
            "codec",
            "codec",
            "How pages are compressed: zstd, zstd:1 to zstd:19, snappy, gzip, lz4 or uncompressed.",
            Codec::parse);
    static final Setting<RowPredicate> FILTER =
            Setting.predicate("filter", "Only rows for which it is true are kept. Tombstones always are.");
    static final Setting<Granularity> GRANULARITY = Setting.of(
            "segmentGranularity",
            "time bucket",
            "No segment reaches across two of these, in UTC: HOUR, DAY, WEEK, MONTH, YEAR or a period such as PT6H.",
            Granularity::parse);
    static final Setting<RowOrder.Strategy> ORDER_STRATEGY = Setting.choice(
                    "order_strategy", RowOrder.Strategy.class, "How rows are ordered by the columns of order_by.")
            .withDefault("NONE");
    static final Setting<List<String>> ORDER_BY = Setting.columns(
            "order_by", "The columns to order rows by. ZORDER and HILBERT take 2 to " + Curve.MAX_COLUMNS + ".");
    static final Setting<List<String>> DIMENSIONS = Setting.columns(
            "partitionDimensions", "Each segment gets a range of these columns' values, compared from the left.");
    static final Setting<Long> TARGET_ROWS = Setting.number(
            "targetRowsPerSegment",
            1,
            1_000_000_000,
            "Segments are cut near this size, and at 1.5 times it at the latest. With segmentGranularity or"
                    + " partitionDimensions it defaults to 5000000.");
    static final Setting<Long> MAX_ROWS = Setting.number(
            "maxRowsPerSegment",
            1,
            1_000_000_000,
            "In place of targetRowsPerSegment: segments are cut evenly, to at most this size.");
    static final Setting<Boolean> RELEASE_CUTS = Setting.flag(
                    "releaseCuts",
                    "Rewrites the segments that an earlier layout cut, so that merging tasks take them again.")
            .withDefault("false");
    static final Setting<Long> MAX_TASK_ROWS = Setting.number(
                    "maxNumRecordsPerTask",
                    1,
                    Integer.MAX_VALUE,
                    "Segments are rewritten together, up to this many valid rows.")
            .withDefault("50000000");

    static final List<Setting<?>> DECLARED = List.of(
            CODEC,
            FILTER,
            GRANULARITY,
            ORDER_STRATEGY,
            ORDER_BY,
            DIMENSIONS,
            TARGET_ROWS,
            MAX_ROWS,
            RELEASE_CUTS,
            MAX_TASK_ROWS,
            Choosing.MAX_SUBTASKS,
            Choosing.SEARCH_ORDER,
            Choosing.STRATEGY);

    private static final long DEFAULT_TARGET_ROWS = 5_000_000;

    private RefreshSettings() {}

    /** @throws InvalidSettingException if the settings contradict each other or the table */
    static Layout layout(TableInfo table, TaskSettings settings) {
        Cutting cutting = cutting(table, settings);
        boolean releaseCuts = settings.get(RELEASE_CUTS);
        if (releaseCuts && cutting != null) {
            throw new InvalidSettingException(
                    "releaseCuts undoes what " + cutting.settingNames() + " asks for: set one or the other");
        }
        return new Layout(
                table,
                settings.find(CODEC).orElse(null),
                settings.find(FILTER)
                        .map(filter -> new RowFilter((RowPredicate.Sql) filter))
                        .orElse(null),
                order(table, settings),
                cutting,
                releaseCuts);
    }

    private static @Nullable RowOrder order(TableInfo table, TaskSettings settings) {
        RowOrder.Strategy strategy = settings.get(ORDER_STRATEGY);
        List<String> columns = sortable(table, settings, ORDER_BY);
        if ((strategy == RowOrder.Strategy.NONE) != columns.isEmpty()) {
            throw new InvalidSettingException(
                    "set order_by together with an order_strategy of order, zorder or hilbert, or set neither");
        }
        if (columns.isEmpty()) {
            return null;
        }
        RowOrder order = new RowOrder(strategy, columns);
        if (order.isCurve() && (columns.size() < 2 || columns.size() > Curve.MAX_COLUMNS)) {
            throw new InvalidSettingException(
                    "order_by has %d of the 2 to %d columns that a curve takes: change it, or set order_strategy to order"
                            .formatted(columns.size(), Curve.MAX_COLUMNS));
        }
        String sorted = table.sortedColumn();
        if (sorted != null && (order.isCurve() || !columns.get(0).equals(sorted))) {
            throw new InvalidSettingException(
                    "%s conflicts with tableIndexConfig.sortedColumn, by which every rewrite sorts: remove that, or set order_strategy to order and start order_by with %s"
                            .formatted(order, sorted));
        }
        return order;
    }

    private static @Nullable Cutting cutting(TableInfo table, TaskSettings settings) {
        Optional<Granularity> granularity = settings.find(GRANULARITY);
        if (granularity.isPresent() && table.timeColumn() == null) {
            throw new InvalidSettingException(
                    "segmentGranularity needs a time column: name one in segmentsConfig.timeColumnName");
        }
        List<String> dimensions = sortable(table, settings, DIMENSIONS);
        Optional<SegmentSize> target = settings.find(TARGET_ROWS).map(SegmentSize::near);
        Optional<SegmentSize> max = settings.find(MAX_ROWS).map(SegmentSize::atMost);
        if (target.isPresent() && max.isPresent()) {
            throw new InvalidSettingException("set targetRowsPerSegment or maxRowsPerSegment, not both");
        }
        Optional<SegmentSize> size = target.or(() -> max);
        return granularity.isEmpty() && dimensions.isEmpty() && size.isEmpty()
                ? null
                : new Cutting(granularity.orElse(null), dimensions, size.orElse(SegmentSize.near(DEFAULT_TARGET_ROWS)));
    }

    private static List<String> sortable(TableInfo table, TaskSettings settings, Setting<List<String>> setting) {
        List<String> names = settings.find(setting).orElse(List.of());
        List<String> choices = table.columns().stream()
                .filter(column -> !column.multiValue())
                .map(Column::name)
                .toList();
        for (String name : names) {
            if (!choices.contains(name)) {
                throw new InvalidSettingException("%s has \"%s\": expected single-valued columns, which are %s"
                        .formatted(setting.key(), name, String.join(", ", choices)));
            }
        }
        return names;
    }
}
