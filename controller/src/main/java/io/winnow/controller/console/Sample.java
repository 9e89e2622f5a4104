package io.winnow.controller.console;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a table stood at one time.
 *
 * @param wastedBytes each segment's bytes times its share of superseded rows; null unless the servers knew of all
 */
record Sample(
        Instant at,
        long version,
        int segments,
        long bytes,
        @Nullable Long wastedBytes) {
    static final int MOST_KEPT = 600;
    private static final Duration LONGEST_KEPT = Duration.ofDays(1);

    /** The series with this at its end. The older half is thinned when it is full, so recent times keep their detail. */
    List<Sample> after(List<Sample> earlier) {
        List<Sample> all = new ArrayList<>(earlier);
        int last = all.size() - 1;
        if (last > 0 && hasFiguresOf(all.get(last)) && hasFiguresOf(all.get(last - 1))) {
            all.remove(last);
        }
        all.add(this);
        Instant oldest = at.minus(LONGEST_KEPT);
        boolean full = all.size() > MOST_KEPT;
        return IntStream.range(0, all.size())
                .filter(index -> !full || index % 2 == 0 || index > MOST_KEPT / 2)
                .filter(index ->
                        index == all.size() - 1 || all.get(index + 1).at.isAfter(oldest))
                .mapToObj(index ->
                        all.get(index).at.isBefore(oldest) ? all.get(index).takenAt(oldest) : all.get(index))
                .toList();
    }

    Sample takenAt(Instant time) {
        return new Sample(time, version, segments, bytes, wastedBytes);
    }

    private boolean hasFiguresOf(Sample other) {
        return segments == other.segments && bytes == other.bytes && Objects.equals(wastedBytes, other.wastedBytes);
    }
}
