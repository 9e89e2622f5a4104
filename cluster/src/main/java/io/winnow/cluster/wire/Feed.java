package io.winnow.cluster.wire;

import io.winnow.table.config.Schema;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PartitionState;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.Step;
import io.winnow.table.state.TableState;
import java.util.List;

/**
 * What the log holds for one partition, beyond what its server has folded.
 *
 * @param version the log's version; the steps are complete up to it
 * @param restart whether the steps that the server needs have left the journal, so that it must load a snapshot
 * @param snapshots oldest first. With fewer than two, the journal also reaches back to the start.
 * @param steps after the server's version; on a restart, the whole journal
 * @param wantsSnapshot whether another snapshot would let the journal shrink
 */
public record Feed(
        long version,
        Schema schema,
        boolean upsert,
        boolean restart,
        List<SnapshotRef> snapshots,
        List<Step> steps,
        boolean wantsSnapshot) {
    /** @param folded the version that the server has reached, or {@link #NOTHING} */
    public record Position(PartitionId id, long folded) {
        public static final long NOTHING = -1;
    }

    public static Feed of(LogState state, TableState table, Position position) {
        PartitionState partition = table.partition(position.id().partition());
        boolean restart = position.folded() < partition.trimmedThrough();
        return new Feed(
                state.version(),
                state.tableSchema(),
                table.isUpsert(),
                restart,
                partition.snapshots(),
                restart ? partition.journal() : partition.stepsAfter(position.folded()),
                !partition.journal().isEmpty());
    }

    public long snapshotVersion() {
        return snapshots.isEmpty() ? 0 : snapshots.get(snapshots.size() - 1).version();
    }
}
