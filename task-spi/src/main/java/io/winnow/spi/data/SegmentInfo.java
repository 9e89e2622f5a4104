package io.winnow.spi.data;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One immutable Parquet file of one partition.
 *
 * @param rows stored rows, valid or not
 * @param commitVersion the table version that added it
 * @param timeRange null if the table has no time column or the segment has no value in it
 * @param metadata what the task that wrote it recorded
 */
public record SegmentInfo(
        String name,
        int partition,
        long rows,
        long bytes,
        long commitVersion,
        Instant committedAt,
        @Nullable TimeRange timeRange,
        Map<String, String> metadata) {
    public SegmentInfo {
        metadata = Map.copyOf(metadata);
    }
}
