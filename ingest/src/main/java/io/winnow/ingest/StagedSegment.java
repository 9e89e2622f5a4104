package io.winnow.ingest;

import io.winnow.segment.SegmentFile;
import io.winnow.spi.data.TimeRange;
import org.jspecify.annotations.Nullable;

/**
 * A finished segment in the scratch directory. The caller owns the file.
 *
 * @param timeRange null if the table has no time column, or the segment has only nulls in it
 */
public record StagedSegment(
        SegmentFile file, int partition, @Nullable TimeRange timeRange) {}
