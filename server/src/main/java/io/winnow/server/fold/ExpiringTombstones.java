package io.winnow.server.fold;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the tombstones below a limit without looking at the others. It is kept with no TTL too, as one may be set. */
final class ExpiringTombstones {
    private final Map<SegmentBits, Waiting> bySegment = new HashMap<>();
    private final NavigableSet<Waiting> lowestFirst = new TreeSet<>(
            Comparator.comparing(Waiting::lowest).thenComparingInt(waiting -> waiting.queue().segment.id));
    private @Nullable TombstoneQueue filling;
    private long bytes;

    private record Waiting(TombstoneQueue queue, BigDecimal lowest) {}

    /** For a tombstone of the segment that is being added. */
    void add(SegmentBits segment, KeyedRows rows, int row) {
        if (rows.ranking.hasMagnitude(rows.ranks[row], rows.objects[row])) {
            if (filling == null) {
                filling = new TombstoneQueue(segment, rows.ranking);
            }
            filling.add(rows.docIds[row], rows.ranks[row], rows.objects[row]);
        }
    }

    void endSegment() {
        if (filling != null) {
            filling.sort();
            enqueue(filling);
            filling = null;
        }
    }

    void expireBelow(BigDecimal limit, ObjIntConsumer<SegmentBits> expired) {
        while (!lowestFirst.isEmpty() && lowestFirst.first().lowest().compareTo(limit) < 0) {
            TombstoneQueue queue = lowestFirst.first().queue();
            remove(queue.segment);
            queue.expireBelow(limit, docId -> expired.accept(queue.segment, docId));
            enqueue(queue);
        }
    }

    /** After the segment has lost rows. */
    void trim(SegmentBits segment) {
        Waiting waiting = bySegment.get(segment);
        if (waiting != null) {
            remove(segment);
            waiting.queue().trim();
            enqueue(waiting.queue());
        }
    }

    void remove(SegmentBits segment) {
        Waiting waiting = bySegment.remove(segment);
        if (waiting != null) {
            lowestFirst.remove(waiting);
            bytes -= waiting.queue().bytes();
        }
    }

    long bytes() {
        return bytes + (filling == null ? 0 : filling.bytes());
    }

    private void enqueue(TombstoneQueue queue) {
        if (!queue.isEmpty()) {
            Waiting waiting = new Waiting(queue, queue.lowest());
            bySegment.put(queue.segment, waiting);
            lowestFirst.add(waiting);
            bytes += queue.bytes();
        }
    }
}
