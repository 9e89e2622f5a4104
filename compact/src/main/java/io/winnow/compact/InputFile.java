package io.winnow.compact;

import io.winnow.segment.schema.ParquetSchema;
import java.nio.file.Path;
import java.time.Instant;

/**
 * A Parquet file of IN, as it was when its footer was read.
 *
 * @param path below IN
 */
public record InputFile(Path path, long bytes, Instant modified, int rows, ParquetSchema schema) {}
