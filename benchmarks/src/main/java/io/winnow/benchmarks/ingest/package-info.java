/** Text into a table, beside DuckDB's conversion of it to Parquet. */
@NullMarked
package io.winnow.benchmarks.ingest;

import org.jspecify.annotations.NullMarked;
