/** The schemas of Parquet files from any writer, and their union by name. */
@NullMarked
package io.winnow.segment.schema;

import org.jspecify.annotations.NullMarked;
