package io.winnow.tasks.upsertmerge;

import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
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
        List<String> drop = new ArrayList<>();
        List<Skip> skipped = new ArrayList<>();
        List<Group> bestOfEachPartition = new ArrayList<>();
        byPartition(request.segments()).forEach((partition, candidates) -> {
            PartitionRuns sorted = PartitionRuns.of(candidates, settings, request.now());
            drop.addAll(sorted.drop());
            skipped.addAll(sorted.skipped());
            List<Group> groups = new ArrayList<>();
            for (List<CountedSegment> run : sorted.runs()) {
                RunGrouper.Grouping grouping = RunGrouper.group(run, settings);
                groups.addAll(grouping.groups());
                skipped.addAll(grouping.skipped());
            }
            bestOfEachPartition.addAll(
                    takeBest(groups, settings.groupsPerPartition(), Reason.lowerGain(partition), skipped));
        });
        List<Group> chosen = takeBest(bestOfEachPartition, settings.maxSubtasks(), Reason.taskLimit(settings), skipped);
        return new Plan(chosen.stream().map(Group::toSubtask).toList(), drop, skipped);
    }

    private static Map<Integer, List<Candidate>> byPartition(List<Candidate> candidates) {
        return candidates.stream()
                .collect(Collectors.groupingBy(
                        candidate -> candidate.segment().partition(), TreeMap::new, Collectors.toList()));
    }

    /** Returns up to {@code count} groups, best first, and adds the segments of all others to {@code skipped}. */
    private static List<Group> takeBest(List<Group> groups, long count, Reason passedOver, List<Skip> skipped) {
        List<Group> ranked = groups.stream().sorted(HIGHEST_GAIN_FIRST).toList();
        int taken = (int) Math.min(count, ranked.size());
        for (Group group : ranked.subList(taken, ranked.size())) {
            group.segments().forEach(segment -> skipped.add(passedOver.skip(segment.name())));
        }
        return ranked.subList(0, taken);
    }
}
