package io.winnow.cluster.wire;

import io.winnow.table.config.Schema;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PartitionState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.Step;
import io.winnow.table.state.TableState;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the log holds for one partition, beyond what its server has folded.
 *
 * @param version the log's version; the steps are complete up to it
 * @param restart whether the steps that the server needs have left the journal, or a segment was abandoned, so that it must load a snapshot
 * @param snapshots oldest first. With fewer than two, the journal also reaches back to the start.
 * @param steps after the server's version; on a restart, the whole journal
 * @param segments on a restart, the partition's at {@code version}; otherwise none
 * @param wantsSnapshot whether another snapshot would let the journal shrink
 */
public record Feed(
        long version,
        Schema schema,
        boolean upsert,
        boolean restart,
        List<SnapshotRef> snapshots,
        List<Step> steps,
        List<Segment> segments,
        boolean wantsSnapshot) {
    /** @param folded the version that the server has reached, or {@link #NOTHING} */
    public record Position(PartitionId id, long folded) {
        public static final long NOTHING = -1;
    }

    public static Feed of(LogState state, TableState table, Position position) {
        PartitionState partition = table.partition(position.id().partition());
        boolean restart =
                position.folded() < partition.trimmedThrough() || partition.hasAbandonedSince(position.folded());
        return new Feed(
                state.version(),
                state.tableSchema(),
                table.isUpsert(),
                restart,
                partition.snapshots(),
                restart ? partition.journal() : partition.stepsAfter(position.folded()),
                restart ? table.segmentsOf(position.id().partition()) : List.of(),
                !partition.journal().isEmpty());
    }

    /** On a restart, the partition's segments at the version of either snapshot, by name. */
    public List<Segment> segmentsAt(long earlier) {
        Map<String, Segment> byName = new TreeMap<>();
        segments.forEach(segment -> byName.put(segment.name(), segment));
        for (int index = steps.size() - 1; index >= 0 && steps.get(index).version() > earlier; index--) {
            Step step = steps.get(index);
            if (step instanceof Step.Added added) {
                Segment.names(added.segments()).forEach(byName::remove);
            } else if (step instanceof Step.Moved moved) {
                Segment.names(moved.outputs()).forEach(byName::remove);
            } else if (step instanceof Step.Dropped dropped) {
                dropped.segments().forEach(segment -> byName.put(segment.name(), segment));
            }
        }
        return List.copyOf(byName.values());
    }

    public long snapshotVersion() {
        return snapshots.isEmpty() ? 0 : snapshots.get(snapshots.size() - 1).version();
    }
}
