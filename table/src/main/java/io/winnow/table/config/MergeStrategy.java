package io.winnow.table.config;

import io.winnow.spi.data.DataType;
import org.jspecify.annotations.Nullable;

/** How a partial upsert combines a column's old and new values. The names are Pinot's, and are stored. */
public enum MergeStrategy {
    OVERWRITE,
    FORCE_OVERWRITE,
    IGNORE,
    INCREMENT,
    MAX,
    MIN,
    APPEND,
    UNION;

    /** What the strategy needs and the field is not, or null if they fit. */
    @Nullable
    String unmetNeed(Field field) {
        return switch (this) {
            case OVERWRITE, FORCE_OVERWRITE, IGNORE -> null;
            case INCREMENT ->
                !field.multiValue()
                                && FieldParser.NUMERIC.contains(field.type())
                                && field.role() != Field.Role.DATE_TIME
                        ? null
                        : "a single-valued numeric column that is not a date-time field";
            case MAX, MIN ->
                !field.multiValue() && field.type() != DataType.JSON
                        ? null
                        : "a single-valued column whose values have an order";
            case APPEND, UNION -> field.multiValue() ? null : "a column with singleValueField false";
        };
    }
}
