package io.winnow.compact;

import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * The winning row so far of each of some keys, in 32 bytes and a slot. Entries are never moved, so growing leaves only
 * old slots behind. The winners do not depend on the order in which rows are offered.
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

    private final Texts texts = new Texts();
    private long[][] blocks = new long[1][];
    /**
     * Open addressing, at most three quarters full. The bits that choose a slot hold an entry's number plus one, and the
     * others hold more of its hash.
     */
    private int[] slots = new int[16];

    private int keys;
    /** Keeps the compiler from dropping the reads of {@link #prefetch}. */
    long prefetched;

    /** Offers the candidates that {@code order} names from {@code from} to {@code to}. */
    void offer(Candidates candidates, int[] order, int from, int to) {
        prefetch(candidates.lows, order, from, to);
        for (int i = from; i < to; i++) {
            offer(candidates, order[i]);
        }
    }

    /** No branch depends on what these loops read, so their cache misses overlap instead of following each other. */
    private void prefetch(long[] hashes, int[] order, int from, int to) {
        if (keys == 0) {
            return;
        }
        int mask = slots.length - 1;
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += slots[(int) hashes[order[i]] & mask];
        }
        for (int i = from; i < to; i++) {
            int hash = (int) hashes[order[i]];
            int entry = likelyEntry(hash, hash & mask) | likelyEntry(hash, (hash + 1) & mask);
            entry = Math.min(entry, keys - 1);
            sum += block(entry)[offset(entry) + HIGH];
        }
        prefetched = sum;
    }

    /** About the slot's entry if its bits of the hash match, and otherwise 0. */
    private int likelyEntry(int hash, int slot) {
        int mask = slots.length - 1;
        long difference = Integer.toUnsignedLong((slots[slot] ^ hash) & ~mask);
        return (slots[slot] - 1) & mask & (int) (difference - 1 >> Integer.SIZE);
    }

    private void offer(Candidates candidates, int candidate) {
        long low = candidates.lows[candidate];
        int mask = slots.length - 1;
        int slot = (int) low & mask;
        for (int held = slots[slot]; held != 0; held = slots[slot]) {
            if (((held ^ (int) low) & ~mask) == 0) {
                int entry = (held & mask) - 1;
                long[] block = block(entry);
                int at = offset(entry);
                if (block[at + LOW] == low && block[at + HIGH] == candidates.highs[candidate]) {
                    contest(candidates, candidate, block, at);
                    return;
                }
            }
            slot = (slot + 1) & mask;
        }
        add(candidates, candidate);
        slots[slot] = (int) low & ~mask | keys;
        if (keys > slots.length / 4 * 3) {
            grow();
        }
    }

    private void contest(Candidates candidates, int candidate, long[] block, int at) {
        long value = candidates.values[candidate];
        long rank = candidates.ranks[candidate];
        long held = block[at + VALUE];
        int order =
                candidates.hasTexts ? texts.compare(candidates.texts.data(), value, held) : Long.compare(value, held);
        if (order > 0 || (order == 0 && rank > block[at + RANK])) {
            block[at + VALUE] = candidates.hasTexts ? texts.replace(candidates.texts.data(), value, held) : value;
            block[at + RANK] = rank;
        }
    }

    private void add(Candidates candidates, int candidate) {
        int at = offset(keys);
        if (at == 0) {
            addBlock();
        }
        long[] block = block(keys++);
        long value = candidates.values[candidate];
        block[at + LOW] = candidates.lows[candidate];
        block[at + HIGH] = candidates.highs[candidate];
        block[at + VALUE] = candidates.hasTexts ? texts.add(candidates.texts.data(), value) : value;
        block[at + RANK] = candidates.ranks[candidate];
    }

    private void addBlock() {
        int count = keys >>> BLOCK_BITS;
        if (count == blocks.length) {
            blocks = Arrays.copyOf(blocks, count * 2);
        }
        blocks[count] = new long[BLOCK_ENTRIES * ENTRY_LONGS];
    }

    private void grow() {
        int[] grown = new int[slots.length * 2];
        int mask = grown.length - 1;
        for (int entry = 0; entry < keys; entry++) {
            int hash = (int) block(entry)[offset(entry) + LOW];
            int slot = hash & mask;
            while (grown[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            grown[slot] = hash & ~mask | entry + 1;
        }
        slots = grown;
    }

    private long[] block(int entry) {
        return blocks[entry >>> BLOCK_BITS];
    }

    private static int offset(int entry) {
        return (entry & BLOCK_ENTRIES - 1) * ENTRY_LONGS;
    }

    int keys() {
        return keys;
    }

    /** Bytes in use. */
    long bytes() {
        return (long) keys * ENTRY_LONGS * Long.BYTES + (long) slots.length * Integer.BYTES + texts.bytes();
    }

    void forEachRank(LongConsumer winners) {
        for (int entry = 0; entry < keys; entry++) {
            winners.accept(block(entry)[offset(entry) + RANK]);
        }
    }
}
