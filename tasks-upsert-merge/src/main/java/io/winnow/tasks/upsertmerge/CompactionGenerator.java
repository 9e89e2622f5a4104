package io.winnow.tasks.upsertmerge;

import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.TaskGenerator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Gives a subtask to each segment that has enough invalid rows. Its output has none, so an idle table comes to rest. */
final class CompactionGenerator implements TaskGenerator {
    private static final Comparator<Group> MOST_INVALID_ROWS_FIRST =
            Comparator.comparingLong(Group::invalidRows).reversed();

    @Override
    public Plan plan(PlanRequest request) {
        CompactionSettings settings = CompactionSettings.from(request.settings());
        PlanDraft draft = new PlanDraft(request);
        List<Group> due = new ArrayList<>();
        for (Candidate candidate : draft.usable()) {
            long tombstonesToRemove = settings.type().removesTombstones() ? candidate.tombstones() : 0;
            draft.admit(candidate, settings.buffer())
                    .map(counted -> new CountedSegment(counted.info(), counted.validRows() - tombstonesToRemove))
                    .ifPresent(segment -> whyNot(segment, settings)
                            .ifPresentOrElse(
                                    reason -> draft.skip(segment.info(), reason),
                                    () -> due.add(Group.of(List.of(segment)))));
        }
        return draft.finish(due, MOST_INVALID_ROWS_FIRST);
    }

    private static Optional<Reason> whyNot(CountedSegment segment, CompactionSettings settings) {
        if (segment.isClean()) {
            return Optional.of(Reason.clean());
        }
        // A segment of nothing but tombstones goes like an emptied one, but a commit must first forget its keys.
        if (settings.full() || segment.validRows() == 0) {
            return Optional.empty();
        }
        if (segment.invalidRows() < settings.count()) {
            return Optional.of(Reason.belowThreshold(segment, CompactionSettings.COUNT, settings.count()));
        }
        if (!settings.meetsPercent(segment)) {
            return Optional.of(Reason.belowThreshold(
                    segment, CompactionSettings.PERCENT, settings.percent().toPlainString()));
        }
        return Optional.empty();
    }
}
