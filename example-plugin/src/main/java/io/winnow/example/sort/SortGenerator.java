package io.winnow.example.sort;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanBuilder;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip.Standing;
import io.winnow.spi.plan.TaskGenerator;
import java.util.List;
import java.util.Map;

/** One subtask for each segment without the mark. Each leaves one such segment fewer, so the table comes to rest. */
final class SortGenerator implements TaskGenerator {
    @Override
    public Plan plan(PlanRequest request) {
        SortSettings settings = SortSettings.from(request.settings());
        PlanBuilder plan = new PlanBuilder(request);
        for (Candidate candidate : plan.usable()) {
            SegmentInfo segment = candidate.segment();
            if (settings.mark().equals(segment.metadata().get(SortSettings.MARK))) {
                plan.skip(segment, Standing.COMPACTED, "SORTED", "It is sorted by " + settings.mark() + ".", null);
            } else if (candidate.validRows().orElseThrow() > settings.maxRows()) {
                String reason = "It has more valid rows than " + SortSettings.MAX_ROWS.key() + ".";
                plan.skip(segment, Standing.SKIPPED, "TOO_MANY_ROWS", reason, null);
            } else {
                plan.add(List.of(segment), Map.of());
            }
        }
        return plan.build();
    }
}
