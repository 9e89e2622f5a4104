package io.winnow.table.state;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TimeRange;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One immutable Parquet file of one partition.
 *
 * @param id never used twice; a name may be, once its segment is gone
 * @param sequence its place among the partition's segments, in commit order
 * @param crc CRC-32 of the whole file
 * @param file its key in the deep store
 * @param version the commit that added it
 */
public record Segment(
        String id,
        String name,
        int partition,
        int epoch,
        long sequence,
        long rows,
        long bytes,
        long crc,
        String file,
        @Nullable TimeRange timeRange,
        long version,
        Instant committedAt,
        Map<String, String> metadata) {
    public static final Comparator<Segment> COMMIT_ORDER = Comparator.comparingLong(Segment::version)
            .thenComparingInt(Segment::partition)
            .thenComparingLong(Segment::sequence);

    public Segment {
        metadata = metadata.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(metadata));
    }

    public SegmentInfo info() {
        return new SegmentInfo(name, partition, rows, bytes, version, committedAt, timeRange, metadata);
    }

    /** Without its mark for a rescale. */
    public Segment undivided() {
        return withMetadata(Persistent.map(metadata).minus(Marks.RESCALED));
    }

    public Segment withMetadata(Map<String, String> next) {
        return new Segment(
                id, name, partition, epoch, sequence, rows, bytes, crc, file, timeRange, version, committedAt, next);
    }

    public static List<String> names(Collection<Segment> segments) {
        return segments.stream().map(Segment::name).toList();
    }
}
