package io.winnow.table.commit;

import static java.util.Objects.requireNonNull;

import io.winnow.table.config.Partitioning;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.state.ConfigEdit;
import io.winnow.table.state.LiveSegment;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PendingRescale;
import io.winnow.table.state.Rescaling;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The two commits of a rescale: the one that announces it, and the switch. */
public final class RescaleSteps {
    private RescaleSteps() {}

    /** Asking for the count that the table has calls a pending rescale off, and cancels its subtasks. */
    public static Decision announce(TableRef ref, int partitions, String taskType, Map<String, String> overrides) {
        return (state, now) -> {
            TableState table = Checks.sameTable(state, ref);
            Partitioning partitioning = table.config().partitioning();
            PendingRescale before = table.upkeep().rescale();
            PendingRescale pending = partitions == partitioning.count()
                    ? null
                    : new PendingRescale(partitioning.withCount(partitions), taskType, overrides);
            if (Objects.equals(pending, before)) {
                return List.of();
            }
            // Refuses a count that the config cannot take now, and not at the switch.
            TableConfigParser.withPartitionCount(table.config(), partitions, state.tableSchema());
            List<Change> changes = new ArrayList<>();
            if (pending == null) {
                changes.addAll(cancel(
                        tasksOf(state, ref)
                                .filter(task -> task.taskType()
                                        .equals(requireNonNull(before).taskType())),
                        "The rescale was called off.",
                        state,
                        now));
            }
            changes.add(new Change.AnnotateRescale(ref.name().type(), pending));
            return changes;
        };
    }

    /** Refuses a config under which a pending rescale could not go on, since it would hold back all other work for ever. */
    public static void checkCanContinue(TableState table, TableConfig next) {
        PendingRescale pending = table.upkeep().rescale();
        if (pending != null
                && (!table.config().partitioning().equals(next.partitioning())
                        || (table.config().tasks().containsKey(pending.taskType())
                                && !next.tasks().containsKey(pending.taskType())))) {
            Checks.noRescalePending(table);
        }
    }

    /** The segments that stand in the way of the switch. */
    public static List<LiveSegment> undivided(TableState table, PendingRescale pending) {
        return table.segments().values().stream()
                .filter(live -> pending.newPartition(live.segment().metadata()).isEmpty())
                .toList();
    }

    /** Whether a segment in the way is free for a new subtask, while none is at work on the rescale. */
    public static boolean needsAnotherRun(LogState state, TableState table, PendingRescale pending) {
        TableRef ref = TableRef.of(table);
        Map<String, String> claims = state.claims(ref);
        claims.putAll(table.lineage().claims());
        return tasksOf(state, ref).noneMatch(task -> task.taskType().equals(pending.taskType()))
                && undivided(table, pending).stream()
                        .anyMatch(live -> !live.empty()
                                && !claims.containsKey(live.segment().name()));
    }

    /**
     * Each new partition's fold, from those of the old partitions at one version. Its high-water mark is the lowest of
     * theirs, so that no tombstone expires because of the switch.
     */
    public static List<Snapshot> snapshots(Rescaling rescaling, List<Snapshot> old) {
        Map<Integer, List<SegmentValidity>> segments = new TreeMap<>();
        Map<Integer, BigDecimal> highWater = new HashMap<>();
        for (Snapshot snapshot : old) {
            for (SegmentValidity validity : snapshot.segments()) {
                Segment segment = rescaling.relabelled(validity.segment());
                segments.computeIfAbsent(segment.partition(), absent -> new ArrayList<>())
                        .add(new SegmentValidity(segment, validity.valid(), validity.tombstones()));
                if (snapshot.highWater() != null) {
                    highWater.merge(segment.partition(), snapshot.highWater(), BigDecimal::min);
                }
            }
        }
        return segments.entrySet().stream()
                .map(partition -> new Snapshot(
                        rescaling.ref(),
                        partition.getKey(),
                        old.get(0).version(),
                        rescaling.before().config().upsert(),
                        highWater.get(partition.getKey()),
                        partition.getValue()))
                .toList();
    }

    /**
     * Starts the new epoch, unless the table has changed since the version that the snapshots show.
     *
     * @param folds what the snapshots hold
     */
    public static Decision switchOver(
            Rescaling rescaling, long seenVersion, List<Snapshot> folds, Map<Integer, List<SnapshotRef>> snapshots) {
        List<String> emptied = folds.stream()
                .flatMap(fold -> fold.segments().stream())
                .filter(validity -> validity.valid().isEmpty())
                .map(validity -> validity.segment().name())
                .toList();
        return (state, now) -> {
            TableRef ref = TableRef.of(rescaling.before());
            TableState table = Checks.sameTable(state, ref);
            if (!rescaling.pending().equals(table.upkeep().rescale())
                    || table.partitions().values().stream()
                            .anyMatch(partition -> partition.lastStepVersion() > seenVersion)) {
                throw Checks.refused("Table " + ref.name() + " changed while its rescale was prepared");
            }
            snapshots.values().forEach(pair -> pair.forEach(snapshot -> Checks.aboveFloor(state, snapshot.file())));
            List<Change> changes = new ArrayList<>(cancel(tasksOf(state, ref), "The table was rescaled.", state, now));
            changes.add(new Change.Rescale(
                    TableConfigParser.withPartitionCount(
                            table.config(), rescaling.pending().partitions(), state.tableSchema()),
                    new TreeMap<>(snapshots),
                    emptied));
            changes.add(new Change.AnnotateEdit(
                    ref.name().type(), new ConfigEdit.Audit(rescaling.pending().taskType(), "Rescaled", "")));
            return changes;
        };
    }

    private static Stream<TaskRecord> tasksOf(LogState state, TableRef ref) {
        return state.unfinishedTasks().stream().filter(task -> task.table().equals(ref));
    }

    private static List<Change> cancel(Stream<TaskRecord> tasks, String why, LogState state, Instant now) {
        return tasks.flatMap(task -> TaskSteps.cancel(task.id(), why).decide(state, now).stream())
                .toList();
    }
}
