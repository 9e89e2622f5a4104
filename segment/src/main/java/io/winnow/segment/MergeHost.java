package io.winnow.segment;

import java.util.function.IntSupplier;
import java.util.function.LongConsumer;

/**
 * What a merge needs from the process that runs it. Both are called on the merging thread.
 *
 * @param threads how many it may use, its own included. It asks many times a second, and its outputs do not depend on
 *     the answers
 * @param slowPages is told how many more input pages were left to parquet-java's decoder
 */
public record MergeHost(IntSupplier threads, LongConsumer slowPages) {
    public static MergeHost withThreads(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("A merge needs at least one thread, not " + threads);
        }
        return new MergeHost(() -> threads, pages -> {});
    }
}
