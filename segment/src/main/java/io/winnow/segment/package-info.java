/** Writes, reads and merges segments: immutable Parquet files whose columns are found by field id. */
@NullMarked
package io.winnow.segment;

import org.jspecify.annotations.NullMarked;
