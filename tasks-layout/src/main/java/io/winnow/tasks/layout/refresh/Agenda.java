package io.winnow.tasks.layout.refresh;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanBuilder;
import io.winnow.spi.plan.Skip;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Turns decisions about segments into a plan that gives its reasons, with the newest work first. */
final class Agenda {
    private static final Difference SUPERSEDED =
            new Difference(Choosing.STRATEGY.key(), "It has superseded rows, and compact_strategy is FULL.");

    private final Layout layout;
    private final Choosing.Strategy strategy;
    private final PlanBuilder plan;
    private final List<Work> work = new ArrayList<>();

    private record Work(List<SegmentInfo> inputs, Map<String, String> parameters) {
        Instant endTime() {
            return Collections.max(inputs.stream().map(Choosing::endTime).toList());
        }
    }

    /** Why a segment that has the layout stays as it is. */
    record Rest(Skip.Standing standing, String code, String reason) {
        static final Rest UP_TO_DATE = new Rest(
                Skip.Standing.COMPACTED,
                "UP_TO_DATE",
                "It has the schema's columns, and the layout that sortedColumn and this task's settings declare.");
    }

    Agenda(Layout layout, Choosing.Strategy strategy, PlanBuilder plan) {
        this.layout = layout;
        this.strategy = strategy;
        this.plan = plan;
    }

    void alone(Member member) {
        alone(member, Rest.UP_TO_DATE);
    }

    /** Gives the segment a subtask of its own, if anything about it differs. */
    void alone(Member member, Rest otherwise) {
        if (member.differences().isEmpty() && !dropsSuperseded(member)) {
            plan.skip(member.segment(), otherwise.standing(), otherwise.code(), otherwise.reason(), null);
        } else {
            Cutting cutting = layout.cutting();
            add(
                    List.of(member),
                    cutting != null && !cutting.differences(member.segment()).isEmpty());
        }
    }

    void cutTogether(List<Member> members) {
        add(members, true);
    }

    Plan build() {
        work.stream()
                .sorted(Comparator.comparing(Work::endTime).reversed())
                .forEach(each -> plan.add(each.inputs(), each.parameters()));
        return plan.build();
    }

    private void add(List<Member> members, boolean cut) {
        boolean dropSuperseded = members.stream().anyMatch(this::dropsSuperseded);
        List<Difference> reasons = members.stream()
                .flatMap(member -> (dropsSuperseded(member) ? member.with(SUPERSEDED) : member).differences().stream())
                .toList();
        // Rows that are equal in the order keep that of their commits.
        List<SegmentInfo> inputs = members.stream()
                .map(Member::segment)
                .sorted(Comparator.comparingLong(SegmentInfo::commitVersion))
                .toList();
        work.add(new Work(inputs, new Job(cut, dropSuperseded).parameters(reasons)));
    }

    private boolean dropsSuperseded(Member member) {
        return strategy == Choosing.Strategy.FULL
                && member.rows() < member.segment().rows();
    }
}
