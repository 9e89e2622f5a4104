package io.winnow.compact;

import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * The winning row of each key so far. Keys are divided by hash among shards with a lock each, so many threads may offer
 * rows at once. The other methods are for when all have ended.
 */
final class WinnerTable {
    private static final int MAX_SHARDS = 256;
    private static final long MIN_SHARD_ROWS = 1 << 12;
    private static final long MIN_SHARD_BYTES = 1 << 18;
    /** A shard's texts lie in one array. */
    private static final long MAX_SHARD_BYTES = 1 << 30;

    private final WinnerShard[] shards;
    private final long shardBytes;

    /** @param rows the most that will be offered */
    WinnerTable(long rows, long maxBytes) {
        long wanted = Math.min(MAX_SHARDS, Math.min(rows / MIN_SHARD_ROWS, maxBytes / MIN_SHARD_BYTES));
        this.shards = Stream.generate(WinnerShard::new)
                .limit(Long.highestOneBit(Math.max(1, wanted)))
                .toArray(WinnerShard[]::new);
        this.shardBytes = Math.min(MAX_SHARD_BYTES, maxBytes / shards.length);
    }

    /** Takes all of them. Returns false if the table has outgrown its memory, and fewer keys would take less. */
    boolean offer(Candidates candidates) {
        int mask = shards.length - 1;
        int[] ends = new int[shards.length];
        int[] order = sortByShard(candidates, ends);
        // Threads start at different shards, so that they do not queue behind each other.
        int first = (int) candidates.highs[0];
        boolean fits = true;
        for (int step = 0; step <= mask; step++) {
            int index = (first + step) & mask;
            WinnerShard shard = shards[index];
            synchronized (shard) {
                shard.offer(candidates, order, index == 0 ? 0 : ends[index - 1], ends[index]);
                fits &= shard.bytes() <= shardBytes || shard.keys() <= 1;
            }
        }
        return fits;
    }

    private static int[] sortByShard(Candidates candidates, int[] ends) {
        int mask = ends.length - 1;
        long[] hashes = candidates.highs;
        for (int i = 0; i < candidates.size; i++) {
            ends[(int) hashes[i] & mask]++;
        }
        for (int shard = 0, start = 0; shard <= mask; shard++) {
            int count = ends[shard];
            ends[shard] = start;
            start += count;
        }
        int[] order = new int[candidates.size];
        for (int i = 0; i < order.length; i++) {
            order[ends[(int) hashes[i] & mask]++] = i;
        }
        return order;
    }

    long keys() {
        return Arrays.stream(shards).mapToLong(WinnerShard::keys).sum();
    }

    /** @see Candidates#ranks */
    void forEachRank(LongConsumer winners) {
        for (WinnerShard shard : shards) {
            shard.forEachRank(winners);
        }
    }
}
