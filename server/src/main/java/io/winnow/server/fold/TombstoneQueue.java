package io.winnow.server.fold;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One segment's tombstones that can expire. All are added in the step that adds the segment, and then sorted by their
 * comparison values. One that has since lost its key stays until it is passed or {@linkplain #trim trimmed}.
 */
final class TombstoneQueue {
    private static final int HEADER_BYTES = 192;

    final SegmentBits segment;

    private final Ranking ranking;
    private int[] docIds = new int[1];
    private long[] ranks = new long[1];
    private @Nullable Comparable<?>[] objects = new Comparable<?>[1];
    private int first;
    private int end;

    TombstoneQueue(SegmentBits segment, Ranking ranking) {
        this.segment = segment;
        this.ranking = ranking;
    }

    void add(int docId, long rank, @Nullable Comparable<?> object) {
        if (end == docIds.length) {
            int capacity = (int) Math.min(end * 2L, segment.segment().rows());
            docIds = Arrays.copyOf(docIds, capacity);
            ranks = Arrays.copyOf(ranks, capacity);
            objects = Arrays.copyOf(objects, capacity);
        }
        docIds[end] = docId;
        ranks[end] = rank;
        objects[end++] = object;
    }

    void sort() {
        keep(remaining()
                .boxed()
                .sorted((left, right) -> Ranking.compare(ranks[left], objects[left], ranks[right], objects[right]))
                .mapToInt(Integer::intValue));
    }

    /** Gives memory back once half of it is for rows that are tombstones no longer. */
    void trim() {
        if (segment.tombstones() * 2L <= docIds.length) {
            keep(remaining());
        }
    }

    boolean isEmpty() {
        return first == end;
    }

    /** No tombstone here is lower. */
    BigDecimal lowest() {
        return ranking.magnitude(ranks[first], objects[first]);
    }

    void expireBelow(BigDecimal limit, IntConsumer expired) {
        for (; !isEmpty() && lowest().compareTo(limit) < 0; first++) {
            if (segment.isTombstone(docIds[first])) {
                expired.accept(docIds[first]);
            }
        }
    }

    /** The objects are those of the table's entries, and are counted there. */
    long bytes() {
        return HEADER_BYTES + docIds.length * (2L * Integer.BYTES + Long.BYTES);
    }

    private IntStream remaining() {
        return IntStream.range(first, end).filter(place -> segment.isTombstone(docIds[place]));
    }

    private void keep(IntStream places) {
        int[] kept = places.toArray();
        docIds = Arrays.stream(kept).map(place -> docIds[place]).toArray();
        ranks = Arrays.stream(kept).mapToLong(place -> ranks[place]).toArray();
        @Nullable Comparable<?>[] before = objects;
        objects = new Comparable<?>[kept.length];
        for (int place = 0; place < kept.length; place++) {
            objects[place] = before[kept[place]];
        }
        first = 0;
        end = kept.length;
    }
}
