package io.winnow.tasks.upsertmerge;

import io.winnow.spi.plan.Subtask;
import java.util.List;
import java.util.Map;

/**
 * Neighbouring segments that one subtask could merge, oldest first.
 *
 * @param gain invalid rows and segments removed, per valid row written
 */
record Group(List<CountedSegment> segments, double gain) {
    static Group of(List<CountedSegment> segments) {
        long removed = segments.stream().mapToLong(CountedSegment::invalidRows).sum() + segments.size() - 1;
        long written = segments.stream().mapToLong(CountedSegment::validRows).sum();
        return new Group(List.copyOf(segments), (double) removed / written);
    }

    Subtask toSubtask() {
        return new Subtask(segments.stream().map(CountedSegment::name).toList(), Map.of());
    }
}
