package io.winnow.controller.integrity;

import io.winnow.cluster.Scratch;
import io.winnow.cluster.helix.Routing;
import io.winnow.cluster.wire.PartitionId;
import io.winnow.cluster.wire.ServerClient;
import io.winnow.controller.rows.PinnedRead;
import io.winnow.query.Budget;
import io.winnow.query.Content;
import io.winnow.query.Engine;
import io.winnow.query.SegmentView;
import io.winnow.table.config.Schema;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Findings;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import io.winnow.table.store.LocalFile;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.SparseSnapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.roaringbitmap.RoaringBitmap;

/** Holds the replicas' bitmaps against each other, and has DuckDB read the rows that they show. */
record RowCheck(Repairs repairs, PinnedRead read, TableState table, Findings findings) {
    private static final long QUERY_MEMORY = 256L << 20;

    /** It must follow the pin closely, as servers keep only their last few versions. */
    void compareReplicas() {
        ServerClient servers = repairs.servers();
        TableRef ref = TableRef.of(table);
        Map<Integer, List<Routing.Endpoint>> replicas = table.isUpsert() ? servers.replicas(ref) : Map.of();
        for (Map.Entry<Integer, List<Routing.Endpoint>> partition : new TreeMap<>(replicas).entrySet()) {
            PartitionId id = new PartitionId(ref, partition.getKey());
            Map<String, SparseSnapshot> answers = new TreeMap<>();
            for (Routing.Endpoint server : partition.getValue()) {
                try {
                    answers.put(server.instanceId(), servers.validity(server, id, read.version()));
                } catch (WinnowException e) {
                    findings.problems().add(server.instanceId() + " could not be compared. " + e.getMessage());
                }
            }
            if (answers.values().stream()
                    .anyMatch(one -> !one.hasRowsOf(answers.values().iterator().next()))) {
                findings.problems()
                        .add("The replicas of %s differ at version %d: %s. Restart those servers."
                                .formatted(id, read.version(), answers.keySet()));
            }
        }
    }

    /** The digest of the visible rows. A key must have one valid row, and in one partition. */
    Content.Digest readRows() throws IOException {
        Schema schema = read.pin().state().tableSchema();
        UpsertRules rules = table.config().upsert();
        Content.Digest digest = Content.Digest.EMPTY;
        try (Scratch folder = Scratch.under(repairs.scratch());
                Engine engine = Engine.open(new Budget(QUERY_MEMORY, folder.path()), Engine.Watch.NEVER_STOPS)) {
            Content content = new Content(engine);
            for (SegmentValidity validity : read.segments()) {
                Segment segment = validity.segment();
                Path copy = folder.path().resolve(segment.id() + ".parquet");
                try (LocalFile file = read.opener().open(segment)) {
                    Files.copy(file.path(), copy);
                }
                Function<RoaringBitmap, SegmentView> view = rows ->
                        new SegmentView(schema.columns(), List.of(new SegmentView.Part(copy, segment.rows(), rows)));
                Content.Digest found = content.digest(view.apply(validity.visible()), schema.columns());
                if (found.rows() != validity.visible().getLongCardinality()) {
                    findings.problems()
                            .add("Segment %s should show %d rows, and DuckDB reads %d."
                                    .formatted(
                                            segment.name(), validity.visible().getLongCardinality(), found.rows()));
                }
                digest = digest.plus(found);
                if (rules != null) {
                    content.noteKeys(
                            view.apply(validity.valid()),
                            rules.keyFieldIds().stream()
                                    .map(id -> schema.field(id).column())
                                    .toList());
                }
                Files.delete(copy);
            }
            long repeated = content.repeatedKeys();
            if (repeated > 0) {
                findings.problems().add(repeated + " valid rows have the key of another. Restart the servers.");
            }
        }
        return digest;
    }
}
