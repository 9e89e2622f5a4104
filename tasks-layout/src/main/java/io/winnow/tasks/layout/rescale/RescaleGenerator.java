package io.winnow.tasks.layout.rescale;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanBuilder;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.TaskGenerator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Plans every segment that is not yet divided, with its neighbours in time. */
final class RescaleGenerator implements TaskGenerator {
    private static final int MAX_SEGMENTS_PER_SUBTASK = 1_000;

    /** A segment with one of these marks ends where it does for a reason, and would lose the mark among others. */
    private static final List<String> DIVIDED_ALONE = List.of(Marks.CUT_BY, Marks.LEVEL, Marks.SHOULD_NOT_MERGE);

    @Override
    public Plan plan(PlanRequest request) {
        int target = request.settings().get(RescaleTask.PARTITIONS).intValue();
        PlanBuilder plan = new PlanBuilder(request);
        Map<Integer, List<Candidate>> undivided = new TreeMap<>();
        for (Candidate candidate : plan.usable()) {
            SegmentInfo segment = candidate.segment();
            if (target == request.table().partitions()) {
                plan.skip(
                        segment,
                        Skip.Standing.COMPACTED,
                        "AT_SCALE",
                        "The table has " + target + " partitions (numPartitions).",
                        null);
            } else if (segment.metadata().getOrDefault(Marks.RESCALED, "").endsWith("/" + target)) {
                plan.skip(
                        segment,
                        Skip.Standing.AWAITING,
                        "DIVIDED",
                        "It lies within one of the " + target
                                + " new partitions. The table switches once every segment does.",
                        null);
            } else {
                undivided
                        .computeIfAbsent(segment.partition(), absent -> new ArrayList<>())
                        .add(candidate);
            }
        }
        Map<String, String> parameters =
                Map.of("why", "The table goes from " + request.table().partitions() + " to " + target + " partitions.");
        long maxRows = request.settings().get(RescaleTask.MAX_ROWS);
        undivided
                .values()
                .forEach(candidates -> groups(candidates, maxRows).forEach(group -> plan.add(group, parameters)));
        return plan.build().withRescaleTo(target);
    }

    private static List<List<SegmentInfo>> groups(List<Candidate> candidates, long maxRows) {
        List<List<SegmentInfo>> groups = new ArrayList<>();
        List<SegmentInfo> open = new ArrayList<>();
        long rows = 0;
        for (Candidate candidate : candidates.stream()
                .sorted(Comparator.comparing(each -> Choosing.endTime(each.segment())))
                .toList()) {
            long valid = candidate.validRows().orElseThrow();
            if (DIVIDED_ALONE.stream().anyMatch(candidate.segment().metadata()::containsKey)) {
                groups.add(List.of(candidate.segment()));
                continue;
            }
            if (open.isEmpty() || rows + valid > maxRows || open.size() == MAX_SEGMENTS_PER_SUBTASK) {
                open = new ArrayList<>();
                groups.add(open);
                rows = 0;
            }
            open.add(candidate.segment());
            rows += valid;
        }
        return groups;
    }
}
