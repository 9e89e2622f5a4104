package io.winnow.ingest;

/**
 * The sizes that shape a staged batch.
 *
 * @param segmentRows a segment ends at this many rows
 * @param segmentBytes or at about this size
 * @param bufferedBytes what all open segments of one body may hold in memory
 * @param openFiles how many segments of one body may be open at once; at least 2
 * @param queuedBytes of rows that wait for the thread that encodes them. With 0, there is no such thread
 */
public record StagingLimits(long segmentRows, long segmentBytes, long bufferedBytes, int openFiles, long queuedBytes) {
    /** Enough to read on while a page of every column is compressed. */
    private static final long QUEUED_BYTES = 8 << 20;

    /** Small enough to stay in the processor's cache while it is filled. */
    private static final long BATCH_BYTES = 512 << 10;

    public static final StagingLimits DEFAULT = new StagingLimits(5_000_000, 256L << 20, 64L << 20, 64);

    StagingLimits(long segmentRows, long segmentBytes, long bufferedBytes, int openFiles) {
        this(segmentRows, segmentBytes, bufferedBytes, openFiles, QUEUED_BYTES);
    }

    public StagingLimits onOneThread() {
        return new StagingLimits(segmentRows, segmentBytes, bufferedBytes, openFiles, 0);
    }

    /** The other sizes are checked once a batch, so it is a small part of them. */
    long batchBytes() {
        return Math.min(BATCH_BYTES, Math.min(segmentBytes, bufferedBytes) / 32);
    }
}
