package io.winnow.tasks.upsertmerge;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A plan in the making, and the decisions that both upsert tasks make alike. */
final class PlanDraft {
    private final PlanRequest request;
    private final List<String> drop = new ArrayList<>();
    private final List<Skip> skipped = new ArrayList<>();

    PlanDraft(PlanRequest request) {
        this.request = request;
    }

    /** Why no upsert task may rewrite or drop the segment. */
    static Optional<Reason> unavailable(Candidate candidate) {
        if (candidate.withheld() != null) {
            return Optional.of(Reason.withheld(candidate.withheld()));
        }
        return candidate.validRows().isEmpty() ? Optional.of(Reason.validRowsUnknown()) : Optional.empty();
    }

    /** The segment, if it may be rewritten. Any other is skipped or, if it has no valid row, dropped. */
    Optional<CountedSegment> admit(Candidate candidate, Duration buffer) {
        SegmentInfo segment = candidate.segment();
        Optional<Reason> unavailable = unavailable(candidate);
        Instant eligibleAt = agedFrom(segment).plus(buffer);
        if (unavailable.isPresent()) {
            skip(segment, unavailable.get());
        } else if (candidate.validRows().orElseThrow() == 0) {
            drop.add(segment.name());
        } else if (eligibleAt.isAfter(request.now())) {
            skip(segment, Reason.tooYoung(buffer, eligibleAt));
        } else {
            return Optional.of(new CountedSegment(segment, candidate.validRows().orElseThrow()));
        }
        return Optional.empty();
    }

    void skip(SegmentInfo segment, Reason reason) {
        skipped.add(reason.skip(segment.name()));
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
        long limit = SharedSettings.maxSubtasks(request.settings());
        List<Group> chosen = takeFirst(groups, ownOrder, limit, Reason.taskLimit(limit));
        return new Plan(chosen.stream().map(Group::toSubtask).toList(), drop, skipped);
    }

    /** The commit caps the end time, so that one row dated in the far future cannot keep its segment young. */
    private static Instant agedFrom(SegmentInfo segment) {
        Instant end = Choosing.endTime(segment);
        return end.isBefore(segment.committedAt()) ? end : segment.committedAt();
    }
}
