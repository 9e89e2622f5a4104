package io.winnow.tasks.mergerollup.plan;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TimeRange;
import io.winnow.tasks.mergerollup.settings.Level;
import java.util.List;

/**
 * A segment as one level sees it.
 *
 * @param span it has rows in the first and the last of these buckets, and may have some in the others
 */
record Piece(SegmentInfo segment, Span span, Stage stage) {
    /** How far the segment has come. One that has passed a higher level is no piece of this one. */
    enum Stage {
        /** A lower level has yet to take it. */
        BEHIND,
        PENDING,
        DONE;

        static Stage withLevelsToGo(int levels) {
            return levels == 0 ? DONE : levels == 1 ? PENDING : BEHIND;
        }
    }

    static Piece of(SegmentInfo segment, Level level, Stage stage) {
        TimeRange range = requireNonNull(segment.timeRange());
        return new Piece(
                segment,
                new Span(level.buckets().of(range.start()), level.buckets().of(range.end())),
                stage);
    }

    String name() {
        return segment.name();
    }

    boolean isPending() {
        return stage == Stage.PENDING;
    }

    boolean isInOneBucket() {
        return span.first() == span.last();
    }

    boolean isCut() {
        return segment.metadata().containsKey(Marks.CUT_BY);
    }

    static long rows(List<Piece> pieces) {
        return pieces.stream().mapToLong(piece -> piece.segment.rows()).sum();
    }
}
