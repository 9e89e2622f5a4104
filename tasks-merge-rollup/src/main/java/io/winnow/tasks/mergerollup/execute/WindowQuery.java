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
 * The SELECT of a window's rows after a level, bucket by bucket. It has the table's columns, then {@link #BUCKET},
 * {@link #ROWS} and, in a row that is not a group's, its source. A rounded time is in epoch seconds. Values that are not
 * compared may be on the {@link Shelf}.
 *
 * <p>If some metrics are folded, each group's row comes after one row for each of its members, in the order of their
 * times. Those have 0 for {@link #ROWS}, and only their folded metrics mean anything. So a group of any size streams.
 */
record WindowQuery(TableInfo table, Level level, Window window) {
    static final String BUCKET = "bucket";
    static final String ROWS = "stands_for";
    private static final String PART = "winnow$part";

    /** The condition on a row of {@link Sql#INPUT}. It is null for a row with no time. */
    private String inWindow() {
        Buckets buckets = level.buckets();
        return "%s BETWEEN %s AND %s"
                .formatted(buckets.bucketSql(), buckets.of(window.from()), buckets.of(window.to()) - 1);
    }

    boolean isRounded(Column column) {
        return level.rounds() && column.name().equals(table.timeColumn());
    }

    String select() {
        String members = "(SELECT %s, %s AS %s, %s AS millis, %s AS exact, %s AS source FROM %s WHERE %s)"
                .formatted(
                        list(table.columns(), column -> prepared(column) + " AS " + alias(column)),
                        level.buckets().bucketSql(),
                        BUCKET,
                        Sql.TIME,
                        Sql.quote(requireNonNull(table.timeColumn())),
                        Sql.SOURCE,
                        Sql.INPUT,
                        inWindow());
        String results = list(table.columns(), this::restored) + ", " + BUCKET;
        if (level.mergeType() == MergeType.CONCAT) {
            // Once times are rounded, only the rows' order tells a later level which was the first and the last.
            return "SELECT %s, 1::BIGINT AS %s, source FROM %s ORDER BY %s, %s"
                    .formatted(results, ROWS, members, BUCKET, level.rounds() ? "millis, exact, source" : "source");
        }
        String keys = BUCKET + ", " + list(keyColumns(), WindowQuery::alias);
        String groups = "SELECT %s, count(*) AS %s FROM %s GROUP BY %s".formatted(keys + inSql(), ROWS, members, keys);
        List<Column> folded = table.columns().stream()
                .filter(column -> aggregate(column) instanceof Aggregate.Folded)
                .toList();
        if (folded.isEmpty()) {
            return "SELECT %s, %s, NULL::BIGINT FROM (%s) ORDER BY %s".formatted(results, ROWS, groups, keys);
        }
        return """
                SELECT %1$s, %2$s, source
                FROM (%3$s UNION ALL BY NAME SELECT %4$s, %5$s, 0::BIGINT AS %2$s, millis, exact, source FROM %6$s)
                ORDER BY %4$s, %2$s, millis, exact, source""".formatted(results, ROWS, groups, keys, list(folded, WindowQuery::alias), members);
    }

    /** The rows outside the window, in parts. It has the table's columns, then the part, {@link #ROWS} and the source. */
    String selectOthers() {
        return """
                SELECT %1$s, CASE WHEN %2$s >= %3$s THEN %3$s ELSE %2$s END AS %4$s, 1::BIGINT, %5$s FROM %6$s
                WHERE (%7$s) IS NOT TRUE ORDER BY %4$s, %5$s""".formatted(
                        list(table.columns(), column -> Shelf.lightened(column, table)),
                        level.buckets().bucketSql(),
                        level.buckets().of(window.youngFrom()),
                        PART,
                        Sql.SOURCE,
                        Sql.INPUT,
                        inWindow());
    }

    /** Time comes first, so that the outputs of a large bucket divide it by time. */
    private List<Column> keyColumns() {
        return table.columns().stream()
                .filter(column -> aggregate(column) == null)
                .sorted(Comparator.comparing(column -> !column.name().equals(table.timeColumn())))
                .toList();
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
        if (level.erased().contains(column.name())) {
            return "NULL::BOOLEAN";
        }
        if (isRounded(column)) {
            return level.buckets().roundedSql();
        }
        if (level.mergeType() == MergeType.CONCAT || aggregate(column) != null) {
            return Shelf.lightened(column, table);
        }
        return Sql.quote(column.name()) + (isComparedAsText(column) ? "::VARCHAR" : "");
    }

    private String restored(Column column) {
        return alias(column)
                + (isComparedAsText(column) ? "::" + column.type() + (column.multiValue() ? "[]" : "") : "");
    }

    /** DuckDB takes -0.0 for 0.0 in a key. A float's text tells them apart, and reads back exactly. */
    private boolean isComparedAsText(Column column) {
        return (column.type() == DataType.FLOAT || column.type() == DataType.DOUBLE)
                && level.mergeType() != MergeType.CONCAT
                && aggregate(column) == null
                && !isRounded(column)
                && !level.erased().contains(column.name());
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
