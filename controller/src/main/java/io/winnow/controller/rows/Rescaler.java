package io.winnow.controller.rows;

import io.winnow.controller.catalog.Catalog;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.DropSegments;
import io.winnow.table.commit.RescaleSteps;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Pin;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LiveSegment;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PendingRescale;
import io.winnow.table.state.Rescaling;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import io.winnow.table.validity.Snapshot;
import io.winnow.table.validity.SparseSnapshot;
import java.io.IOException;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Switches each table whose pending rescale has no undivided segment left. Appends wait only for the switch itself. */
public record Rescaler(Reads reads, DeepStore store, AppendGate gate, Runnable onTablesChanged, Clock clock) {
    private static final Logger LOG = LoggerFactory.getLogger(Rescaler.class);

    public void switchReadyTables(Catalog catalog) {
        catalog.forEachLog("rescale", log -> {
            for (TableState table : log.state().tables().values()) {
                PendingRescale pending = table.upkeep().rescale();
                if (pending != null) {
                    switchIfReady(log, table, pending);
                }
            }
        });
    }

    private void switchIfReady(TableLog log, TableState table, PendingRescale pending) throws IOException {
        List<LiveSegment> undivided = RescaleSteps.undivided(table, pending);
        if (!undivided.stream().allMatch(LiveSegment::empty)) {
            return;
        }
        TableRef ref = TableRef.of(table);
        try {
            LogState dropped = log.commit(DropSegments.emptied(
                            ref,
                            undivided.stream()
                                    .map(live -> live.segment().name())
                                    .toList()))
                    .state();
            // Servers that are absent or far behind must show before any append is made to wait for them.
            reads.folds(dropped.find(ref).orElse(table), dropped.version());
            gate.whileClosed(log, () -> switchOver(log, ref, pending));
        } catch (WinnowException e) {
            if (!e.code().retryable() && e.code() != ErrorCode.COMMIT_REFUSED && e.code() != ErrorCode.VERSION_GONE) {
                throw e;
            }
            LOG.debug("The rescale of {} must wait", table.name(), e);
        }
    }

    private void switchOver(TableLog log, TableRef ref, PendingRescale pending) throws IOException {
        try (Pin pin = log.pin()) {
            LogState seen = pin.state();
            TableState table = seen.find(ref).orElse(null);
            if (table == null || !RescaleSteps.undivided(table, pending).isEmpty()) {
                return;
            }
            Rescaling rescaling = new Rescaling(table, pending);
            Map<Integer, List<SnapshotRef>> stored = new HashMap<>();
            List<Snapshot> folds = RescaleSteps.snapshots(rescaling, reads.folds(table, seen.version()));
            for (Snapshot snapshot : folds) {
                // No journal reaches back before the switch, so the snapshot to fall back on is a second copy.
                stored.put(snapshot.partition(), List.of(store(snapshot, seen), store(snapshot, seen)));
            }
            log.commit(RescaleSteps.switchOver(rescaling, seen.version(), folds, stored));
            onTablesChanged.run();
            LOG.info("{} now has {} partitions", table.name(), pending.partitions());
        }
    }

    private SnapshotRef store(Snapshot snapshot, LogState seen) throws IOException {
        String key = seen.layout().snapshot(seen.version(), Ambient.newId().toString());
        store.putAndReadBack(key, SparseSnapshot.FORMAT.encode(SparseSnapshot.of(snapshot)));
        return new SnapshotRef(snapshot.version(), key, clock.instant());
    }
}
