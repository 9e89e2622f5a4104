package io.winnow.table.state;

import io.winnow.spi.data.Marks;
import io.winnow.table.config.TableConfig;
import java.time.Duration;
import java.time.Instant;

/**
 * What the log knows of the task that folds a stream's small segments. It runs about once a minute for as long as the
 * stream flows, so what it leaves behind is kept for minutes and not for days.
 */
public final class Folds {
    public static final String TASK_TYPE = "StreamFoldTask";
    /** Long enough for a reader that took its files from a listing, and so holds no pin. */
    public static final Duration GRACE = Duration.ofMinutes(10);

    private Folds() {}

    public static boolean isFold(String taskType) {
        return taskType.equals(TASK_TYPE);
    }

    /** A segment that an append has just made. On a table with a stream, it is to be folded. */
    public static Segment appended(Segment segment, TableConfig config, Instant at) {
        return config.ingestion().stream() == null
                ? segment
                : segment.withMetadata(
                        Persistent.map(segment.metadata()).plus(Marks.OPEN_SINCE, Long.toString(at.toEpochMilli())));
    }

    public static boolean isOpen(Segment segment) {
        return segment.metadata().containsKey(Marks.OPEN_SINCE);
    }

    /** How long the file of a folded segment is kept. */
    public static long keepMs(TableConfig config) {
        Long own = config.deletedSegmentsRetentionMs();
        return own == null ? GRACE.toMillis() : Math.min(own, GRACE.toMillis());
    }
}
