/** Rows from the Parquet files of any writer. */
@NullMarked
package io.winnow.ingest.parquet;

import org.jspecify.annotations.NullMarked;
