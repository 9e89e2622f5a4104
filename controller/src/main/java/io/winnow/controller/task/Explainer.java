package io.winnow.controller.task;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.winnow.controller.catalog.ClusterControls;
import io.winnow.controller.integrity.DamageView;
import io.winnow.controller.policy.Backlog;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.controller.policy.TaskPolicy;
import io.winnow.table.state.Folds;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PartitionState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.Step;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts together all that bears on whether a table is being worked on. */
public record Explainer(Planner planner, Triggers triggers, Dispatcher dispatcher, GeneratorRuns runs, Clock clock) {
    public record TableStatus(
            String tableName,
            long version,
            List<TypeStatus> latestStatus,
            List<PartitionStatus> partitions,
            @JsonUnwrapped DamageView damage) {}

    public enum ScheduleStatus {
        RUNNING,
        /** Nothing triggers it by itself. */
        NOT_ENABLED,
        /** Stopped, suspended or excluded. */
        SUSPENDED
    }

    /**
     * @param inherited whether the table has the type from the cluster configs, and not from its own config
     * @param plannedSubtasks how many a run would start now
     * @param skippedBy how many segments each reason code accounts for
     * @param notices whatever stands in the way, in sentences
     */
    public record TypeStatus(
            String taskType,
            boolean inherited,
            ScheduleStatus scheduleStatus,
            @JsonUnwrapped Backlog backlog,
            int plannedSubtasks,
            Map<String, Long> skippedBy,
            List<Triggers.Described> triggers,
            @Nullable Instant lastRunAt,
            List<String> unfinishedTasks,
            List<String> notices) {}

    /** @param commitsSinceSnapshot steps that the newest snapshot does not show */
    public record PartitionStatus(
            int partition,
            int segments,
            @Nullable Long snapshotVersion,
            @Nullable Long snapshotAgeMs,
            int commitsSinceSnapshot) {}

    public TableStatus status(LogState state, TableState table, ClusterControls controls) {
        Map<Integer, List<Segment>> segments = TableState.byPartition(table.segmentsInOrder());
        return new TableStatus(
                table.name().toString(),
                state.version(),
                TaskConfigs.of(controls).on(table.config()).entrySet().stream()
                        .map(task -> typeStatus(state, table, task.getKey(), task.getValue(), controls))
                        .toList(),
                IntStream.range(0, table.config().partitioning().count())
                        .mapToObj(partition -> partitionStatus(
                                partition, table.partition(partition), segments.getOrDefault(partition, List.of())))
                        .toList(),
                DamageView.of(List.of(table)));
    }

    private TypeStatus typeStatus(
            LogState state, TableState table, String taskType, Map<String, String> given, ClusterControls controls) {
        Planner.Planned planned = planner.planOrExplain(state, table, taskType, given);
        TaskPolicy policy = TaskPolicy.of(table, taskType, Map.of(), controls);
        Optional<String> blocked = policy.blocked();
        List<Triggers.Described> described = triggers.describe(taskType, given);
        boolean fires = triggers.enabled()
                && described.stream()
                        .anyMatch(trigger -> trigger.nextFirings() == null
                                || !trigger.nextFirings().isEmpty());
        List<String> unfinished = state.unfinishedTasks().stream()
                .filter(task -> task.taskType().equals(taskType) && task.table().equals(TableRef.of(table)))
                .map(TaskRecord::id)
                .toList();
        Optional<GeneratorRuns.Record> record = runs.find(table.name(), taskType);
        Set<String> notices = new LinkedHashSet<>();
        blocked.ifPresent(notices::add);
        triggers.warning(taskType, given).ifPresent(notices::add);
        record.filter(GeneratorRuns.Record::lastFailed)
                .ifPresent(failed -> notices.add("The last run failed: "
                        + failed.errors().get(failed.errors().lastKey())));
        unfinished.forEach(task -> dispatcher.whyWaiting(task).ifPresent(notices::add));
        if (Folds.isFold(taskType) && blocked.isEmpty()) {
            // With no minion no fold is recorded, so there is no waiting task to tell of it.
            dispatcher.whyNoMinion(taskType, policy.tag()).ifPresent(notices::add);
        }
        notices.addAll(planned.problems());
        return new TypeStatus(
                taskType,
                !table.config().tasks().containsKey(taskType),
                blocked.isPresent()
                        ? ScheduleStatus.SUSPENDED
                        : fires ? ScheduleStatus.RUNNING : ScheduleStatus.NOT_ENABLED,
                Backlog.of(planned.plan(), planned.candidates()),
                planned.plan().subtasks().size(),
                planned.skippedBy(),
                described,
                record.flatMap(known -> known.successes().stream().findFirst()).orElse(null),
                unfinished,
                List.copyOf(notices));
    }

    private PartitionStatus partitionStatus(int partition, PartitionState state, List<Segment> segments) {
        Optional<SnapshotRef> newest = state.snapshots().stream().reduce((older, newer) -> newer);
        return new PartitionStatus(
                partition,
                segments.size(),
                newest.map(SnapshotRef::version).orElse(null),
                newest.map(snapshot -> Duration.between(snapshot.committedAt(), clock.instant())
                                .toMillis())
                        .orElse(null),
                (int) state.stepsAfter(state.snapshotVersion()).stream()
                        .mapToLong(Step::version)
                        .distinct()
                        .count());
    }
}
