package io.winnow.server;

import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.Feed;
import io.winnow.server.fold.KeyedRows;
import io.winnow.server.fold.StoredRows;
import io.winnow.table.config.Schema;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.store.Twins;
import io.winnow.table.validity.RowSources;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives the fold its rows from local copies, which it fetches first. */
final class ParquetRows implements StoredRows {
    private static final Logger LOG = LoggerFactory.getLogger(ParquetRows.class);

    private final Schema schema;
    private final boolean upsert;
    private final Set<String> lost;
    private final LocalCopies copies;
    private final ControllerClient controller;
    private final Map<String, RowSources> fetchedSources = new HashMap<>();

    ParquetRows(Feed feed, LocalCopies copies, ControllerClient controller) {
        this.schema = feed.schema();
        this.upsert = feed.upsert();
        this.lost = Step.Abandoned.idsIn(feed.steps());
        this.copies = copies;
        this.controller = controller;
    }

    /** Fetches all that the step reads, so that a network failure cannot leave the fold half-way through it. */
    void prepare(Step step) throws IOException {
        if (step instanceof Step.Added added) {
            for (Segment segment : added.segments()) {
                copy(segment);
            }
        } else if (step instanceof Step.Moved move) {
            for (Segment segment : move.outputs()) {
                copy(segment);
            }
            fetchedSources.put(move.sourcesFile(), sources(move));
        }
    }

    /** Without keys the fold reads nothing: the copy is only a spare, and a damaged file must not hold the fold up. */
    void copy(Segment segment) throws IOException {
        try {
            if (!isLost(segment)) {
                copies.fetch(segment);
            }
        } catch (WinnowException e) {
            if (upsert || e.code().retryable()) {
                throw e;
            }
            LOG.warn("Keeping no spare copy: {}", e.getMessage());
        }
    }

    @Override
    public boolean isLost(Segment segment) {
        return lost.contains(segment.id());
    }

    @Override
    public RowSources sources(Step.Moved move) throws IOException {
        RowSources fetched = fetchedSources.remove(move.sourcesFile());
        return fetched != null ? fetched : Twins.read(controller::read, move.sourcesFile(), RowSources.FORMAT);
    }

    @Override
    public void read(Segment segment, UpsertRules rules, RoaringBitmap docIds, Consumer<KeyedRows> batches)
            throws IOException {
        KeyColumns.read(copies.fetch(segment), id -> schema.field(id).column(), rules, docIds, batches);
    }
}
