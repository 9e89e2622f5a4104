package io.winnow.example.sort;

import io.winnow.spi.data.Marks;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.List;

/** The task's settings for one table. */
record SortSettings(String column, Order order, long maxRows) {
    enum Order {
        ASCENDING,
        DESCENDING
    }

    /** The key in a segment's metadata that says how it is sorted. Its prefix keeps a merge from passing it on. */
    static final String MARK = Marks.LAYOUT + SortSegmentsTask.TYPE;

    static final Setting<String> COLUMN =
            Setting.text("sortColumn", "The single-valued column to sort by. It must be set.");
    static final Setting<Order> ORDER = Setting.choice("sortOrder", Order.class, "Nulls come last in either order.")
            .withDefault("ASCENDING");
    static final Setting<Long> MAX_ROWS = Setting.number(
                    "maxRowsToSort",
                    1,
                    1_000_000_000,
                    "A segment with more valid rows is left alone, because they are sorted on the minion's heap.")
            .withDefault("1000000");
    static final List<Setting<?>> DECLARED =
            List.of(COLUMN, ORDER, MAX_ROWS, Choosing.MAX_SUBTASKS, Choosing.SEARCH_ORDER);

    static SortSettings from(TaskSettings settings) {
        return new SortSettings(settings.get(COLUMN), settings.get(ORDER), settings.get(MAX_ROWS));
    }

    /** It changes with the settings, so that a new order sorts every segment again. */
    String mark() {
        return column + " " + order;
    }
}
