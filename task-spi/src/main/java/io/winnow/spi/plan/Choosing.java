package io.winnow.spi.plan;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TimeRange;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.time.Instant;
import java.util.Comparator;
import java.util.function.Function;

/** Settings that rewriting tasks share. A task that lists one among its own settings must honour it. */
public final class Choosing {
    /** Which work is planned first. */
    public enum SearchOrder {
        OLDEST_FIRST,
        NEWEST_FIRST
    }

    /** How much is worth a rewrite. */
    public enum Strategy {
        MINOR,
        FULL
    }

    public static final Setting<SearchOrder> SEARCH_ORDER = Setting.choice(
            "searchOrder",
            SearchOrder.class,
            "Plans work by its segments' end time, in place of the task's own order.");
    public static final Setting<Strategy> STRATEGY = Setting.choice(
                    "compact_strategy",
                    Strategy.class,
                    "MINOR keeps to the task's thresholds. FULL takes all that a rewrite would improve, however little.")
            .withDefault("MINOR");

    public static final Setting<Long> MAX_SUBTASKS = Setting.number(
                    "tableMaxNumTasks",
                    Integer.MIN_VALUE,
                    Integer.MAX_VALUE,
                    "The most subtasks in one run. With 0 or less, there is no limit.")
            .withDefault("1000");

    private Choosing() {}

    /** What {@link #MAX_SUBTASKS} allows. */
    public static long maxSubtasks(TaskSettings settings) {
        long limit = settings.get(MAX_SUBTASKS);
        return limit > 0 ? limit : Long.MAX_VALUE;
    }

    /** The end of a segment's time range, or the time of its commit if it has none. */
    public static Instant endTime(SegmentInfo segment) {
        TimeRange range = segment.timeRange();
        return range == null ? segment.committedAt() : range.end();
    }

    /** The order that {@link #SEARCH_ORDER} asks for, or the task's own if it is not set. */
    public static <T> Comparator<T> order(TaskSettings settings, Function<T, Instant> time, Comparator<T> own) {
        Comparator<T> oldestFirst = Comparator.comparing(time);
        return settings.find(SEARCH_ORDER)
                .map(order ->
                        (order == SearchOrder.OLDEST_FIRST ? oldestFirst : oldestFirst.reversed()).thenComparing(own))
                .orElse(own);
    }
}
