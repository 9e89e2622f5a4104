package io.winnow.spi.data;

import java.time.Instant;

/** The smallest and largest value of the time column in a segment, both included. */
public record TimeRange(Instant start, Instant end) {
    public TimeRange {
        if (end.isBefore(start)) {
            throw new IllegalArgumentException("End " + end + " is before start " + start);
        }
    }
}
