package io.winnow.spi.data;

import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param id permanent Parquet field id; files are read by it, never by name or position
 * @param scale digits after the point of a {@link DataType#BIG_DECIMAL}, and 0 for other types
 * @param initialValue what a row reads as when its segment was written before the column was added
 */
public record Column(
        int id,
        String name,
        DataType type,
        boolean multiValue,
        int scale,
        @Nullable Object initialValue) {
    /** Digits that a {@link DataType#BIG_DECIMAL} holds. */
    public static final int DECIMAL_PRECISION = 38;

    /** A single-valued column with scale 0 that older segments read as null. */
    public static Column of(int id, String name, DataType type) {
        return new Column(id, name, type, false, 0, null);
    }
}
