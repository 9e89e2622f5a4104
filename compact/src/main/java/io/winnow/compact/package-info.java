/** Compacts and deduplicates a folder of Parquet files into another, with no cluster. */
@NullMarked
package io.winnow.compact;

import org.jspecify.annotations.NullMarked;
