package io.winnow.controller.rows;

import io.winnow.cluster.wire.Feed;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.integrity.StoredFiles;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.commit.RecordSnapshot;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Pin;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.DeepStore;
import io.winnow.table.validity.SparseSnapshot;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Hands servers their partitions' steps, and takes their snapshots. */
public record Feeds(DeepStore store) {
    /** The partitions whose servers have steps to fold, a snapshot to write, or nothing loaded. */
    public List<PartitionId> behind(Catalog catalog, List<Feed.Position> positions) {
        Map<TableRef, TableState> tables = new HashMap<>();
        catalog.states()
                .forEach(state -> state.tables().values().forEach(table -> tables.put(TableRef.of(table), table)));
        return positions.stream()
                .filter(position -> Optional.ofNullable(tables.get(position.id().table()))
                        .map(table -> table.partition(position.id().partition()))
                        .filter(partition ->
                                !partition.journal().isEmpty() || position.folded() < partition.lastStepVersion())
                        .isPresent())
                .map(Feed.Position::id)
                .toList();
    }

    public Feed feed(TableLog log, Feed.Position position) {
        LogState state = log.state();
        return Feed.of(state, current(state, position.id().table()), position);
    }

    public void record(TableLog log, SparseSnapshot snapshot) throws IOException {
        try (Pin pin = log.pin()) {
            LogState began = pin.state();
            current(began, snapshot.table());
            if (RecordSnapshot.isNeeded(began, snapshot)) {
                String key =
                        began.layout().snapshot(began.version(), Ambient.newId().toString());
                store.putAndReadBack(key, SparseSnapshot.FORMAT.encode(snapshot));
                log.commit(new RecordSnapshot(snapshot, key));
            }
        }
    }

    public boolean isSound(TableLog log, PartitionId partition) throws IOException {
        try (Pin pin = log.pin()) {
            for (Segment segment : pin.state()
                    .find(partition.table())
                    .map(table -> table.segmentsOf(partition.partition()))
                    .orElse(List.of())) {
                if (!StoredFiles.isSound(store, segment)) {
                    return false;
                }
            }
            return true;
        }
    }

    /** A server takes NOT_FOUND as the end of its replica, and not as a fault. */
    private static TableState current(LogState state, TableRef ref) {
        return state.find(ref)
                .orElseThrow(() ->
                        new WinnowException(ErrorCode.NOT_FOUND, "Table " + ref.name() + " was deleted or redefined."));
    }
}
