package io.winnow.tasks.mergerollup.plan;

import io.winnow.tasks.mergerollup.settings.Level;
import io.winnow.tasks.mergerollup.settings.MergeType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The segments that must be read together to finish one bucket of one partition.
 *
 * @param pieces those that have passed the level, then the others, each in commit order
 * @param whole the buckets of which no segment that matters lies outside them
 */
record Gathering(Level level, List<Piece> pieces, Span whole) {
    /**
     * A segment that has passed the level may span buckets, if another task merged it or the period has changed. All
     * its buckets are then taken too, so that none of its rows falls back to a lower level.
     */
    static Gathering around(long bucket, List<Piece> partition, Level level, long firstYoung) {
        List<Piece> relevant =
                partition.stream().filter(piece -> !isSettled(piece, level)).toList();
        Span core = Span.of(bucket);
        for (Span before = null; !core.equals(before); ) {
            before = core;
            core = overlapping(relevant, before).stream()
                    .filter(piece -> piece.stage() == Piece.Stage.DONE)
                    .map(Piece::span)
                    .reduce(before, Span::with);
        }
        List<Piece> pieces = overlapping(relevant, core);
        Span reach = pieces.stream().map(Piece::span).reduce(core, Span::with);
        long first = reach.first();
        long last = Math.min(reach.last(), firstYoung - 1);
        for (Piece other : relevant) {
            if (other.span().last() < core.first()) {
                first = Math.max(first, other.span().last() + 1);
            } else if (other.span().first() > core.last()) {
                last = Math.min(last, other.span().first() - 1);
            }
        }
        return new Gathering(
                level,
                pieces.stream().sorted(Comparator.comparing(Piece::isPending)).toList(),
                new Span(first, Math.max(last, core.last())));
    }

    /** Concatenation gains nothing from a segment that has passed the level and is as large as it should be. */
    private static boolean isSettled(Piece piece, Level level) {
        return level.mergeType() == MergeType.CONCAT
                && piece.stage() == Piece.Stage.DONE
                && (piece.isCut() || !piece.isInOneBucket() || piece.segment().rows() >= level.maxSegmentRows());
    }

    private static List<Piece> overlapping(List<Piece> pieces, Span span) {
        return pieces.stream().filter(piece -> piece.span().overlaps(span)).toList();
    }

    /** The pieces in turn, as many to a subtask as its rows allow. */
    static List<List<Piece>> packed(List<Piece> pieces, Level level) {
        List<List<Piece>> groups = new ArrayList<>();
        long rows = 0;
        for (Piece piece : pieces) {
            rows += piece.segment().rows();
            if (groups.isEmpty() || rows > level.maxTaskRows()) {
                groups.add(new ArrayList<>());
                rows = piece.segment().rows();
            }
            groups.get(groups.size() - 1).add(piece);
        }
        return groups;
    }
}
