package io.winnow.server.fold;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot's entries on their way into the table, in buckets by their digests' first bits. A bucket's pages then fill
 * while they are in the processor's cache, where rows in the order of their files would each wait for memory. Entries
 * with one digest keep their order.
 */
final class StagedEntries {
    /** More buckets than this, and writing to them would miss the cache in its turn. */
    private static final int MAX_BITS = 9;

    private static final int CHUNK_ENTRIES = 1_024;
    private static final int MIN_BUCKET_ENTRIES = 8 * CHUNK_ENTRIES;
    private static final int WORDS = 4;

    private final int bits;
    private final int chunkEntries;
    private final List<List<Chunk>> buckets = new ArrayList<>();
    /** Each bucket's last chunk. */
    private final @Nullable Chunk[] open;

    private long objectBytes;

    interface Visitor {
        void visit(long high, long low, long rank, @Nullable Comparable<?> object, long location);
    }

    private static final class Chunk {
        final long[] words;

        @Nullable
        Comparable<?> @Nullable [] objects;

        int size;

        Chunk(int entries) {
            words = new long[entries * WORDS];
        }
    }

    StagedEntries(long expected) {
        bits = Math.min(MAX_BITS, Long.SIZE - Long.numberOfLeadingZeros(expected / MIN_BUCKET_ENTRIES));
        chunkEntries = (int) Math.min(expected + 1, CHUNK_ENTRIES);
        open = new Chunk[1 << bits];
        while (buckets.size() < open.length) {
            buckets.add(new ArrayList<>());
        }
    }

    void add(long high, long low, long rank, @Nullable Comparable<?> object, long location) {
        int bucket = (int) (high >>> Integer.SIZE >>> (Integer.SIZE - bits));
        Chunk chunk = open[bucket];
        if (chunk == null || chunk.size == chunkEntries) {
            chunk = new Chunk(chunkEntries);
            open[bucket] = chunk;
            buckets.get(bucket).add(chunk);
        }
        int at = chunk.size * WORDS;
        chunk.words[at] = high;
        chunk.words[at + 1] = low;
        chunk.words[at + 2] = rank;
        chunk.words[at + 3] = location;
        if (object != null) {
            if (chunk.objects == null) {
                chunk.objects = new Comparable<?>[chunkEntries];
            }
            chunk.objects[chunk.size] = object;
            objectBytes += ComparisonValues.footprint(object);
        }
        chunk.size++;
    }

    /** Of the comparison values. The entries themselves take less here than they will in the table. */
    long objectBytes() {
        return objectBytes;
    }

    /** Frees each bucket once it is visited, so the table grows as this shrinks. */
    void drain(Visitor visitor) {
        for (int bucket = 0; bucket < open.length; bucket++) {
            for (Chunk chunk : buckets.get(bucket)) {
                visit(chunk, visitor);
            }
            buckets.get(bucket).clear();
            open[bucket] = null;
        }
    }

    private static void visit(Chunk chunk, Visitor visitor) {
        long[] words = chunk.words;
        for (int entry = 0; entry < chunk.size; entry++) {
            int at = entry * WORDS;
            Comparable<?> object = chunk.objects == null ? null : chunk.objects[entry];
            visitor.visit(words[at], words[at + 1], words[at + 2], object, words[at + 3]);
        }
    }
}
