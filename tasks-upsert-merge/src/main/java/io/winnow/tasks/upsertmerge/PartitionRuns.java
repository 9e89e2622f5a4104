package io.winnow.tasks.upsertmerge;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Skip;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One partition's segments, sorted into those that may merge, those to drop and those to leave alone.
 *
 * @param runs in time order. A withheld, uncounted or full segment lies between two runs, so no merge reaches across it.
 */
record PartitionRuns(List<List<CountedSegment>> runs, List<String> drop, List<Skip> skipped) {
    private static final Comparator<Candidate> TIME_ORDER = Comparator.comparing(
            Candidate::segment,
            Comparator.comparing(PartitionRuns::endTime).thenComparingLong(SegmentInfo::commitVersion));

    static PartitionRuns of(List<Candidate> partition, MergeSettings settings, Instant now) {
        List<List<CountedSegment>> runs = new ArrayList<>();
        List<String> drop = new ArrayList<>();
        List<Skip> skipped = new ArrayList<>();
        List<CountedSegment> run = new ArrayList<>();
        for (Candidate candidate : partition.stream().sorted(TIME_ORDER).toList()) {
            SegmentInfo segment = candidate.segment();
            Optional<Reason> barrier = barrier(candidate, settings);
            if (barrier.isPresent()) {
                skipped.add(barrier.get().skip(segment.name()));
                endRun(run, runs);
                continue;
            }
            long validRows = candidate.validRows().orElseThrow();
            Instant eligibleAt = agedFrom(segment).plus(settings.buffer());
            if (validRows == 0) {
                drop.add(segment.name());
            } else if (eligibleAt.isAfter(now)) {
                skipped.add(Reason.tooYoung(settings, eligibleAt).skip(segment.name()));
            } else {
                run.add(new CountedSegment(segment, validRows));
            }
        }
        endRun(run, runs);
        return new PartitionRuns(List.copyOf(runs), List.copyOf(drop), List.copyOf(skipped));
    }

    private static Optional<Reason> barrier(Candidate candidate, MergeSettings settings) {
        if (candidate.withheld() != null) {
            return Optional.of(Reason.withheld(candidate.withheld()));
        }
        if (candidate.validRows().isEmpty()) {
            return Optional.of(Reason.validRowsUnknown());
        }
        SegmentInfo segment = candidate.segment();
        if (candidate.validRows().getAsLong() == segment.rows() && SizeCut.fills(segment, settings.maxOutputBytes())) {
            return Optional.of(Reason.full(settings));
        }
        return Optional.empty();
    }

    private static void endRun(List<CountedSegment> run, List<List<CountedSegment>> runs) {
        if (!run.isEmpty()) {
            runs.add(List.copyOf(run));
            run.clear();
        }
    }

    private static Instant endTime(SegmentInfo segment) {
        return segment.timeRange() == null
                ? segment.committedAt()
                : segment.timeRange().end();
    }

    /** The commit caps the end time, so that one row dated in the far future cannot keep its segment young. */
    private static Instant agedFrom(SegmentInfo segment) {
        Instant end = endTime(segment);
        return end.isBefore(segment.committedAt()) ? end : segment.committedAt();
    }
}
