package io.winnow.table.config;

import org.jspecify.annotations.Nullable;

/** A table's {@code transformConfigs} and {@code filterConfig}. */
public record RowTransforms(@Nullable String filter) {
    public static final RowTransforms NONE = new RowTransforms(null);

    static RowTransforms parse(Section ingestion, Schema schema) {
        ingestion.refuse("remove it, and prepare the rows before sending them", "transformConfigs", "filterConfig");
        return NONE;
    }
}
