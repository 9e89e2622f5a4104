package io.winnow.tasks.upsertmerge;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Choosing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Sorts one partition's segments into runs: neighbours that are all free to merge. */
final class PartitionRuns {
    private static final Comparator<Candidate> TIME_ORDER = Comparator.comparing(
            Candidate::segment, Comparator.comparing(Choosing::endTime).thenComparingLong(SegmentInfo::commitVersion));

    private PartitionRuns() {}

    /**
     * The runs, in time order. The draft learns of every other segment. One that is withheld, uncounted or cut lies
     * between two runs, so no merge reaches across it.
     */
    static List<List<CountedSegment>> of(List<Candidate> partition, MergeSettings settings, PlanDraft draft) {
        List<List<CountedSegment>> runs = new ArrayList<>();
        List<CountedSegment> run = new ArrayList<>();
        for (Candidate candidate : partition.stream().sorted(TIME_ORDER).toList()) {
            if (candidate.withheld() != null || candidate.validRows().isEmpty()) {
                endRun(run, runs);
            } else if (candidate.validRows().getAsLong() > 0) {
                Optional<Reason> cut = cutOnPurpose(candidate, settings);
                if (cut.isPresent()) {
                    draft.skip(candidate.segment(), cut.get());
                    endRun(run, runs);
                } else {
                    draft.admit(candidate, settings.buffer()).ifPresent(run::add);
                }
            }
        }
        endRun(run, runs);
        return runs;
    }

    /** Whatever cut the segment would cut a merged one again, for ever. */
    private static Optional<Reason> cutOnPurpose(Candidate candidate, MergeSettings settings) {
        SegmentInfo segment = candidate.segment();
        long validRows = candidate.validRows().orElseThrow();
        String cutBy = segment.metadata().get(Marks.CUT_BY);
        if (cutBy != null) {
            return Optional.of(Reason.cutByLayout(cutBy));
        }
        if (validRows == segment.rows() && SizeCut.fills(segment, settings.maxOutputBytes())) {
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
}
