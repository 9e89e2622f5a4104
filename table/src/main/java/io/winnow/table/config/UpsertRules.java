package io.winnow.table.config;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How rows compete for their keys. The fold reads every setting but the resolution, which has done its work by then.
 *
 * @param comparisonFieldIds with several, an incoming row has a value in exactly one, and a stored row in at least one
 * @param deletedKeysTtl in the comparison column's units (milliseconds for a TIMESTAMP); null keeps tombstones for ever
 */
public record UpsertRules(
        List<Integer> keyFieldIds,
        List<Integer> comparisonFieldIds,
        @Nullable Integer deleteFieldId,
        @Nullable BigDecimal deletedKeysTtl,
        Resolution resolution) {
    public UpsertRules {
        keyFieldIds = List.copyOf(keyFieldIds);
        comparisonFieldIds = List.copyOf(comparisonFieldIds);
    }

    /** Rules with {@link Resolution#NONE}. */
    public UpsertRules(
            List<Integer> keyFieldIds,
            List<Integer> comparisonFieldIds,
            @Nullable Integer deleteFieldId,
            @Nullable BigDecimal deletedKeysTtl) {
        this(keyFieldIds, comparisonFieldIds, deleteFieldId, deletedKeysTtl, Resolution.NONE);
    }

    /** Whether what is stored for a new row depends on the row that holds its key. */
    public boolean readsBeforeWriting() {
        return comparisonFieldIds.size() > 1 || !resolution.equals(Resolution.NONE);
    }

    /** How a column's new value meets its old one, or null if the column is never merged. */
    public @Nullable MergeStrategy strategyOf(Integer fieldId) {
        if (!resolution.isPartial()
                || keyFieldIds.contains(fieldId)
                || comparisonFieldIds.contains(fieldId)
                || fieldId.equals(resolution.outOfOrderFieldId())) {
            return null;
        }
        return fieldId.equals(deleteFieldId)
                ? MergeStrategy.OVERWRITE
                : resolution.strategies().getOrDefault(fieldId, resolution.defaultStrategy());
    }
}
