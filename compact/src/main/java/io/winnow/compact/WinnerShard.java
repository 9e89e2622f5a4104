package io.winnow.compact;

import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * The rows of some keys that may still win, in 32 bytes each. Rows are only appended, and the losers are removed now and
 * then in one go: a shard fits a processor's cache, whereas a look-up for each row would wait for memory. The winners do
 * not depend on the order in which rows come.
 */
final class WinnerShard {
    // An entry is these four longs.
    private static final int LOW = 0;
    private static final int HIGH = 1;
    private static final int VALUE = 2;
    private static final int RANK = 3;
    private static final int ENTRY_LONGS = 4;

    private static final int BLOCK_BITS = 9;
    private static final int BLOCK_ENTRIES = 1 << BLOCK_BITS;
    private static final long MIN_BYTES_TO_REDUCE = 128 << 10;

    private final long maxBytes;
    /** Blocks are never copied or given up, so growing leaves no garbage. */
    private long[][] blocks = new long[1][];

    private Texts texts = new Texts(0);
    private boolean hasTexts;
    private int size;
    /** The first entries, whose keys are known to differ. */
    private int keys;

    private long reducedBytes;

    /** One thread's hash table, for each shard that it reduces. */
    static final class Slots {
        private int[] array = new int[0];

        /** Empties a power of two of slots that the entries fill half of at most, and returns that number. */
        private int clear(int entries) {
            int count = Integer.highestOneBit(entries) * 4;
            if (array.length < count) {
                array = new int[count];
            }
            Arrays.fill(array, 0, count, 0);
            return count;
        }
    }

    WinnerShard(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** Takes the candidates that {@code order} names from {@code from} to {@code to}. */
    void offer(Candidates candidates, int[] order, int from, int to, Slots slots) {
        for (int i = from; i < to; i++) {
            add(candidates, order[i]);
        }
        if (bytes() > Math.min(maxBytes, Math.max(MIN_BYTES_TO_REDUCE, reducedBytes + reducedBytes / 2))) {
            reduce(slots);
        }
    }

    /** Whether the winners leave so little room that losers would have to be removed all the time. */
    boolean isOverfull() {
        return keys > 1 && reducedBytes > maxBytes - maxBytes / 8;
    }

    private void add(Candidates candidates, int candidate) {
        int at = offset(size);
        if (at == 0) {
            provideBlock(size >>> BLOCK_BITS);
        }
        long[] block = block(size++);
        long value = candidates.values[candidate];
        hasTexts = candidates.hasTexts;
        block[at + LOW] = candidates.lows[candidate];
        block[at + HIGH] = candidates.highs[candidate];
        block[at + VALUE] = hasTexts ? texts.add(candidates.texts.data(), value) : value;
        block[at + RANK] = candidates.ranks[candidate];
    }

    private void provideBlock(int index) {
        if (index == blocks.length) {
            blocks = Arrays.copyOf(blocks, index * 2);
        }
        if (blocks[index] == null) {
            blocks[index] = new long[BLOCK_ENTRIES * ENTRY_LONGS];
        }
    }

    /** Leaves one entry for each key. */
    void reduce(Slots slots) {
        if (size == keys) {
            return;
        }
        int mask = slots.clear(size) - 1;
        index(slots.array, mask);
        for (int entry = keys; entry < size; entry++) {
            place(block(entry), offset(entry), slots.array, mask);
        }
        size = keys;
        if (hasTexts) {
            dropLosingTexts();
        }
        reducedBytes = bytes();
    }

    /** Open addressing. The bits that choose a slot hold an entry's number plus one, and the others more of its hash. */
    private void index(int[] slots, int mask) {
        for (int entry = 0; entry < keys; entry++) {
            int hash = (int) block(entry)[offset(entry) + LOW];
            int slot = hash & mask;
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = (hash & ~mask) | (entry + 1);
        }
    }

    private void place(long[] source, int from, int[] slots, int mask) {
        int hash = (int) source[from + LOW];
        int slot = hash & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            if (((slots[slot] ^ hash) & ~mask) == 0) {
                int holder = (slots[slot] & mask) - 1;
                long[] block = block(holder);
                int at = offset(holder);
                if (block[at + LOW] == source[from + LOW] && block[at + HIGH] == source[from + HIGH]) {
                    contest(source, from, block, at);
                    return;
                }
            }
        }
        long[] block = block(keys);
        int at = offset(keys++);
        for (int i = 0; i < ENTRY_LONGS; i++) {
            block[at + i] = source[from + i];
        }
        slots[slot] = (hash & ~mask) | keys;
    }

    private void contest(long[] source, int from, long[] block, int at) {
        long value = source[from + VALUE];
        int order = hasTexts ? texts.compare(value, block[at + VALUE]) : Long.compare(value, block[at + VALUE]);
        if (order > 0 || (order == 0 && source[from + RANK] > block[at + RANK])) {
            block[at + VALUE] = value;
            block[at + RANK] = source[from + RANK];
        }
    }

    private void dropLosingTexts() {
        int needed = 0;
        for (int entry = 0; entry < keys; entry++) {
            needed += Texts.length(block(entry)[offset(entry) + VALUE]);
        }
        Texts kept = new Texts(needed);
        for (int entry = 0; entry < keys; entry++) {
            long[] block = block(entry);
            int at = offset(entry) + VALUE;
            block[at] = kept.add(texts.data(), block[at]);
        }
        texts = kept;
    }

    private long[] block(int entry) {
        return blocks[entry >>> BLOCK_BITS];
    }

    private static int offset(int entry) {
        return (entry & (BLOCK_ENTRIES - 1)) * ENTRY_LONGS;
    }

    private long bytes() {
        return (long) size * ENTRY_LONGS * Long.BYTES + texts.size();
    }

    /** For a shard that was just {@link #reduce reduced}. Returns the number of winners. */
    int forEachRank(LongConsumer winners) {
        for (int entry = 0; entry < keys; entry++) {
            winners.accept(block(entry)[offset(entry) + RANK]);
        }
        return keys;
    }
}
