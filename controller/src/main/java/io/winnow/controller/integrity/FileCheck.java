package io.winnow.controller.integrity;

import io.winnow.cluster.wire.PartitionId;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Findings;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PartitionState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.Step;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import io.winnow.table.store.Twins;
import io.winnow.table.validity.RowSources;
import io.winnow.table.validity.Snapshot;
import io.winnow.table.validity.SparseSnapshot;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Reads every file that one version of a table needs, and repairs those that have a sound copy. */
record FileCheck(Repairs repairs, TableLog log, TableState table, Findings findings) {
    void run() throws IOException {
        TableRef ref = TableRef.of(table);
        for (Segment segment : table.allNeeded()) {
            Repairs.Outcome outcome = repairs.restore(log, ref, segment);
            if (outcome == Repairs.Outcome.REPAIRED) {
                findings.repaired().add(segment.file());
            } else if (!outcome.isUsable()
                    && log.state()
                            .find(ref)
                            .filter(latest -> latest.needs(segment))
                            .isPresent()) {
                findings.problems().add(Repairs.nextStep(table.name(), segment));
            }
        }
        for (Map.Entry<Integer, PartitionState> partition : table.partitions().entrySet()) {
            for (Step step : partition.getValue().journal()) {
                if (step instanceof Step.Moved move) {
                    findings.check(() -> whileNeeded(
                            move.sourcesFile(),
                            () -> Twins.repair(repairs.store(), move.sourcesFile(), RowSources.FORMAT)));
                }
            }
            for (SnapshotRef snapshot : partition.getValue().snapshots()) {
                findings.check(() -> whileNeeded(snapshot.file(), () -> repair(partition.getKey(), snapshot)));
            }
        }
    }

    /** A pin does not keep these files, so one that is bad may only have been swept. */
    private Optional<String> whileNeeded(String file, Findings.Check check) throws IOException {
        try {
            return isNeeded(file) ? check.run() : Optional.empty();
        } catch (WinnowException e) {
            if (isNeeded(file)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private boolean isNeeded(String file) {
        return log.state().find(TableRef.of(table)).stream()
                .flatMap(latest -> latest.partitions().values().stream())
                .flatMap(PartitionState::files)
                .anyMatch(file::equals);
    }

    /** With no step since, a server's fold is still that snapshot. Otherwise newer ones are about to replace it. */
    private Optional<String> repair(int partition, SnapshotRef snapshot) throws IOException {
        DeepStore store = repairs.store();
        if (Twins.readIfSound(store::read, snapshot.file(), SparseSnapshot.FORMAT)
                .isPresent()) {
            return Optional.empty();
        }
        LogState state = log.state();
        PartitionId id = new PartitionId(TableRef.of(table), partition);
        Optional<TableState> idle = state.find(id.table())
                .filter(latest -> latest.partition(partition).lastStepVersion() <= snapshot.version());
        String problem = "The snapshot " + snapshot.file() + " is damaged or missing";
        if (idle.isEmpty()) {
            throw new WinnowException(
                    ErrorCode.DAMAGED_STORE, problem + ". A running server replaces it in seconds; verify again.");
        }
        Snapshot fold;
        try {
            fold = repairs.servers()
                    .askAny(id, server -> repairs.servers().validity(server, id, state.version()))
                    .over(idle.get().segmentsOf(partition))
                    .orElseThrow(() -> new WinnowException(ErrorCode.NOT_READY, "Its segments are not the log's."));
        } catch (WinnowException e) {
            throw new WinnowException(
                    ErrorCode.DAMAGED_STORE, problem + ", and no server could replace it. " + e.getMessage(), e);
        }
        store.putAndReadBack(
                snapshot.file(),
                SparseSnapshot.FORMAT.encode(SparseSnapshot.of(new Snapshot(
                        fold.table(),
                        partition,
                        snapshot.version(),
                        fold.rules(),
                        fold.highWater(),
                        fold.segments()))));
        return Optional.of(snapshot.file());
    }
}
