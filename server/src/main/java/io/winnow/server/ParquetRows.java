package io.winnow.server;

import static java.util.Objects.requireNonNull;

import io.winnow.cluster.wire.ControllerClient;
import io.winnow.cluster.wire.Feed;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.server.fold.ComparisonValues;
import io.winnow.server.fold.StoredRows;
import io.winnow.table.config.Schema;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Segment;
import io.winnow.table.state.Step;
import io.winnow.table.validity.RowSources;
import io.winnow.table.value.Values;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the key, comparison and delete columns of local copies for the fold. */
final class ParquetRows implements StoredRows {
    private static final Logger LOG = LoggerFactory.getLogger(ParquetRows.class);

    private final Schema schema;
    private final boolean upsert;
    private final LocalCopies copies;
    private final ControllerClient controller;
    private final Map<String, RowSources> fetchedSources = new HashMap<>();

    ParquetRows(Feed feed, LocalCopies copies, ControllerClient controller) {
        this.schema = feed.schema();
        this.upsert = feed.upsert();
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
            copies.fetch(segment);
        } catch (WinnowException e) {
            if (upsert || e.code().retryable()) {
                throw e;
            }
            LOG.warn("Keeping no spare copy: {}", e.getMessage());
        }
    }

    @Override
    public RowSources sources(Step.Moved move) {
        RowSources fetched = fetchedSources.remove(move.sourcesFile());
        return fetched != null
                ? fetched
                : RowSources.FORMAT.decode(controller.read(move.sourcesFile()), move.sourcesFile());
    }

    @Override
    public void forEach(Segment segment, UpsertRules rules, @Nullable RoaringBitmap docIds, Visitor visitor)
            throws IOException {
        // The comparison column may also be part of the key, and is read once.
        List<Integer> fieldIds = Stream.of(
                        rules.keyFieldIds().stream(),
                        rules.comparisonFieldIds().stream(),
                        Stream.ofNullable(rules.deleteFieldId()))
                .flatMap(ids -> ids)
                .distinct()
                .toList();
        int keyColumns = rules.keyFieldIds().size();
        int[] comparisons =
                rules.comparisonFieldIds().stream().mapToInt(fieldIds::indexOf).toArray();
        int delete = rules.deleteFieldId() == null ? -1 : fieldIds.indexOf(rules.deleteFieldId());
        try (SegmentReader reader = SegmentReader.open(copies.fetch(segment))) {
            RowCursor rows = reader.read(
                    fieldIds.stream().map(id -> schema.field(id).column()).toList(), docIds);
            while (rows.next()) {
                visitor.visit(
                        rows.docId(),
                        key(rows, keyColumns),
                        comparison(rows, comparisons),
                        delete >= 0 && Values.isTrue(rows.get(delete)));
            }
        }
    }

    private static Comparable<?> comparison(RowCursor row, int[] columns) {
        if (columns.length == 1) {
            return (Comparable<?>) requireNonNull(row.get(columns[0]));
        }
        @Nullable Comparable<?>[] values = new Comparable<?>[columns.length];
        for (int index = 0; index < columns.length; index++) {
            values[index] = (Comparable<?>) row.get(columns[index]);
        }
        return new ComparisonValues(values);
    }

    /** The key that the fold has for a row with these values in its key columns. */
    static Object key(@Nullable Object[] values) {
        return values.length == 1
                ? requireNonNull(values[0])
                : new CompositeKey(
                        Arrays.stream(values).map(Objects::requireNonNull).toArray());
    }

    private static Object key(RowCursor row, int columns) {
        if (columns == 1) {
            return requireNonNull(row.get(0));
        }
        Object[] parts = new Object[columns];
        for (int column = 0; column < columns; column++) {
            parts[column] = requireNonNull(row.get(column));
        }
        return new CompositeKey(parts);
    }

    /** A list's hash collides for the small numbers and short codes that keys are often made of. */
    private static final class CompositeKey {
        private static final int GOLDEN_RATIO = 0x9E3779B9;

        private final Object[] parts;

        CompositeKey(Object[] parts) {
            this.parts = parts;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof CompositeKey key && Arrays.equals(parts, key.parts);
        }

        @Override
        public int hashCode() {
            int hash = 0;
            for (Object part : parts) {
                hash = (hash + part.hashCode()) * GOLDEN_RATIO;
            }
            return hash;
        }
    }
}
