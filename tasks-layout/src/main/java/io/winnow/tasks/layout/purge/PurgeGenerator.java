package io.winnow.tasks.layout.purge;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanBuilder;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.TaskGenerator;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Gives each segment that is due a subtask: those never checked first, then those checked longest ago. */
final class PurgeGenerator implements TaskGenerator {
    static final String WHY = "why";
    static final String REMOVALS_THROUGH = "removalsThrough";
    static final String DROP_SUPERSEDED = "dropSuperseded";

    private record Marked(Candidate candidate, PurgeMark mark) {}

    @Override
    public Plan plan(PlanRequest request) {
        PurgeSettings settings = PurgeSettings.from(request.settings());
        String rule = settings.fingerprint();
        long lastRemoval = request.lastRemovalVersion();
        PlanBuilder plan = new PlanBuilder(request);
        List<Marked> longestAgoFirst = plan.usable().stream()
                .map(candidate -> new Marked(candidate, PurgeMark.of(candidate.segment())))
                .sorted(Comparator.comparing(marked -> marked.mark().time()))
                .toList();
        for (Marked marked : longestAgoFirst) {
            SegmentInfo segment = marked.candidate().segment();
            boolean dropSuperseded = mayHoldVersionsOfPurgedKeys(marked, lastRemoval);
            Instant dueAt = marked.mark().time().plus(settings.recheckAfter());
            String why;
            if (dropSuperseded) {
                why = "Its superseded rows may be older versions of purged keys.";
            } else if (!marked.mark().rule().equals(rule)) {
                why = "It has not been checked under this rule.";
            } else if (!dueAt.isAfter(request.now())) {
                why = "Its last check is older than lastPurgeTimeThresholdPeriod.";
            } else {
                plan.skip(
                        segment,
                        Skip.Standing.COMPACTED,
                        "PURGED",
                        "It was checked under this rule within lastPurgeTimeThresholdPeriod.",
                        dueAt);
                continue;
            }
            plan.add(
                    List.of(segment),
                    Map.of(
                            WHY,
                            why,
                            REMOVALS_THROUGH,
                            Long.toString(lastRemoval),
                            DROP_SUPERSEDED,
                            Boolean.toString(dropSuperseded)));
        }
        return plan.build();
    }

    /**
     * An older version of a purged key need not match the rule, so any superseded row that was stored before the removal
     * may be one. A rewrite that committed after the removal may have read its rows before.
     */
    private static boolean mayHoldVersionsOfPurgedKeys(Marked marked, long lastRemoval) {
        SegmentInfo segment = marked.candidate().segment();
        boolean appendedSince =
                segment.commitVersion() > lastRemoval && !segment.metadata().containsKey(Marks.LAST_WRITE);
        return marked.candidate().validRows().orElseThrow() < segment.rows()
                && marked.mark().removalsThrough() < lastRemoval
                && !appendedSince;
    }
}
