package io.winnow.tasks.layout.fold;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import java.time.Duration;
import java.util.List;

/**
 * Folds what a stream's frequent commits leave into the segments that Pinot would have flushed. The controller gives it
 * to every table with a stream, and fills in the three limits from that stream's flush thresholds.
 */
public final class StreamFoldTask implements TaskPlugin {
    static final Setting<Boolean> ENABLED = Setting.flag(
                    "enabled", "If false, the table's small segments are not folded.")
            .withDefault("true");
    static final Setting<Long> MAX_ROWS = Setting.number(
            "maxNumRecordsPerSegment",
            1,
            Integer.MAX_VALUE,
            "A segment is final at this many valid rows. By default, the stream's flush threshold in rows, if it has one.");
    static final Setting<Long> MAX_BYTES = Setting.size(
            "desiredSegmentSize",
            "A segment is final at about this size. By default, the stream's flush threshold in bytes, if it has one.");
    static final Setting<Duration> MAX_TIME = Setting.period(
            "maxOpenPeriod",
            "A segment is final this long after its first rows were committed. By default, the stream's flush threshold in time.");
    static final Setting<Long> FAN_IN = Setting.number(
                    "numSegmentsPerFold",
                    2,
                    Span.MAX_INPUTS,
                    "Segments of like size are folded once there are this many. More means fewer rewrites and more live segments.")
            .withDefault("10");

    @Override
    public String taskType() {
        return "StreamFoldTask";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(ENABLED, MAX_ROWS, MAX_BYTES, MAX_TIME, FAN_IN, Choosing.MAX_SUBTASKS, Choosing.SEARCH_ORDER);
    }

    @Override
    public TaskGenerator generator() {
        return new FoldGenerator();
    }

    @Override
    public TaskExecutor executor() {
        return new FoldExecutor();
    }
}
