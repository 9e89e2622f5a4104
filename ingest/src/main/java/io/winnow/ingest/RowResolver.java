package io.winnow.ingest;

import static java.util.Objects.requireNonNull;

import io.winnow.ingest.Holders.Holder;
import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.Refusals;
import io.winnow.table.config.Field;
import io.winnow.table.config.MergeStrategy;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.UpsertRules;
import io.winnow.table.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a staged row into the row to store, given the one that holds its key. */
final class RowResolver {
    private static final int NONE = -1;

    private final Schema schema;
    private final UpsertRules rules;
    private final RowRules rowRules;
    private final int[] key;
    private final int[] comparisons;
    private final int delete;
    private final int outOfOrder;
    private final boolean absentMeansDelete;
    private final Map<Integer, ColumnMerger> mergers = new TreeMap<>();

    RowResolver(Schema schema, TableConfig config) {
        this.schema = schema;
        rules = requireNonNull(config.upsert());
        rowRules = new RowRules(schema, config);
        key = rules.keyFieldIds().stream().mapToInt(schema::indexOf).toArray();
        comparisons =
                rules.comparisonFieldIds().stream().mapToInt(schema::indexOf).toArray();
        List<Integer> ids = schema.fields().stream().map(Field::id).collect(Collectors.toCollection(ArrayList::new));
        delete = ids.indexOf(rules.deleteFieldId());
        outOfOrder = ids.indexOf(rules.resolution().outOfOrderFieldId());
        absentMeansDelete =
                delete != NONE && Values.isTrue(schema.fields().get(delete).defaultValue());
        for (int index = 0; index < ids.size(); index++) {
            MergeStrategy strategy = rules.strategyOf(ids.get(index));
            if (strategy != null) {
                mergers.put(index, new ColumnMerger(schema.fields().get(index), strategy));
            }
        }
    }

    /** The columns of a holder that matter. */
    List<Integer> fieldIdsRead() {
        return rules.resolution().isPartial()
                ? schema.fields().stream().map(Field::id).toList()
                : Stream.concat(rules.keyFieldIds().stream(), rules.comparisonFieldIds().stream())
                        .distinct()
                        .toList();
    }

    List<Object> keyOf(@Nullable Object[] row) {
        Object[] parts = new Object[key.length];
        Arrays.setAll(parts, part -> requireNonNull(row[key[part]]));
        return List.of(parts);
    }

    /**
     * Resolves the row in place. If it wins, it becomes its key's holder.
     *
     * @return whether it won
     * @throws BadValueException if the table cannot take the result; the holders are then as they were
     */
    boolean resolve(@Nullable Object[] row, Map<List<Object>, Holder> holders) {
        List<Object> rowKey = keyOf(row);
        Holder holder = holders.get(rowKey);
        boolean late = holder != null && loses(row, holder.values());
        boolean tombstone = isDelete(row);
        if (holder != null && !late) {
            if (!tombstone && !holder.tombstone()) {
                merge(holder.values(), row);
            }
            for (int column : comparisons) {
                row[column] = row[column] == null ? holder.values()[column] : row[column];
            }
        }
        if (outOfOrder != NONE) {
            row[outOfOrder] = late;
        }
        rowRules.fillDefaults(row);
        if (late) {
            return false;
        }
        if (!tombstone) {
            rowRules.requireValues(row);
        }
        holders.put(rowKey, new Holder(row, tombstone));
        return true;
    }

    boolean storesLateRows() {
        return !rules.resolution().dropOutOfOrder();
    }

    /** What is stored of a winner that a later row of its batch replaces, so that no read ever shows it. */
    @Nullable
    Object[] superseded(@Nullable Object[] staged) {
        if (outOfOrder != NONE) {
            staged[outOfOrder] = false;
        }
        return staged;
    }

    /** Staging keeps no line numbers, so a row is named by what its sender can search for. */
    String describe(@Nullable Object[] staged) {
        return IntStream.concat(Arrays.stream(key), Arrays.stream(comparisons))
                .distinct()
                .filter(column -> staged[column] != null)
                .mapToObj(column -> schema.fields().get(column).name() + " "
                        + Refusals.quote(Values.toText(requireNonNull(staged[column]))))
                .collect(Collectors.joining(", ", "The row with ", ""));
    }

    /** A staged row has a value in exactly one comparison column. */
    private boolean loses(@Nullable Object[] row, @Nullable Object[] held) {
        for (int column : comparisons) {
            Object given = row[column];
            Object old = held[column];
            if (given != null && old != null) {
                return ColumnMerger.compare(given, old) < 0;
            }
        }
        return false;
    }

    private boolean isDelete(@Nullable Object[] row) {
        return delete != NONE && (row[delete] == null ? absentMeansDelete : Values.isTrue(row[delete]));
    }

    private void merge(@Nullable Object[] held, @Nullable Object[] row) {
        mergers.forEach((column, merger) -> {
            // A row from before the column marked deletes may hold true in it, and must not pass that on.
            if (column != delete || !Values.isTrue(held[column])) {
                row[column] = merger.merge(held[column], row[column]);
            }
        });
    }
}
