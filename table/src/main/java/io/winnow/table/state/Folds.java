package io.winnow.table.state;

import io.winnow.spi.data.Marks;
import io.winnow.table.config.TableConfig;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * What the log knows of the task that folds a stream's small segments. It runs about once a minute for as long as the
 * stream flows, so what it leaves behind is kept for minutes and not for days.
 */
public final class Folds {
    public static final String TASK_TYPE = "StreamFoldTask";
    /** Long enough for a reader that took its files from a listing, and so holds no pin. */
    public static final Duration GRACE = Duration.ofMinutes(10);

    /** The marks of a segment that no fold takes. */
    private static final List<String> SETTLED = List.of(Marks.CUT_BY, Marks.LEVEL);

    private Folds() {}

    public static boolean isFold(String taskType) {
        return taskType.equals(TASK_TYPE);
    }

    /** A segment that an append has just made. On a table with a stream, it is to be folded. */
    public static Segment appended(Segment segment, TableConfig config, Instant at) {
        return config.ingestion().stream() == null ? segment : opened(segment, Long.toString(at.toEpochMilli()));
    }

    /**
     * The outputs of a rewrite within one table. One that takes the place of a single open segment is as small, so it
     * stays open, or a task that visits each new segment would leave one for each commit. No other output does: a fold
     * would undo a split, and the task that made it would split again.
     */
    public static List<Segment> rewritten(List<Segment> inputs, List<Segment> outputs) {
        if (inputs.size() != 1 || outputs.size() != 1) {
            return outputs;
        }
        String since = inputs.get(0).metadata().get(Marks.OPEN_SINCE);
        Segment output = outputs.get(0);
        return since == null || SETTLED.stream().anyMatch(output.metadata()::containsKey)
                ? outputs
                : List.of(opened(output, since));
    }

    private static Segment opened(Segment segment, String since) {
        return segment.withMetadata(Persistent.map(segment.metadata()).plus(Marks.OPEN_SINCE, since));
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
