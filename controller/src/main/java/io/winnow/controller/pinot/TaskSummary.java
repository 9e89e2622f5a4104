package io.winnow.controller.pinot;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Running and waiting subtasks, by their table's server tenant and by type. What has none is left out. */
public record TaskSummary(int totalRunningTasks, int totalWaitingTasks, List<OfTenant> taskBreakdown) {
    public record OfTenant(String tenant, int runningTasks, int waitingTasks, List<OfType> taskTypeBreakdown) {}

    public record OfType(String taskType, int runningCount, int waitingCount) {}

    static TaskSummary of(Queues queues, @Nullable String onlyTenant) {
        Map<String, Map<String, List<Job.Subtask>>> active = new TreeMap<>();
        for (Job job : queues.all()) {
            SubtaskCount count = SubtaskCount.of(job.subtasks());
            if (count.running() + count.waiting() > 0) {
                queues.tableOf(job)
                        .map(table ->
                                table.config().source().at("/tenants/server").asText("DefaultTenant"))
                        .filter(tenant -> onlyTenant == null || onlyTenant.equals(tenant))
                        .ifPresent(tenant -> active.computeIfAbsent(tenant, absent -> new TreeMap<>())
                                .computeIfAbsent(job.task().taskType(), absent -> new ArrayList<>())
                                .addAll(job.subtasks()));
            }
        }
        List<OfTenant> tenants = active.entrySet().stream()
                .map(tenant -> ofTenant(tenant.getKey(), tenant.getValue()))
                .toList();
        return new TaskSummary(
                tenants.stream().mapToInt(OfTenant::runningTasks).sum(),
                tenants.stream().mapToInt(OfTenant::waitingTasks).sum(),
                tenants);
    }

    private static OfTenant ofTenant(String tenant, Map<String, List<Job.Subtask>> byType) {
        List<OfType> types = new ArrayList<>();
        byType.forEach((type, subtasks) -> {
            SubtaskCount count = SubtaskCount.of(subtasks);
            types.add(new OfType(type, count.running(), count.waiting()));
        });
        return new OfTenant(
                tenant,
                types.stream().mapToInt(OfType::runningCount).sum(),
                types.stream().mapToInt(OfType::waitingCount).sum(),
                types);
    }
}
