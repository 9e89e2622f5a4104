/** Writes, reads and merges segments, whose columns are found by field id, and merges other Parquet files by name. */
@NullMarked
package io.winnow.segment;

import org.jspecify.annotations.NullMarked;
