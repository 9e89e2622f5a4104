package io.winnow.controller.policy;

import io.winnow.spi.data.Granularity;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TimeRange;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The time buckets that have not been idle for long enough. Segments without a time make up one bucket. */
final class RecentWrites {
    private final List<Map.Entry<Optional<TimeSpan>, Instant>> newestFirst;

    RecentWrites(List<SegmentInfo> segments, Granularity buckets, Predicate<Instant> isRecent) {
        newestFirst = segments.stream()
                .filter(segment -> isRecent.test(LastWrite.of(segment)))
                .collect(Collectors.toMap(
                        segment ->
                                Optional.ofNullable(segment.timeRange()).map(range -> TimeSpan.around(range, buckets)),
                        LastWrite::of,
                        BinaryOperator.maxBy(Comparator.<Instant>naturalOrder())))
                .entrySet()
                .stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .toList();
    }

    /** The latest of them in any bucket that the segment touches. */
    Optional<Instant> latestBeside(SegmentInfo segment) {
        TimeRange range = segment.timeRange();
        return newestFirst.stream()
                .filter(write -> write.getKey()
                        .map(span -> range != null && span.overlaps(range))
                        .orElse(range == null))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
