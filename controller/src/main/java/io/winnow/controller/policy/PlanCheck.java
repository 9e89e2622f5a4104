package io.winnow.controller.policy;

import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Subtask;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds a generator's plan to the contract. */
public final class PlanCheck {
    private PlanCheck() {}

    /** The plan with exactly one reason for each segment that it neither rewrites nor drops. */
    public static Plan completed(Plan plan, List<Candidate> candidates, String taskType) {
        Map<String, Candidate> unused = new LinkedHashMap<>();
        candidates.forEach(candidate -> unused.put(candidate.segment().name(), candidate));
        for (Subtask subtask : plan.subtasks()) {
            Set<Integer> partitions = subtask.inputs().stream()
                    .map(input -> take(unused, input, taskType).segment().partition())
                    .collect(Collectors.toSet());
            if (partitions.size() != 1) {
                throw fault(taskType, "a subtask whose inputs are not of exactly one partition: " + subtask.inputs());
            }
        }
        plan.drop().forEach(segment -> take(unused, segment, taskType));
        Map<String, Skip> reasons = plan.skipped().stream()
                .collect(Collectors.toMap(Skip::segment, skip -> skip, (first, second) -> first));
        List<Skip> skipped = new ArrayList<>();
        unused.forEach((name, candidate) -> skipped.add(Optional.ofNullable(candidate.withheld())
                .or(() -> Optional.ofNullable(reasons.get(name)))
                .orElseGet(() -> new Skip(
                        name,
                        Skip.Standing.COMPACTED,
                        "NOT_CHOSEN",
                        taskType + " passed it over and gave no reason.",
                        null))));
        return new Plan(plan.subtasks(), plan.drop(), skipped, plan.watermarks(), plan.rescaleTo());
    }

    private static Candidate take(Map<String, Candidate> unused, String segment, String taskType) {
        Candidate candidate = unused.remove(segment);
        if (candidate == null || candidate.withheld() != null) {
            throw fault(taskType, "work on " + segment + ", which is withheld, used twice or not a live segment");
        }
        return candidate;
    }

    private static WinnowException fault(String taskType, String what) {
        return new WinnowException(ErrorCode.PLUGIN_FAULT, taskType + " planned " + what + ". Fix the plugin.");
    }
}
