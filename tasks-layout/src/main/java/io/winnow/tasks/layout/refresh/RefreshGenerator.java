package io.winnow.tasks.layout.refresh;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanBuilder;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.TaskGenerator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Plans the segments that differ from the layout. Unless the layout says where segments end, each is a subtask of its
 * own, and their sizes are left to the merging tasks.
 */
final class RefreshGenerator implements TaskGenerator {
    /** Marks that tell a rollup what to leave alone. An output has them only if its inputs agree. */
    private static final List<String> KEPT_APART = List.of(Marks.LEVEL, Marks.SHOULD_NOT_MERGE);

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
        return segment.partition() + " "
                + KEPT_APART.stream().map(segment.metadata()::get).toList();
    }
}
