package io.winnow.server.fold;

import org.jspecify.annotations.Nullable;

/**
 * The entries whose digests start with the same {@link #depth} bits: a table with linear probing, and no object for an
 * entry. Entries are never removed; the page is replaced instead. One slot is always free, which ends every probe.
 */
final class KeyPage {
    /** The location in a free slot. */
    static final long NOWHERE = 0;

    private static final int HIGH = 0;
    private static final int LOW = 1;
    private static final int RANK = 2;
    private static final int LOCATION = 3;
    private static final int WORDS = 4;
    private static final int HEADER_BYTES = 64;

    final int depth;
    final int capacity;

    private final long[] words;
    /** By slot. It is made for the first comparison value that is an object. */
    private @Nullable Comparable<?> @Nullable [] objects;

    private long objectBytes;
    private int size;

    KeyPage(int depth, int capacity) {
        this.depth = depth;
        this.capacity = capacity;
        this.words = new long[Math.multiplyExact(capacity, WORDS)];
    }

    static long bytesFor(int capacity) {
        return HEADER_BYTES + (long) capacity * WORDS * Long.BYTES;
    }

    long bytes() {
        return bytesFor(capacity) + objectBytes;
    }

    int size() {
        return size;
    }

    /** Past four fifths, probes grow long. */
    boolean isFull() {
        return (size + 1L) * 5 > capacity * 4L;
    }

    /** The slot that has the digest, or else the free one that would take it. */
    int find(long high, long low) {
        int slot = home(low);
        while (location(slot) != NOWHERE && (low(slot) != low || high(slot) != high)) {
            slot = slot + 1 == capacity ? 0 : slot + 1;
        }
        return slot;
    }

    /** It rises with the digest at any capacity, so copying a page into another walks both in order. */
    int home(long low) {
        return (int) ((low >>> Integer.SIZE) * capacity >>> Integer.SIZE);
    }

    long high(int slot) {
        return words[slot * WORDS + HIGH];
    }

    long low(int slot) {
        return words[slot * WORDS + LOW];
    }

    long rank(int slot) {
        return words[slot * WORDS + RANK];
    }

    long location(int slot) {
        return words[slot * WORDS + LOCATION];
    }

    @Nullable
    Comparable<?> object(int slot) {
        return objects == null ? null : objects[slot];
    }

    void relocate(int slot, long location) {
        words[slot * WORDS + LOCATION] = location;
    }

    /** @param slot as {@link #find} gave it; if it is free, the page must not be {@linkplain #isFull full} */
    void put(int slot, long high, long low, long rank, @Nullable Comparable<?> object, long location) {
        if (location(slot) == NOWHERE) {
            size++;
        }
        words[slot * WORDS + HIGH] = high;
        words[slot * WORDS + LOW] = low;
        words[slot * WORDS + RANK] = rank;
        relocate(slot, location);
        if (object != null || objects != null) {
            putObject(slot, object);
        }
    }

    private void putObject(int slot, @Nullable Comparable<?> object) {
        if (objects == null) {
            objects = new Comparable<?>[capacity];
            objectBytes = (long) capacity * Integer.BYTES;
        }
        objectBytes += ComparisonValues.footprint(object) - ComparisonValues.footprint(objects[slot]);
        objects[slot] = object;
    }

    void copy(int slot, KeyPage target) {
        long high = high(slot);
        long low = low(slot);
        target.put(target.find(high, low), high, low, rank(slot), object(slot), location(slot));
    }

    void copyAll(KeyPage target) {
        for (int slot = 0; slot < capacity; slot++) {
            if (location(slot) != NOWHERE) {
                copy(slot, target);
            }
        }
    }
}
