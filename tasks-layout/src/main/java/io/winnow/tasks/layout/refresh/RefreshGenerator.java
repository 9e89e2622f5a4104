package io.winnow.tasks.layout.refresh;

import io.winnow.spi.plan.Choosing;
import java.util.stream.Collectors;
import java.util.List;
import io.winnow.spi.plan.Plan;
import io.winnow.tasks.layout.PlanBuilder;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.TaskGenerator;
import java.util.TreeMap;

/**
 * Plans the segments that differ from the layout. Unless the layout says where segments end, each is a subtask of its
 * own, and their sizes are left to the merging tasks.
 */
final class RefreshGenerator implements TaskGenerator {
    /** A segment with rows of two levels would have neither, and be rolled up, divided and combined for ever. */
    private static final String MERGE_LEVEL = "MergeRollupTask.mergeLevel";

    @Override
    public Plan plan(PlanRequest request) {
        Layout layout = RefreshSettings.layout(request.table(), request.settings());
        PlanBuilder plan = new PlanBuilder(request);
        Agenda agenda = new Agenda(layout, request.settings().get(Choosing.STRATEGY), plan);
        List<Member> members = plan.usable().stream()
                .map(candidate -> new Member(
                        candidate.segment(),
                        candidate.validRows().orElseThrow(),
                        layout.differences(candidate.segment())))
                .toList();
        if (layout.cutting() == null) {
            members.forEach(agenda::alone);
        } else {
            CutPlanner planner = new CutPlanner(layout, request, agenda);
            members.stream()
                    .collect(Collectors.groupingBy(RefreshGenerator::family, TreeMap::new, Collectors.toList()))
                    .values()
                    .forEach(planner::plan);
        }
        return agenda.build();
    }

    /** Only segments of one family are rewritten together. */
    private static String family(Member member) {
        SegmentInfo segment = member.segment();
        return segment.partition() + " " + segment.metadata().getOrDefault(MERGE_LEVEL, "");
    }
}
