package io.winnow.tasks.upsertmerge;

import io.winnow.spi.plan.Choosing;
import java.time.Instant;
import java.util.List;

/**
 * Neighbouring segments that one subtask could rewrite, oldest first.
 *
 * @param gain invalid rows and segments removed, per valid row written
 */
record Group(List<CountedSegment> segments, long invalidRows, double gain) {
    static Group of(List<CountedSegment> segments) {
        long invalid = segments.stream().mapToLong(CountedSegment::invalidRows).sum();
        long written = segments.stream().mapToLong(CountedSegment::validRows).sum();
        return new Group(List.copyOf(segments), invalid, (double) (invalid + segments.size() - 1) / written);
    }

    Instant endTime() {
        return Choosing.endTime(segments.get(segments.size() - 1).info());
    }
}
