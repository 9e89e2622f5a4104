package io.winnow.tasks.mergerollup.execute;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.Sql;
import io.winnow.tasks.mergerollup.aggregate.Aggregate;
import io.winnow.tasks.mergerollup.plan.Window;
import io.winnow.tasks.mergerollup.settings.Buckets;
import io.winnow.tasks.mergerollup.settings.Level;
import io.winnow.tasks.mergerollup.settings.MergeType;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The SELECTs of a window's rewrite. Each has the table's columns, then a bucket, the number of input rows that the row
 * stands for, and the source of one of those.
 *
 * @param wide columns that are too large to sort. They are selected as null, and attached from that source
 */
record WindowQuery(TableInfo table, Level level, Window window, List<Column> wide) {
    private static final String PART = "winnow$part";
    private static final String BY_TIME = "millis, exact, source";

    record Select(String sql, List<Column> attached) {}

    /** The columns that may be wide: all but the time, which every sort needs, and those that are erased or added up. */
    static List<Column> attachable(TableInfo table, Level level) {
        return table.columns().stream()
                .filter(column -> !column.name().equals(table.timeColumn()))
                .filter(column -> !level.erased().contains(column.name()))
                .filter(column -> !(level.aggregates().get(column.name()) instanceof Aggregate.InSql))
                .toList();
    }

    /** The condition on a row of {@link Sql#INPUT}. It is null for a row with no time. */
    private String inWindow() {
        Buckets buckets = level.buckets();
        return "%s BETWEEN %s AND %s"
                .formatted(buckets.bucketSql(), buckets.of(window.from()), buckets.of(window.to()) - 1);
    }

    boolean isRounded(Column column) {
        return level.rounds() && column.name().equals(table.timeColumn());
    }

    /** Whether the level combines no rows, so that {@link #rows} are its result. */
    boolean onlySorts() {
        return level.mergeType() == MergeType.CONCAT;
    }

    boolean canGroup() {
        return table.columns().stream().noneMatch(column -> aggregate(column) instanceof Aggregate.Folded);
    }

    /**
     * The window's rows, by bucket, with those of a group together. A rounded time is in epoch seconds, and what is erased
     * is null.
     */
    Select rows() {
        // Once times are rounded, only the rows' order tells a later level which was the first and the last.
        String order = onlySorts()
                ? "bucket, " + (level.rounds() ? BY_TIME : "source")
                : keys() + (canGroup() ? "" : ", " + BY_TIME);
        return new Select(
                "SELECT %s, bucket, 1::BIGINT, source AS %s FROM %s ORDER BY %s"
                        .formatted(results(), Sql.SOURCE, members(), order),
                wide);
    }

    /** As {@link #rows}, with each group made one row. Only if it {@link #canGroup}. */
    Select groups() {
        return new Select(
                """
                SELECT %1$s, bucket, stands_for, %5$s AS %6$s
                FROM (SELECT %2$s%3$s, count(*) AS stands_for, min(source) AS first_source FROM %4$s GROUP BY %2$s)
                ORDER BY %2$s""".formatted(
                        results(), keys(), inSql(), members(), wide.isEmpty() ? "NULL" : "first_source", Sql.SOURCE),
                wide);
    }

    /** One value: roughly the share of the window's rows that grouping would leave. */
    String shareOfGroups() {
        return "SELECT (approx_count_distinct(hash(%s)) / greatest(count(*), 1))::DOUBLE FROM %s"
                .formatted(keys(), members());
    }

    private String results() {
        return list(table.columns(), column -> isErased(column) || wide.contains(column) ? "NULL" : restored(column));
    }

    /** The rows outside the window, unchanged. All that are not due count as one bucket. */
    Select others() {
        String sql = """
                SELECT %1$s, CASE WHEN %2$s >= %3$s THEN %3$s ELSE %2$s END AS %4$s, 1::BIGINT, %5$s FROM %6$s
                WHERE (%7$s) IS NOT TRUE ORDER BY %4$s, %5$s""".formatted(
                        list(table.columns(), column -> wide.contains(column) ? "NULL" : Sql.quote(column.name())),
                        level.buckets().bucketSql(),
                        level.buckets().of(window.youngFrom()),
                        PART,
                        Sql.SOURCE,
                        Sql.INPUT,
                        inWindow());
        return new Select(sql, wide);
    }

    private String members() {
        return "(SELECT %s, %s AS bucket, %s AS millis, %s AS exact, %s AS source FROM %s WHERE %s)"
                .formatted(
                        list(table.columns(), column -> prepared(column) + " AS " + alias(column)),
                        level.buckets().bucketSql(),
                        Sql.TIME,
                        Sql.quote(requireNonNull(table.timeColumn())),
                        Sql.SOURCE,
                        Sql.INPUT,
                        inWindow());
    }

    /** Time comes first, so that the outputs of a large bucket divide it by time. */
    private String keys() {
        List<Column> compared = table.columns().stream()
                .filter(column -> aggregate(column) == null && !isErased(column))
                .sorted(Comparator.comparing(column -> !column.name().equals(table.timeColumn())))
                .toList();
        return "bucket, " + list(compared, WindowQuery::alias);
    }

    private String inSql() {
        StringBuilder select = new StringBuilder();
        for (Column column : table.columns()) {
            if (aggregate(column) instanceof Aggregate.InSql sql) {
                select.append(", %s AS %s".formatted(sql.expression().apply(alias(column)), alias(column)));
            }
        }
        return select.toString();
    }

    private String prepared(Column column) {
        if (isRounded(column)) {
            return level.buckets().roundedSql();
        }
        String value = Sql.quote(column.name());
        if (onlySorts() || aggregate(column) != null) {
            return value;
        }
        if (wide.contains(column)) {
            // Equal values have equal digests, and no others are known to. A list's text reads back exactly.
            return "sha256(" + value + (column.multiValue() ? "::VARCHAR)" : ")");
        }
        return value + (isComparedAsText(column) ? "::VARCHAR" : "");
    }

    private String restored(Column column) {
        return alias(column)
                + (isComparedAsText(column) ? "::" + column.type() + (column.multiValue() ? "[]" : "") : "");
    }

    /** DuckDB takes -0.0 for 0.0 in a key. A float's text tells them apart, and reads back exactly. */
    private boolean isComparedAsText(Column column) {
        return (column.type() == DataType.FLOAT || column.type() == DataType.DOUBLE)
                && !onlySorts()
                && aggregate(column) == null
                && !isRounded(column);
    }

    boolean isErased(Column column) {
        return level.erased().contains(column.name());
    }

    private @Nullable Aggregate aggregate(Column column) {
        return level.aggregates().get(column.name());
    }

    /** Columns go by their ids, so that no name of a user's can be taken for one of the query's own. */
    private static String alias(Column column) {
        return "c" + column.id();
    }

    private static String list(List<Column> columns, Function<Column, String> text) {
        return columns.stream().map(text).collect(Collectors.joining(", "));
    }
}
