package io.winnow.compact;

/**
 * What a compaction, or one of its folders, may use.
 *
 * @param threads that work at once
 * @param keyBytes memory for keys
 */
public record Resources(int threads, long keyBytes) {
    /** Room for the row groups of one merge, and for the pages that it reads. */
    private static final long HEAP_PER_THREAD = 256 << 20;

    private static final int MAX_THREADS = 1024;

    public Resources {
        if (threads < 1 || threads > MAX_THREADS) {
            throw Problems.usage("--threads is " + threads + ". Give a number from 1 to " + MAX_THREADS + ".");
        }
    }

    public static Resources ofThisProcess() {
        Runtime runtime = Runtime.getRuntime();
        long heap = runtime.maxMemory();
        int cores = Math.min(MAX_THREADS, runtime.availableProcessors());
        return new Resources((int) Math.max(1, Math.min(cores, heap / HEAP_PER_THREAD)), heap / 5);
    }

    public Resources withThreads(int count) {
        return new Resources(count, keyBytes);
    }

    /** Some of the threads, with their part of the memory. */
    Resources part(int count) {
        return new Resources(count, keyBytes / threads * count);
    }
}
