package io.winnow.ingest;

/**
 * The sizes that shape a staged batch.
 *
 * @param segmentRows a segment ends at this many rows
 * @param segmentBytes or at about this size
 * @param bufferedBytes what all open segments of one body may hold in memory
 * @param openFiles how many segments of one body may be open at once; at least 2
 */
record StagingLimits(long segmentRows, long segmentBytes, long bufferedBytes, int openFiles) {
    static final StagingLimits DEFAULT = new StagingLimits(5_000_000, 256L << 20, 64L << 20, 64);
}
