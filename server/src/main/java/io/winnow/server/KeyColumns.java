package io.winnow.server;

import io.winnow.segment.ColumnBatches;
import io.winnow.segment.KeyHasher;
import io.winnow.segment.column.JavaValues;
import io.winnow.segment.column.ScalarRun;
import io.winnow.server.fold.ComparisonValues;
import io.winnow.server.fold.KeyedRows;
import io.winnow.server.fold.Ranking;
import io.winnow.spi.data.Column;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.value.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/** Reads a segment's key, comparison and delete columns for the fold. Keys are hashed where they lie in their pages. */
public final class KeyColumns {
    private final Path path;
    private final ScalarRun[] keys;
    private final KeyDigests digests;
    private final ScalarRun[] comparisons;
    private final @Nullable ScalarRun delete;
    private final Ranking ranking;

    private KeyColumns(Path path, UpsertRules rules, IntFunction<ScalarRun> byFieldId) {
        this.path = path;
        this.keys = rules.keyFieldIds().stream().map(byFieldId::apply).toArray(ScalarRun[]::new);
        this.digests = new KeyDigests(keys);
        this.comparisons =
                rules.comparisonFieldIds().stream().map(byFieldId::apply).toArray(ScalarRun[]::new);
        this.delete = rules.deleteFieldId() == null ? null : byFieldId.apply(rules.deleteFieldId());
        this.ranking = Ranking.of(
                Stream.of(comparisons).map(run -> run.leaf().column().type()).toList());
    }

    /** @param columns the table's, by field id */
    public static void read(
            Path path,
            IntFunction<Column> columns,
            UpsertRules rules,
            RoaringBitmap docIds,
            Consumer<KeyedRows> batches)
            throws IOException {
        // The comparison column may also be part of the key, and is read once.
        List<Integer> fieldIds = Stream.of(
                        rules.keyFieldIds().stream(),
                        rules.comparisonFieldIds().stream(),
                        Stream.ofNullable(rules.deleteFieldId()))
                .flatMap(ids -> ids)
                .distinct()
                .toList();
        try (ColumnBatches file =
                ColumnBatches.open(path, fieldIds.stream().map(columns::apply).toList())) {
            new KeyColumns(path, rules, id -> file.column(fieldIds.indexOf(id))).read(file, docIds, batches);
        }
    }

    private void read(ColumnBatches file, RoaringBitmap docIds, Consumer<KeyedRows> batches) throws IOException {
        KeyedRows rows = new KeyedRows(ranking, docIds.getCardinality());
        int from = 0;
        int to = 0;
        for (IntIterator wanted = docIds.getIntIterator(); wanted.hasNext(); ) {
            int docId = wanted.next();
            if (docId >= to) {
                from = docId;
                to = from + file.read(from, file.rowsInFile());
            }
            add(docId, docId - from, rows);
            if (rows.isFull() || !wanted.hasNext()) {
                batches.accept(rows);
                rows.clear();
            }
        }
    }

    private void add(int docId, int row, KeyedRows rows) {
        for (ScalarRun key : keys) {
            requireValue(key, row, docId);
        }
        KeyHasher hash = digests.hash(row);
        boolean isDelete = delete != null && Values.isTrue(value(delete, row));
        if (comparisons.length > 1) {
            rows.add(docId, hash.high(), hash.low(), 0, several(row), isDelete);
            return;
        }
        ScalarRun column = comparisons[0];
        requireValue(column, row, docId);
        long rank = switch (ranking) {
            case INTEGER, MICROSECONDS -> column.integer(row);
            case FLOATING_POINT -> Ranking.rankOf(column.floatingPoint(row));
            case FLAG -> Boolean.TRUE.equals(value(column, row)) ? 1 : 0;
            case OBJECT -> 0;
        };
        rows.add(docId, hash.high(), hash.low(), rank, ranking == Ranking.OBJECT ? value(column, row) : null, isDelete);
    }

    private ComparisonValues several(int row) {
        @Nullable Comparable<?>[] values = new Comparable<?>[comparisons.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = value(comparisons[index], row);
        }
        return new ComparisonValues(values);
    }

    private static @Nullable Comparable<?> value(ScalarRun column, int row) {
        return column.isNull(row)
                ? null
                : (Comparable<?>)
                        JavaValues.read(column.leaf().column(), column.data(), column.start(row), column.end(row));
    }

    private void requireValue(ScalarRun column, int row, int docId) {
        if (column.isNull(row)) {
            throw new WinnowException(
                    ErrorCode.DAMAGED_STORE,
                    "Row %d of %s has no value in %s, which upserts need. Restore that segment."
                            .formatted(docId, path, column.leaf().name()));
        }
    }
}
