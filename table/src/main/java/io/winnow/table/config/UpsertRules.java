package io.winnow.table.config;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every setting that the fold reads.
 *
 * @param comparisonFieldIds always one field in this release
 * @param deletedKeysTtl in the comparison column's units (milliseconds for a TIMESTAMP); null keeps tombstones for ever
 */
public record UpsertRules(
        List<Integer> keyFieldIds,
        List<Integer> comparisonFieldIds,
        @Nullable Integer deleteFieldId,
        @Nullable BigDecimal deletedKeysTtl) {
    public UpsertRules {
        keyFieldIds = List.copyOf(keyFieldIds);
        comparisonFieldIds = List.copyOf(comparisonFieldIds);
    }
}
