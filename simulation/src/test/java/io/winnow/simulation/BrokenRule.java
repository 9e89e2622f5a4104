package io.winnow.simulation;

import io.winnow.cluster.wire.Feed;
import io.winnow.cluster.wire.ValidDocIds;
import io.winnow.controller.rows.ValidCounts;
import io.winnow.spi.plan.Plan;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.DropSegments;
import io.winnow.table.config.TableName;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.state.LiveSegment;
import io.winnow.table.state.LogState;
import io.winnow.table.state.RunMark;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.Step;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskOrigin;
import io.winnow.table.state.TaskRecord;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The five rules of docs/architecture.md, each broken as a product without it would behave. */
enum BrokenRule implements Sabotage {
    REWRITTEN_ROWS_COMPETE {
        @Override
        public Feed feed(Feed honest) {
            return with(
                    honest,
                    honest.snapshots(),
                    honest.steps().stream()
                            .map(step -> step instanceof Step.Moved move
                                    ? new Step.Added(move.version(), move.outputs())
                                    : step)
                            .toList());
        }
    },

    A_REWRITE_REMOVES_ITS_INPUTS {
        @Override
        public void generate(Leading leader, TableName name, String taskType, Runnable honest) {
            drop(leader, name, live -> live.rewrittenAt() > 0);
            honest.run();
        }
    },

    /** A plan ignores claims, and its commit does not ask what has happened to the inputs since. */
    REWRITES_OVERLAP {
        @Override
        public void generate(Leading leader, TableName name, String taskType, Runnable honest) {
            List.of(Scenario.MERGE, Scenario.PURGE).forEach(type -> record(leader, name, type));
        }

        private void record(Leading leader, TableName name, String taskType) {
            LogState state = leader.log().state();
            TableState table = state.table(name.type());
            Map<String, String> settings = table.config().tasks().get(taskType);
            LogState unclaimed = state.swept(
                    0, List.of(), List.of(), List.copyOf(state.tasks().keySet()));
            Plan plan =
                    leader.planner.plan(unclaimed, table, taskType, settings).plan();
            leader.log().commit(DropSegments.emptied(TableRef.of(table), plan.drop()));
            TaskRecord task = new TaskRecord(
                    "Task_" + taskType + "_" + Ambient.newId(),
                    taskType,
                    TableRef.of(table),
                    new TaskOrigin("MANUAL_TRIGGER", new RunMark(0, state.committedAt()), Map.of(), false),
                    Long.MAX_VALUE,
                    settings,
                    plan.subtasks().stream()
                            .map(subtask -> new SubtaskRecord(
                                    table.segment(subtask.inputs().get(0))
                                            .segment()
                                            .partition(),
                                    subtask.inputs(),
                                    subtask.parameters(),
                                    SubtaskStatus.WAITING))
                            .toList());
            if (!task.subtasks().isEmpty()) {
                leader.log().commit((latest, now) -> List.of(new Change.AnnotateTask(task)));
            }
        }
    },

    A_RESTART_READS_THE_LIVE_FILES {
        @Override
        public Feed feed(Feed honest) {
            UpsertRules rules = new UpsertRules(
                    List.of(fieldId(honest, "key")), List.of(fieldId(honest, "seq")), fieldId(honest, "deleted"), null);
            return !honest.restart() || honest.segments().isEmpty()
                    ? honest
                    : with(
                            honest,
                            List.of(),
                            List.of(
                                    new Step.Rules(honest.version(), rules),
                                    new Step.Added(
                                            honest.version(),
                                            honest.segments().stream()
                                                    .sorted(Segment.COMMIT_ORDER)
                                                    .toList())));
        }
    },

    NO_ANSWER_COUNTS_AS_ZERO {
        @Override
        public void generate(Leading leader, TableName name, String taskType, Runnable honest) {
            LogState state = leader.log().state();
            TableState table = state.table(name.type());
            Set<String> answered = leader.planner
                    .counts()
                    .fetch(new ValidCounts.Question(
                            TableRef.of(table),
                            table.segmentsInOrder(),
                            ValidDocIds.Type.SNAPSHOT,
                            state.version(),
                            500))
                    .counts()
                    .keySet();
            drop(
                    leader,
                    name,
                    live -> table.segments().containsKey(live.segment().name())
                            && !answered.contains(live.segment().name()));
            honest.run();
        }
    };

    /** Purged rows and expired tombstones are what a broken rule most often brings back. */
    @Override
    public boolean suits(Scenario scenario) {
        return scenario.has(Scenario.PURGE) && scenario.tasks().size() == 2 && scenario.tombstoneTtl() > 0;
    }

    private static Feed with(Feed feed, List<SnapshotRef> snapshots, List<Step> steps) {
        return new Feed(
                feed.version(),
                feed.schema(),
                feed.upsert(),
                feed.restart(),
                snapshots,
                steps,
                feed.segments(),
                feed.wantsSnapshot());
    }

    private static int fieldId(Feed feed, String column) {
        return feed.schema().find(column).orElseThrow().id();
    }

    private static void drop(Leading leader, TableName name, Predicate<LiveSegment> chosen) {
        leader.log().commit((state, now) -> {
            List<String> names = state.table(name.type()).segments().values().stream()
                    .filter(chosen)
                    .map(live -> live.segment().name())
                    .toList();
            return names.isEmpty() ? List.of() : List.of(new Change.Drop(name.type(), names, "sabotage", null));
        });
    }
}
