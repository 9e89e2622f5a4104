package io.winnow.table.commit;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.ContentReceipt;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What became of the valid rows of a subtask's inputs, apart from those that were copied.
 *
 * @param uncopied rows that were neither copied nor removed, by input
 * @param combinedFrom how many rows the executor says that it combined
 * @param combinedInto the output rows that stand for those
 * @param removed rows removed on purpose
 * @param purge whether the executor removed by a predicate, even if no row matched
 * @param content null unless the task asks for that check
 */
public record RowTally(
        Map<String, Long> uncopied,
        long combinedFrom,
        long combinedInto,
        long removed,
        boolean purge,
        @Nullable ContentReceipt content) {
    public static final RowTally ALL_COPIED = new RowTally(Map.of(), 0, 0, 0, false);

    public RowTally {
        uncopied = Collections.unmodifiableMap(new TreeMap<>(uncopied));
    }

    public RowTally(Map<String, Long> uncopied, long combinedFrom, long combinedInto, long removed, boolean purge) {
        this(uncopied, combinedFrom, combinedInto, removed, purge, null);
    }

    public RowTally with(ContentReceipt receipt) {
        return new RowTally(uncopied, combinedFrom, combinedInto, removed, purge, receipt);
    }

    /** Without keys the inputs go at once, so nothing may be missing and nothing doubled. */
    void checkBalance(long inputRows, long outputRows) {
        long leftOut = uncopied.values().stream().mapToLong(rows -> rows).sum() - combinedFrom;
        long written = outputRows - combinedInto + combinedFrom;
        if (leftOut != 0 || inputRows != written + removed) {
            throw new WinnowException(
                    ErrorCode.PLUGIN_FAULT,
                    "The inputs hold %d rows, and the executor wrote %d and left out %d. Nothing was committed; fix the plugin."
                            .formatted(inputRows - removed, written, Math.max(leftOut, 0)));
        }
    }

    /** What was wrong with a move, which is safe to commit all the same. */
    @Nullable
    String faultOfMove() {
        if (uncopied.isEmpty()) {
            return null;
        }
        String counts = uncopied.entrySet().stream()
                .map(entry -> entry.getValue() + " in " + entry.getKey())
                .collect(Collectors.joining(", "));
        return "The executor left out valid rows: " + counts
                + ". They are not lost: those segments keep them and stay. Fix the plugin.";
    }
}
