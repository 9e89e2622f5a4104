package io.winnow.compact;

import java.util.List;
import java.util.stream.LongStream;

/** The keys whose hash has its highest 32 bits in {@code [from, to)}. */
record Share(long from, long to) {
    private static final long HASHES = 1L << Integer.SIZE;

    static final Share ALL = new Share(0, HASHES);

    boolean holds(long highHash) {
        return Long.compareUnsigned((highHash >>> Integer.SIZE) - from, to - from) < 0;
    }

    boolean isDivisible() {
        return to - from > 1;
    }

    /** In order, and none is empty. */
    List<Share> divide(long atMost) {
        long width = to - from;
        long parts = Math.min(atMost, width);
        return LongStream.range(0, parts)
                .mapToObj(part -> new Share(from + width * part / parts, from + width * (part + 1) / parts))
                .toList();
    }

    /** The fraction of all keys that is done when the earlier shares and a fraction of this one are. */
    double progress(double fraction) {
        return (from + (to - from) * fraction) / HASHES;
    }
}
