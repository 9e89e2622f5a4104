package io.winnow.compact;

import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The winning row of each key so far. Keys are divided by hash among shards with a lock each, so many threads may offer
 * rows at once.
 */
final class WinnerTable {
    private static final int MAX_SHARDS = 512;
    private static final long MIN_SHARD_ROWS = 1 << 12;
    private static final long MIN_SHARD_BYTES = 1 << 18;
    /** A shard's texts lie in one array. */
    private static final long MAX_SHARD_BYTES = 1 << 30;

    private final WinnerShard[] shards;

    /** @param rows the most that will be offered */
    WinnerTable(long rows, long maxBytes) {
        long wanted = Math.min(MAX_SHARDS, Math.min(rows / MIN_SHARD_ROWS, maxBytes / MIN_SHARD_BYTES));
        long count = Long.highestOneBit(Math.max(1, wanted));
        this.shards = Stream.generate(() -> new WinnerShard(Math.min(MAX_SHARD_BYTES, maxBytes / count)))
                .limit(count)
                .toArray(WinnerShard[]::new);
    }

    /** Takes all of them. Returns false if the table has outgrown its memory, and fewer keys would take less. */
    boolean offer(Candidates candidates, WinnerShard.Slots slots) {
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
                shard.offer(candidates, order, index == 0 ? 0 : ends[index - 1], ends[index], slots);
                fits &= !shard.isOverfull();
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

    /**
     * For when all rows have been offered. Returns the number of keys.
     *
     * @param winners is told the {@link Candidates rank} of each, by one thread at a time
     */
    long finish(int threads, LongConsumer winners) throws IOException, InterruptedException {
        int parts = Math.min(threads, shards.length);
        List<Long> counts = Parallel.map(IntStream.range(0, parts).boxed().toList(), parts, part -> {
            WinnerShard.Slots slots = new WinnerShard.Slots();
            long keys = 0;
            for (int index = part; index < shards.length; index += parts) {
                shards[index].reduce(slots);
                synchronized (this) {
                    keys += shards[index].forEachRank(winners);
                }
            }
            return keys;
        });
        return counts.stream().mapToLong(Long::longValue).sum();
    }
}
