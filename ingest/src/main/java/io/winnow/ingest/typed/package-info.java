/** Values that come with a type, from Parquet, Avro, Debezium or a transform, and their casts to columns. */
@NullMarked
package io.winnow.ingest.typed;

import org.jspecify.annotations.NullMarked;
