package io.winnow.tasks.layout.purge;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.tasks.layout.PlanBuilder;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives each segment that is due a subtask: those never checked first, then those checked longest ago. */
final class PurgeGenerator implements TaskGenerator {
    static final String WHY = "why";
    static final String REMOVALS_THROUGH = "removalsThrough";
    static final String DROP_SUPERSEDED = "dropSuperseded";

    @Override
    public Plan plan(PlanRequest request) {
        PurgeSettings settings = PurgeSettings.from(request.settings());
        String rule = settings.fingerprint();
        PlanBuilder plan = new PlanBuilder(request);
        List<Candidate> longestAgoFirst = plan.usable().stream()
                .sorted(Comparator.comparing(candidate ->
                        PurgeMark.of(candidate.segment()).map(PurgeMark::time).orElse(Instant.MIN)))
                .toList();
        for (Candidate candidate : longestAgoFirst) {
            SegmentInfo segment = candidate.segment();
            Optional<PurgeMark> mark = PurgeMark.of(segment);
            // An older version of a purged key need not match the rule, so any superseded row may be one.
            boolean dropSuperseded = candidate.validRows().orElseThrow() < segment.rows()
                    && mark.map(PurgeMark::removalsThrough).orElse(0L) < request.lastRemovalVersion();
            Optional<Instant> dueAt = mark.filter(last -> last.rule().equals(rule))
                    .map(last -> last.time().plus(settings.recheckAfter()));
            if (!dropSuperseded && dueAt.filter(request.now()::isBefore).isPresent()) {
                plan.skip(
                        segment,
                        Skip.Standing.COMPACTED,
                        "PURGED",
                        "It was checked under this rule within lastPurgeTimeThresholdPeriod.",
                        dueAt.get());
                continue;
            }
            String why = dropSuperseded
                    ? "Its superseded rows may be older versions of purged keys."
                    : dueAt.isEmpty()
                            ? "It has not been checked under this rule."
                            : "Its last check is older than lastPurgeTimeThresholdPeriod.";
            plan.add(
                    List.of(segment),
                    Map.of(
                            WHY,
                            why,
                            REMOVALS_THROUGH,
                            Long.toString(request.lastRemovalVersion()),
                            DROP_SUPERSEDED,
                            Boolean.toString(dropSuperseded)));
        }
        return plan.build();
    }
}
