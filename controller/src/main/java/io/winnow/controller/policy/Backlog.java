package io.winnow.controller.policy;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TimeRange;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Skip.Standing;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A plan added up, under Apache Druid's names. An interval is a UTC day, which a segment is in by its end time. */
public record Backlog(
        long bytesAwaitingCompaction,
        long bytesCompacted,
        long bytesSkipped,
        long segmentCountAwaitingCompaction,
        long segmentCountCompacted,
        long segmentCountSkipped,
        long intervalCountAwaitingCompaction,
        long intervalCountCompacted,
        long intervalCountSkipped) {
    public static final Backlog NONE = new Backlog(0, 0, 0, 0, 0, 0, 0, 0, 0);

    /** An interval stands as the first of these that any of its segments does. */
    private static final List<Standing> PRECEDENCE = List.of(Standing.AWAITING, Standing.SKIPPED, Standing.COMPACTED);

    public static Backlog of(Plan plan, List<Candidate> candidates) {
        Map<String, Standing> skipped =
                plan.skipped().stream().collect(Collectors.toMap(Skip::segment, Skip::standing));
        long[] bytes = new long[Standing.values().length];
        long[] segments = new long[bytes.length];
        Map<Instant, Standing> days = new HashMap<>();
        for (Candidate candidate : candidates) {
            SegmentInfo segment = candidate.segment();
            Standing standing = skipped.getOrDefault(segment.name(), Standing.AWAITING);
            // Superseded rows that the task leaves in place are not a job done.
            if (standing == Standing.COMPACTED && candidate.validRows().orElse(segment.rows()) < segment.rows()) {
                standing = Standing.SKIPPED;
            }
            bytes[standing.ordinal()] += segment.bytes();
            segments[standing.ordinal()]++;
            TimeRange range = segment.timeRange();
            days.merge(
                    (range == null ? segment.committedAt() : range.end()).truncatedTo(ChronoUnit.DAYS),
                    standing,
                    (one, other) -> PRECEDENCE.indexOf(one) < PRECEDENCE.indexOf(other) ? one : other);
        }
        return new Backlog(
                bytes[Standing.AWAITING.ordinal()],
                bytes[Standing.COMPACTED.ordinal()],
                bytes[Standing.SKIPPED.ordinal()],
                segments[Standing.AWAITING.ordinal()],
                segments[Standing.COMPACTED.ordinal()],
                segments[Standing.SKIPPED.ordinal()],
                Collections.frequency(days.values(), Standing.AWAITING),
                Collections.frequency(days.values(), Standing.COMPACTED),
                Collections.frequency(days.values(), Standing.SKIPPED));
    }
}
