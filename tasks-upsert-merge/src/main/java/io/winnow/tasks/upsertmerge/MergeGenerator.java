package io.winnow.tasks.upsertmerge;

import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.TaskGenerator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Gives each partition subtasks for its groups with the highest gain. */
final class MergeGenerator implements TaskGenerator {
    /** Sorts are stable, so a tie goes to the older group, and then to the lower partition. */
    private static final Comparator<Group> HIGHEST_GAIN_FIRST =
            Comparator.comparingDouble(Group::gain).reversed();

    @Override
    public Plan plan(PlanRequest request) {
        MergeSettings settings = MergeSettings.from(request.settings());
        PlanDraft draft = new PlanDraft(request);
        List<Group> bestOfEachPartition = new ArrayList<>();
        byPartition(request.segments()).forEach((partition, candidates) -> {
            List<Group> groups = PartitionRuns.of(candidates, settings, draft).stream()
                    .flatMap(run -> RunGrouper.group(run, settings, draft).stream())
                    .toList();
            Reason passedOver = request.settings()
                    .find(Choosing.SEARCH_ORDER)
                    .map(order -> Reason.laterInOrder(partition, settings, order))
                    .orElseGet(() -> Reason.lowerGain(partition, settings));
            bestOfEachPartition.addAll(
                    draft.takeFirst(groups, HIGHEST_GAIN_FIRST, settings.groupsPerPartition(), passedOver));
        });
        return draft.finish(bestOfEachPartition, HIGHEST_GAIN_FIRST);
    }

    private static Map<Integer, List<Candidate>> byPartition(List<Candidate> candidates) {
        return candidates.stream()
                .collect(Collectors.groupingBy(
                        candidate -> candidate.segment().partition(), TreeMap::new, Collectors.toList()));
    }
}
