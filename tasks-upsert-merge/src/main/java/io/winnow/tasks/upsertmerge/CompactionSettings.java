package io.winnow.tasks.upsertmerge;

import io.winnow.spi.plan.Choosing;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/**
 * The settings of {@link UpsertCompactionTask} for one table. A segment must meet both thresholds.
 *
 * @param full whether one invalid row is enough, whatever the thresholds
 */
record CompactionSettings(Duration buffer, BigDecimal percent, long count, ValidDocIdsType type, boolean full) {
    /** Pinot's names. Servers make a snapshot of what they hold when asked, so the two sources give the same rows. */
    enum ValidDocIdsType {
        SNAPSHOT,
        SNAPSHOT_WITH_DELETE,
        IN_MEMORY,
        IN_MEMORY_WITH_DELETE;

        boolean needsSnapshots() {
            return this == SNAPSHOT || this == SNAPSHOT_WITH_DELETE;
        }

        boolean removesTombstones() {
            return this == SNAPSHOT_WITH_DELETE || this == IN_MEMORY_WITH_DELETE;
        }
    }

    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    static final Setting<Duration> BUFFER = SharedSettings.BUFFER.withDefault("7d");
    static final Setting<BigDecimal> PERCENT = Setting.of(
            "invalidRecordsThresholdPercent",
            "number",
            "The least share of invalid rows, from 0 to 100; 0 if not set. Set this threshold, the other or both.",
            CompactionSettings::parsePercent);
    static final Setting<Long> COUNT =
            Setting.number("invalidRecordsThresholdCount", 1, Long.MAX_VALUE, "The fewest invalid rows; 1 if not set.");
    static final Setting<ValidDocIdsType> VALID_DOC_IDS_TYPE = Setting.choice(
                    "validDocIdsType",
                    ValidDocIdsType.class,
                    "The _WITH_DELETE types count tombstones as invalid, and remove them.")
            .withDefault("SNAPSHOT");

    static final List<Setting<?>> DECLARED = List.of(
            BUFFER,
            PERCENT,
            COUNT,
            VALID_DOC_IDS_TYPE,
            SharedSettings.MAX_SUBTASKS,
            Choosing.SEARCH_ORDER,
            Choosing.STRATEGY);

    static CompactionSettings from(TaskSettings settings) {
        return new CompactionSettings(
                settings.get(BUFFER),
                settings.find(PERCENT).orElse(BigDecimal.ZERO),
                settings.find(COUNT).orElse(1L),
                settings.get(VALID_DOC_IDS_TYPE),
                SharedSettings.isFull(settings));
    }

    /** In exact arithmetic, so that a segment right at the threshold meets it. */
    boolean meetsPercent(CountedSegment segment) {
        BigDecimal needed = percent.multiply(BigDecimal.valueOf(segment.info().rows()));
        return HUNDRED.multiply(BigDecimal.valueOf(segment.invalidRows())).compareTo(needed) >= 0;
    }

    private static BigDecimal parsePercent(String text) {
        if (!text.matches("\\d{1,3}(\\.\\d{1,20})?") || new BigDecimal(text).compareTo(HUNDRED) > 0) {
            throw new IllegalArgumentException("expected a number from 0 to 100, such as 30 or 2.5");
        }
        return new BigDecimal(text);
    }
}
