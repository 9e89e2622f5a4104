package io.winnow.tasks.layout.fold;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The pieces that will end as one segment: what Pinot holds in a consuming segment.
 *
 * @param pieces oldest first
 * @param closed whether a threshold has been reached, so that no later piece joins them
 */
record Span(List<Piece> pieces, Instant closesAt, boolean closed) {
    static final int MAX_INPUTS = 100;

    private static final Comparator<Piece> OLDEST_FIRST = Comparator.comparing(Piece::since)
            .thenComparingLong(piece -> piece.segment().commitVersion());

    /** Cuts one partition's pieces where the limits fall. A piece that exceeds one by itself is a span of its own. */
    static List<Span> cut(List<Piece> partition, Limits limits, Instant now) {
        List<Piece> pieces = partition.stream().sorted(OLDEST_FIRST).toList();
        List<Span> spans = new ArrayList<>();
        int end = 0;
        while (end < pieces.size()) {
            int start = end;
            Instant closesAt = pieces.get(start).since().plus(limits.time());
            long rows = 0;
            long bytes = 0;
            do {
                rows += pieces.get(end).rows();
                bytes += pieces.get(end).bytes();
                end++;
            } while (end < pieces.size()
                    && pieces.get(end).since().isBefore(closesAt)
                    && rows + pieces.get(end).rows() <= limits.rows()
                    && bytes + pieces.get(end).bytes() <= limits.bytes());
            boolean full = end < pieces.size() || rows >= limits.rows() || bytes >= limits.bytes();
            spans.add(new Span(pieces.subList(start, end), closesAt, full || !now.isBefore(closesAt)));
        }
        return spans;
    }

    /**
     * Whether one subtask can make the final segment now. A backlog is folded by tiers first, which also corrects its
     * size: the bytes of many tiny files are mostly their footers.
     */
    boolean canBeSealed() {
        return closed && pieces.size() <= MAX_INPUTS && pieces.stream().allMatch(Piece::free);
    }
}
