package io.winnow.table.config;

import io.winnow.spi.data.DataType;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A way in which a table's config relies on a column. */
enum ColumnUse {
    COMPARISON,
    DELETE,
    TIME,
    PARTITION,
    SORTED;

    static List<ColumnUse> of(Field field, TableConfig table) {
        return Stream.of(values()).filter(use -> use.holds(field.id(), table)).toList();
    }

    private boolean holds(Integer fieldId, TableConfig table) {
        UpsertRules upsert = table.upsert();
        return switch (this) {
            case COMPARISON -> upsert != null && upsert.comparisonFieldIds().contains(fieldId);
            case DELETE -> upsert != null && fieldId.equals(upsert.deleteFieldId());
            case TIME -> fieldId.equals(table.timeFieldId());
            case PARTITION -> table.partitioning().fieldIds().contains(fieldId);
            case SORTED -> fieldId.equals(table.sortedFieldId());
        };
    }

    /**
     * Servers hold comparison values in the column's type. Times and partitions come from a value's digits, which an
     * INT keeps and a FLOAT does not. Order and truth depend on the number alone.
     */
    boolean survivesWidening(DataType from) {
        return switch (this) {
            case COMPARISON -> false;
            case TIME, PARTITION -> from == DataType.INT;
            case DELETE, SORTED -> true;
        };
    }

    String beforeDropping() {
        return this == SORTED ? "Remove tableIndexConfig.sortedColumn first" : "Keep the column";
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT) + " column";
    }
}
