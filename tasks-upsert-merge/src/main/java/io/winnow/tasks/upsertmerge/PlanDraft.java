package io.winnow.tasks.upsertmerge;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanBuilder;
import io.winnow.spi.plan.PlanRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A plan in the making, and the decisions that both upsert tasks make alike. */
final class PlanDraft {
    private final PlanRequest request;
    private final PlanBuilder plan;

    PlanDraft(PlanRequest request) {
        this.request = request;
        this.plan = new PlanBuilder(request);
    }

    List<Candidate> usable() {
        return plan.usable();
    }

    /** A usable segment, if it is old enough to be rewritten. Any other is skipped. */
    Optional<CountedSegment> admit(Candidate candidate, Duration buffer) {
        SegmentInfo segment = candidate.segment();
        Instant eligibleAt = agedFrom(segment).plus(buffer);
        if (eligibleAt.isAfter(request.now())) {
            skip(segment, Reason.tooYoung(buffer, eligibleAt));
            return Optional.empty();
        }
        return Optional.of(new CountedSegment(segment, candidate.validRows().orElseThrow()));
    }

    void skip(SegmentInfo segment, Reason reason) {
        plan.skip(segment, reason.standing(), reason.code(), reason.sentence(), reason.eligibleAt());
    }

    /** Returns the first groups, by {@code searchOrder} and then the task's own order, and skips the others. */
    List<Group> takeFirst(List<Group> groups, Comparator<Group> ownOrder, long count, Reason passedOver) {
        List<Group> ranked = groups.stream()
                .sorted(Choosing.order(request.settings(), Group::endTime, ownOrder))
                .toList();
        int taken = (int) Math.min(count, ranked.size());
        for (Group group : ranked.subList(taken, ranked.size())) {
            group.segments().forEach(segment -> skip(segment.info(), passedOver));
        }
        return ranked.subList(0, taken);
    }

    /** Gives a subtask to as many of the groups as {@code tableMaxNumTasks} allows. */
    Plan finish(List<Group> groups, Comparator<Group> ownOrder) {
        groups.stream()
                .sorted(ownOrder)
                .forEach(group -> plan.add(
                        group.segments().stream().map(CountedSegment::info).toList(), Map.of()));
        return plan.build();
    }

    /** The commit caps the end time, so that one row dated in the far future cannot keep its segment young. */
    private static Instant agedFrom(SegmentInfo segment) {
        Instant end = Choosing.endTime(segment);
        return end.isBefore(segment.committedAt()) ? end : segment.committedAt();
    }
}
