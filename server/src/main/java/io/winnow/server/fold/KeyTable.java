package io.winnow.server.fold;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Entries by digest, in extendible hashing: a digest's first bits choose a {@link KeyPage}. Pages grow, split, shrink
 * and join one at a time, so no change copies the whole table or needs room for two of it.
 */
final class KeyTable {
    /** A page of this many takes about 200 kB, which no collector treats as a large object. */
    private static final int PAGE_ENTRIES = 4_096;
    /** Beyond it, which is tens of billions of keys, pages grow without splitting. */
    private static final int MAX_DEPTH = 24;

    private final int pageEntries;
    /** Of a page that gets its first entry. Until then it has only its free slot. */
    private final int firstCapacity;
    /** A page of depth d fills the 2^(depth - d) neighbouring places that start with its bits. */
    private KeyPage[] directory;

    private int depth;
    /** Pages whose depth is the directory's. Without any, the directory can be halved. */
    private int deepest;

    private long size;
    private long pageBytes;
    /** The lowest digest of the next page to be swept. */
    private long sweepFrom;
    /** Only written, so that the loads of {@link #prefetch} are not compiled away. */
    @SuppressWarnings("UnusedVariable")
    private long fetched;

    /** Laid out for about so many entries. */
    KeyTable(long expected) {
        this(expected, PAGE_ENTRIES);
    }

    KeyTable(long expected, int pageEntries) {
        this.pageEntries = pageEntries;
        while (depth < MAX_DEPTH && expected >> depth > pageEntries) {
            depth++;
        }
        directory = new KeyPage[1 << depth];
        firstCapacity = capacityFor(expected >> depth);
        Arrays.setAll(directory, place -> new KeyPage(depth, 1));
        deepest = directory.length;
        pageBytes = directory.length * directory[0].bytes();
    }

    /** The least that a table laid out for so many entries takes once it has them. */
    static long bytesFor(long expected) {
        return expected / PAGE_ENTRIES * KeyPage.bytesFor(capacityFor(PAGE_ENTRIES));
    }

    /** A new page is two thirds full, which makes 48 bytes an entry. */
    private static int capacityFor(long entries) {
        return Math.toIntExact(entries * 3 / 2 + 3);
    }

    long size() {
        return size;
    }

    long bytes() {
        return pageBytes + (long) directory.length * Integer.BYTES;
    }

    /** Valid until the next {@link #put} or {@link #sweepNextPage}. */
    KeyPage pageOf(long high) {
        return directory[placeOf(high)];
    }

    private int placeOf(long high) {
        return (int) (high >>> Integer.SIZE >>> (Integer.SIZE - depth));
    }

    /** These loads do not depend on each other, so the processor waits for many at once. */
    void prefetch(KeyedRows rows) {
        long sum = 0;
        for (int row = 0; row < rows.count; row++) {
            KeyPage page = pageOf(rows.highs[row]);
            int home = page.home(rows.lows[row]);
            sum += page.low(home) + page.location(Math.min(home + 1, page.capacity - 1));
        }
        fetched = sum;
    }

    /** Sets the digest's entry, whose page and slot have just been found. */
    void put(KeyPage page, int slot, long high, long low, long rank, @Nullable Comparable<?> object, long location) {
        if (page.location(slot) == KeyPage.NOWHERE) {
            if (page.isFull()) {
                enlarge(page, high);
                KeyPage larger = pageOf(high);
                put(larger, larger.find(high, low), high, low, rank, object, location);
                return;
            }
            size++;
        }
        long before = page.bytes();
        page.put(slot, high, low, rank, object, location);
        pageBytes += page.bytes() - before;
    }

    private void enlarge(KeyPage page, long high) {
        pageBytes -= page.bytes();
        if (page.size() > pageEntries && page.depth < MAX_DEPTH) {
            split(page, high);
        } else {
            KeyPage larger = new KeyPage(page.depth, page.size() == 0 ? firstCapacity : capacityFor(page.size()));
            page.copyAll(larger);
            install(larger, high);
        }
    }

    private void split(KeyPage page, long high) {
        if (page.depth == depth) {
            resizeDirectory(depth + 1);
        }
        long bit = Long.MIN_VALUE >>> page.depth;
        int upperSize = 0;
        for (int slot = 0; slot < page.capacity; slot++) {
            // A free slot has no bit set.
            upperSize += (page.high(slot) & bit) == 0 ? 0 : 1;
        }
        KeyPage lower = new KeyPage(page.depth + 1, capacityFor(page.size() - upperSize));
        KeyPage upper = new KeyPage(page.depth + 1, capacityFor(upperSize));
        for (int slot = 0; slot < page.capacity; slot++) {
            if (page.location(slot) != KeyPage.NOWHERE) {
                page.copy(slot, (page.high(slot) & bit) == 0 ? lower : upper);
            }
        }
        install(lower, high & ~bit);
        install(upper, high | bit);
        deepest += lower.depth == depth ? 2 : 0;
    }

    /**
     * Removes the entries of one page whose locations are not wanted. Pages take turns.
     *
     * @return how many it removed
     */
    int sweepNextPage(LongPredicate isWanted) {
        long high = sweepFrom;
        KeyPage page = pageOf(high);
        sweepFrom = (high | -1L >>> page.depth) + 1;
        BitSet kept = new BitSet(page.capacity);
        for (int slot = 0; slot < page.capacity; slot++) {
            if (page.location(slot) != KeyPage.NOWHERE && isWanted.test(page.location(slot))) {
                kept.set(slot);
            }
        }
        int removed = page.size() - kept.cardinality();
        if (removed > 0) {
            KeyPage smaller = new KeyPage(page.depth, Math.min(page.capacity, capacityFor(kept.cardinality())));
            kept.stream().forEach(slot -> page.copy(slot, smaller));
            pageBytes -= page.bytes();
            size -= removed;
            install(smaller, high);
            joinSmallPages(high);
        }
        return removed;
    }

    /** Two halves join well below the size at which they would split again. */
    private void joinSmallPages(long high) {
        for (KeyPage page = pageOf(high); page.depth > 0; page = pageOf(high)) {
            KeyPage other = pageOf(high ^ Long.MIN_VALUE >>> (page.depth - 1));
            if (other.depth != page.depth || page.size() + other.size() > pageEntries / 2) {
                return;
            }
            KeyPage joined = new KeyPage(page.depth - 1, capacityFor((long) page.size() + other.size()));
            page.copyAll(joined);
            other.copyAll(joined);
            pageBytes -= page.bytes() + other.bytes();
            install(joined, high);
            deepest -= page.depth == depth ? 2 : 0;
            if (deepest == 0) {
                resizeDirectory(depth - 1);
            }
        }
    }

    private void install(KeyPage page, long high) {
        int places = 1 << (depth - page.depth);
        int first = placeOf(high) & -places;
        Arrays.fill(directory, first, first + places, page);
        pageBytes += page.bytes();
    }

    private void resizeDirectory(int newDepth) {
        KeyPage[] resized = new KeyPage[1 << newDepth];
        deepest = 0;
        for (int place = 0; place < resized.length; place++) {
            resized[place] = directory[newDepth > depth ? place / 2 : place * 2];
            deepest += resized[place].depth == newDepth ? 1 : 0;
        }
        directory = resized;
        depth = newDepth;
    }
}
