package io.winnow.controller.rows;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.Patience;
import io.winnow.cluster.helix.Routing.Endpoint;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.integrity.Repairs;
import io.winnow.spi.data.TableType;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Pin;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import io.winnow.table.validity.SparseSnapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pins the latest version and gets bitmaps for exactly that version, or fails as "not ready". */
public record Reads(ServerClient servers, Repairs repairs) {
    private static final Patience FOR_SERVERS = new Patience(Duration.ofSeconds(10));

    public PinnedRead open(TableLog log, String tableName, @Nullable TableType type) {
        return FOR_SERVERS.get(() -> {
            Pin pin = log.pin();
            try {
                List<SegmentValidity> segments = new ArrayList<>();
                List<TableState> tables = Tables.all(pin.state(), tableName, type);
                for (TableState table : tables) {
                    segments.addAll(validity(table, pin.state().version()));
                }
                return new PinnedRead(
                        pin, segments, repairs.store(), segment -> repairs.open(log, holder(tables, segment), segment));
            } catch (RuntimeException e) {
                pin.close();
                // A server that has moved on will serve the version that the next try pins.
                throw e instanceof WinnowException known && known.code() == ErrorCode.VERSION_GONE
                        ? new WinnowException(ErrorCode.NOT_READY, known.getMessage() + " Try again.", known)
                        : e;
            }
        });
    }

    private static TableRef holder(List<TableState> tables, Segment segment) {
        return tables.stream()
                .filter(table -> table.has(segment.name(), segment.version()))
                .map(TableRef::of)
                .findFirst()
                .orElseThrow();
    }

    private List<SegmentValidity> validity(TableState table, long version) {
        List<Segment> segments = table.segmentsInOrder();
        if (!table.isUpsert()) {
            return segments.stream().map(SegmentValidity::allValid).toList();
        }
        Map<String, SegmentValidity> byId = new HashMap<>();
        folds(table, version)
                .forEach(fold -> fold.segments()
                        .forEach(validity -> byId.put(validity.segment().id(), validity)));
        return segments.stream()
                .map(segment -> requireNonNull(byId.get(segment.id())))
                .toList();
    }

    /** The fold at exactly this version of each partition that has segments. A table without keys needs none. */
    List<Snapshot> folds(TableState table, long version) {
        if (!table.isUpsert()) {
            return List.of();
        }
        TableRef ref = TableRef.of(table);
        Map<Integer, List<Endpoint>> replicas = servers.replicas(ref);
        List<Snapshot> folds = new ArrayList<>();
        TableState.byPartition(table.segmentsInOrder()).forEach((partition, expected) -> {
            PartitionId id = new PartitionId(ref, partition);
            folds.add(servers.askAny(
                    id,
                    replicas.getOrDefault(partition, List.of()),
                    server -> agreeing(servers.validity(server, id, version), expected)));
        });
        return folds;
    }

    private static Snapshot agreeing(SparseSnapshot answer, List<Segment> expected) {
        return answer.over(expected)
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.NOT_READY, "Its segments at version " + answer.version() + " are not the log's."));
    }
}
