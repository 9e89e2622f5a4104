package io.winnow.segment.column;

import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * An encoded data page and what the page indexes say about it.
 *
 * @param nulls entries without a value, which include empty lists
 * @param bounds null if the page has no value, has a NaN, or is of a type without an order
 */
record DataPage(
        EncodedPage encoded,
        Encoding encoding,
        int rows,
        int entries,
        int nulls,
        @Nullable Bounds bounds) {
    boolean isUnbounded() {
        return bounds == null && nulls < entries;
    }
}
