package io.winnow.server.fold;

import org.jspecify.annotations.Nullable;

/** A batch of one segment's rows, as the fold sees them. Its reader fills it anew after each use. */
public final class KeyedRows {
    /** Enough for the index to overlap its cache misses, and few enough for what it fetched to stay cached. */
    private static final int MAX_ROWS = 256;

    final Ranking ranking;
    final int[] docIds;
    final long[] highs;
    final long[] lows;
    final long[] ranks;
    final @Nullable Comparable<?>[] objects;
    final boolean[] deletes;
    int count;

    /** @param rows how many are to be read in all */
    public KeyedRows(Ranking ranking, int rows) {
        int capacity = Math.min(rows, MAX_ROWS);
        this.ranking = ranking;
        this.docIds = new int[capacity];
        this.highs = new long[capacity];
        this.lows = new long[capacity];
        this.ranks = new long[capacity];
        this.objects = new Comparable<?>[capacity];
        this.deletes = new boolean[capacity];
    }

    /** The halves are those of a {@link KeyDigest}. The rank and the object are as {@link Ranking} says. */
    public void add(int docId, long high, long low, long rank, @Nullable Comparable<?> object, boolean delete) {
        docIds[count] = docId;
        highs[count] = high;
        lows[count] = low;
        ranks[count] = rank;
        objects[count] = object;
        deletes[count++] = delete;
    }

    public boolean isFull() {
        return count == docIds.length;
    }

    public void clear() {
        count = 0;
    }
}
