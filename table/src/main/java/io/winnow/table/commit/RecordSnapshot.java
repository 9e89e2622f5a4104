package io.winnow.table.commit;

import io.winnow.table.state.LiveSegment;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PartitionState;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.TableState;
import io.winnow.table.validity.SparseSnapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Makes a stored snapshot its partition's newest. Replicas send equal snapshots, so a needless one is not an error. */
public record RecordSnapshot(SparseSnapshot snapshot, String file) implements Decision {
    /** Whether the snapshot is newer than the newest, and lets the journal shrink now or next time. */
    public static boolean isNeeded(LogState state, SparseSnapshot snapshot) {
        PartitionState partition = Checks.sameTable(state, snapshot.table()).partition(snapshot.partition());
        return !partition.journal().isEmpty()
                && snapshot.version() > partition.snapshotVersion()
                && !partition.hasAbandonedSince(snapshot.version());
    }

    @Override
    public List<Change> decide(LogState state, Instant now) {
        if (!isNeeded(state, snapshot)) {
            return List.of();
        }
        if (snapshot.version() > state.version()) {
            throw Checks.refused(
                    "The snapshot is of version " + snapshot.version() + ", and the log ends at " + state.version());
        }
        Checks.aboveFloor(state, file);
        TableState table = Checks.sameTable(state, snapshot.table());
        List<String> emptied = new ArrayList<>();
        snapshot.empty().forEach((name, id) -> {
            LiveSegment live = table.segments().get(name);
            if (live != null && !live.empty() && live.segment().id().equals(id)) {
                emptied.add(name);
            }
        });
        SnapshotRef ref = new SnapshotRef(snapshot.version(), file, now);
        return List.of(new Change.AnnotateSnapshot(table.name().type(), snapshot.partition(), ref, emptied));
    }
}
