package io.winnow.table.config;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What is done to a new row before its append, in view of the row that holds its key.
 *
 * @param defaultStrategy null in FULL mode
 * @param strategies by field id
 * @param dropOutOfOrder whether a row that loses is left out
 * @param outOfOrderFieldId the column that says whether a row lost when it came
 */
public record Resolution(
        @Nullable MergeStrategy defaultStrategy,
        Map<Integer, MergeStrategy> strategies,
        boolean dropOutOfOrder,
        @Nullable Integer outOfOrderFieldId) {
    public static final Resolution NONE = new Resolution(null, Map.of(), false, null);

    public Resolution {
        strategies = Collections.unmodifiableMap(new TreeMap<>(strategies));
    }

    public boolean isPartial() {
        return defaultStrategy != null;
    }
}
