package io.winnow.tasks.upsertmerge;

import io.winnow.spi.plan.Choosing;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.time.Duration;
import java.util.List;

/**
 * The task's settings for one table.
 *
 * @param maxOutputBytes {@link SharedSettings#UNLIMITED} if not set
 * @param full whether any group is merged that lowers the number of segments or of invalid rows
 */
record MergeSettings(
        Duration buffer,
        long maxOutputRows,
        long maxInputRows,
        long minSegments,
        long maxSegments,
        long maxOutputBytes,
        long groupsPerPartition,
        boolean full) {
    static final Setting<Duration> BUFFER = SharedSettings.BUFFER.withDefault("2d");
    static final Setting<Long> MAX_OUTPUT_ROWS = Setting.number(
                    "maxNumRecordsPerSegment",
                    1,
                    Long.MAX_VALUE,
                    "The most valid rows in a group, and the most rows in an output.")
            .withDefault("5000000");
    static final Setting<Long> MAX_INPUT_ROWS = Setting.number(
                    "maxNumRecordsPerTask", 1, Long.MAX_VALUE, "The most stored rows, valid or not, in a group.")
            .withDefault("50000000");
    static final Setting<Long> MIN_SEGMENTS = Setting.number(
                    "minNumSegmentsPerTask", 2, Long.MAX_VALUE, "The fewest segments in a group. At least 2.")
            .withDefault("2");
    static final Setting<Long> MAX_SEGMENTS = Setting.number(
                    "maxNumSegmentsPerTask", 2, Long.MAX_VALUE, "The most segments in a group.")
            .withDefault("10");
    static final Setting<Long> MAX_OUTPUT_BYTES =
            Setting.size("outputSegmentMaxSize", "The largest output file. There is no limit unless it is set.");
    static final Setting<Long> GROUPS_PER_PARTITION = Setting.number(
                    "maxNumGroupsPerPartition",
                    1,
                    Integer.MAX_VALUE,
                    "The most subtasks for one partition in one run. More catch up on a backlog sooner.")
            .withDefault("1");

    static final List<Setting<?>> DECLARED = List.of(
            BUFFER,
            MAX_OUTPUT_ROWS,
            MAX_INPUT_ROWS,
            MIN_SEGMENTS,
            MAX_SEGMENTS,
            MAX_OUTPUT_BYTES,
            SharedSettings.MAX_SUBTASKS,
            GROUPS_PER_PARTITION,
            Choosing.SEARCH_ORDER,
            Choosing.STRATEGY);

    /** A footer takes about this much, so a lower limit is most likely a size that lacks its unit. */
    private static final long SMALLEST_FILE_BYTES = 256;

    static MergeSettings from(TaskSettings settings) {
        boolean full = SharedSettings.isFull(settings);
        return new MergeSettings(
                settings.get(BUFFER),
                settings.get(MAX_OUTPUT_ROWS),
                settings.get(MAX_INPUT_ROWS),
                full ? 2 : settings.get(MIN_SEGMENTS),
                settings.get(MAX_SEGMENTS),
                settings.find(MAX_OUTPUT_BYTES).orElse(SharedSettings.UNLIMITED),
                settings.get(GROUPS_PER_PARTITION),
                full);
    }

    /** @throws InvalidSettingException if no group could ever meet these settings */
    void checkCanMerge() {
        checkRoomForSmallestGroup(MAX_SEGMENTS, maxSegments);
        // Every input has at least one valid row.
        checkRoomForSmallestGroup(MAX_OUTPUT_ROWS, maxOutputRows);
        checkRoomForSmallestGroup(MAX_INPUT_ROWS, maxInputRows);
        if (maxOutputBytes < SMALLEST_FILE_BYTES) {
            throw new InvalidSettingException(MAX_OUTPUT_BYTES.key() + " is " + maxOutputBytes
                    + " bytes, too small for a Parquet file: give a size with its unit, such as 200MB");
        }
    }

    private void checkRoomForSmallestGroup(Setting<Long> limit, long value) {
        if (value < minSegments) {
            throw new InvalidSettingException(limit.key() + " is " + value + " and " + MIN_SEGMENTS.key() + " is "
                    + minSegments + ", so nothing could be merged: set " + limit.key() + " to at least " + minSegments);
        }
    }
}
