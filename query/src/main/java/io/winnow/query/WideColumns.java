package io.winnow.query;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.execute.Sql;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the columns that must stay out of a sort, because DuckDB and its driver count rows where they should count bytes. */
public final class WideColumns {
    /** DuckDB's sort holds this many whole rows at once, however much it spills. */
    private static final long SORTED_ROWS = 122_880;
    /** The sort needs room for copies of those rows, and for its keys. */
    private static final long SHARE_OF_MEMORY = 4;
    /** The driver brings this many rows into the heap at once. */
    private static final long FETCHED_ROWS = 2_048;

    private static final long MAX_FETCHED_BYTES = 8L << 20;
    /** Longer values are added up apart, so that a few of them do not make their whole column wide. */
    private static final long SHORT_BYTES = 256;
    /** What any item of a list takes at most, beside its text or bytes. */
    private static final int ITEM_BYTES = 16;

    private WideColumns() {}

    private record Sizes(Column column, long largest, long total, long inLongValues) {
        /** The most bytes that so many of its values can have, whichever they are. */
        long mostIn(long rows) {
            return Math.min(Math.min(total, rows * largest), rows * SHORT_BYTES + inLongValues);
        }
    }

    /** As few of these columns as will leave the rest small enough, in the order given. It reads each of them once. */
    public static List<Column> among(List<Column> columns, SegmentView view, Budget budget, Engine.Watch watch)
            throws IOException {
        List<Column> varying = columns.stream().filter(WideColumns::varies).toList();
        if (varying.isEmpty()) {
            return List.of();
        }
        List<Sizes> narrowestFirst = measure(varying, view, budget, watch);
        narrowestFirst.sort(Comparator.comparingLong(sizes -> sizes.mostIn(SORTED_ROWS)));
        List<Column> wide = new ArrayList<>(varying);
        long sortRoom = budget.memoryBytes() / SHARE_OF_MEMORY;
        long fetchRoom = MAX_FETCHED_BYTES;
        for (Sizes sizes : narrowestFirst) {
            if (sizes.mostIn(SORTED_ROWS) <= sortRoom && sizes.mostIn(FETCHED_ROWS) <= fetchRoom) {
                sortRoom -= sizes.mostIn(SORTED_ROWS);
                fetchRoom -= sizes.mostIn(FETCHED_ROWS);
                wide.remove(sizes.column());
            }
        }
        return wide;
    }

    private static List<Sizes> measure(List<Column> columns, SegmentView view, Budget budget, Engine.Watch watch)
            throws IOException {
        String select = columns.stream()
                .map(column -> "max(%1$s), sum(%1$s), sum(CASE WHEN %1$s > %2$s THEN %1$s END)"
                        .formatted(bytesOf(column), SHORT_BYTES))
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + Sql.INPUT));
        try (Engine engine = Engine.open(budget, watch)) {
            view.define(engine);
            try (ResultRows result = engine.select(select)) {
                @Nullable Object[] row = requireNonNull(result.next());
                List<Sizes> sizes = new ArrayList<>();
                for (Column column : columns) {
                    int first = 3 * sizes.size();
                    sizes.add(new Sizes(column, orZero(row[first]), orZero(row[first + 1]), orZero(row[first + 2])));
                }
                return sizes;
            }
        }
    }

    private static boolean varies(Column column) {
        return column.multiValue() || hasLength(column.type());
    }

    private static boolean hasLength(DataType type) {
        return type == DataType.STRING || type == DataType.JSON || type == DataType.BYTES;
    }

    private static String bytesOf(Column column) {
        String value = Sql.quote(column.name());
        String length = column.type() == DataType.BYTES ? "octet_length" : "strlen";
        if (!column.multiValue()) {
            return length + "(" + value + ")";
        }
        String items = "len(" + value + ") * " + ITEM_BYTES;
        return hasLength(column.type())
                ? "(%s + coalesce(list_sum(list_transform(%s, lambda item: %s(item))), 0))"
                        .formatted(items, value, length)
                : items;
    }

    private static long orZero(@Nullable Object number) {
        return number == null ? 0 : ((Number) number).longValue();
    }
}
