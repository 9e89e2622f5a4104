package io.winnow.compact;

/**
 * What a compaction may use.
 *
 * @param threads folders worked on at once, each with one input and one output open
 * @param keyBytes memory for the keys of all those folders
 */
public record Resources(int threads, long keyBytes) {
    /** Room for the row groups of one merge, and for the pages that it reads. */
    private static final long HEAP_PER_THREAD = 256 << 20;
    /** A folder's keys lie in one array. */
    private static final long MAX_KEY_BYTES = 1 << 30;

    public static Resources ofThisProcess() {
        Runtime runtime = Runtime.getRuntime();
        long heap = runtime.maxMemory();
        return new Resources(
                (int) Math.max(1, Math.min(runtime.availableProcessors(), heap / HEAP_PER_THREAD)), heap / 5);
    }

    long keyBytesForEachOf(int folders) {
        return Math.min(MAX_KEY_BYTES, keyBytes / Math.min(threads, folders));
    }
}
