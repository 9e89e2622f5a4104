package io.winnow.controller.policy;

import io.winnow.spi.data.Granularity;
import io.winnow.spi.data.TimeRange;
import java.time.Instant;

/** The times from {@code start} up to but not including {@code end}. */
public record TimeSpan(Instant start, Instant end) {
    /** The whole buckets that the range touches. */
    static TimeSpan around(TimeRange range, Granularity buckets) {
        return new TimeSpan(buckets.start(range.start()), buckets.end(range.end()));
    }

    boolean overlaps(TimeRange range) {
        return range.start().isBefore(end) && !range.end().isBefore(start);
    }
}
