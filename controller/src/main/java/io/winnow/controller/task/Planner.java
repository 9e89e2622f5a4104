package io.winnow.controller.task;

import io.winnow.cluster.Plugins;
import io.winnow.cluster.wire.ValidDocIds;
import io.winnow.controller.rows.ValidCounts;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Subtask;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Gathers what a generator may see, calls it, and checks its plan. It changes nothing, so it is also the dry run. */
public record Planner(Plugins plugins, ValidCounts counts, Clock clock) {
    /** @param problems why some valid counts are unknown */
    public record Planned(Plan plan, Set<String> problems) {}

    public Planned plan(LogState state, TableState table, String taskType) {
        TaskPlugin plugin = plugins.get(taskType);
        Map<String, String> given = table.config().tasks().get(taskType);
        if (given == null) {
            throw new WinnowException(
                    ErrorCode.NOT_FOUND,
                    "Table %s has no %s. Add it under task.taskTypeConfigsMap.".formatted(table.name(), taskType));
        }
        TableRef ref = TableRef.of(table);
        List<Segment> segments = table.segmentsInOrder();
        int batchSize =
                CommonSettings.parse(given).get(CommonSettings.BATCH_SIZE).intValue();
        ValidCounts.Answers answers = table.isUpsert()
                ? counts.fetch(
                        new ValidCounts.Question(ref, segments, ValidDocIds.Type.SNAPSHOT, state.version(), batchSize))
                : new ValidCounts.Answers(Map.of(), Set.of());
        Map<String, String> claims = state.claims(ref);
        List<Candidate> candidates = segments.stream()
                .map(segment ->
                        new Candidate(segment.info(), validRows(table, segment, answers), claims.get(segment.name())))
                .toList();
        TaskSettings settings = TaskSettings.parse(plugin.settings(), given);
        Plan plan = plugin.generator()
                .plan(new PlanRequest(table.config().info(state.tableSchema()), candidates, settings, clock.instant()));
        plan.subtasks().forEach(subtask -> requireOnePartition(subtask, table, taskType));
        return new Planned(plan, answers.problems());
    }

    private static OptionalLong validRows(TableState table, Segment segment, ValidCounts.Answers answers) {
        if (!table.isUpsert()) {
            return OptionalLong.of(segment.rows());
        }
        ValidDocIds.Counts known = answers.counts().get(segment.name());
        return known == null ? OptionalLong.empty() : OptionalLong.of(known.totalValidDocs());
    }

    private static void requireOnePartition(Subtask subtask, TableState table, String taskType) {
        boolean sound = table.segments().keySet().containsAll(subtask.inputs())
                && subtask.inputs().stream()
                                .map(input -> table.segment(input).segment().partition())
                                .distinct()
                                .count()
                        == 1;
        if (!sound) {
            throw new WinnowException(
                    ErrorCode.PLUGIN_FAULT,
                    "%s planned a subtask whose inputs are not live segments of one partition: %s. Fix the plugin."
                            .formatted(taskType, subtask.inputs()));
        }
    }
}
