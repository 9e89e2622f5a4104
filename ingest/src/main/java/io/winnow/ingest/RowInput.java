package io.winnow.ingest;

import io.winnow.ingest.read.Limits;
import io.winnow.table.config.ReadOptions;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A body or a file, and what is known about it.
 *
 * @param content plain, or compressed with gzip
 * @param contentType as in an HTTP header; {@link FileTypes} gives a file's
 * @param pathColumns values that every row has unless it gives its own, such as those in a Hive path
 * @param maxInflatedBytes the most that compressed content may hold
 */
public record RowInput(
        InputStream content,
        @Nullable String contentType,
        ReadOptions options,
        Map<String, String> pathColumns,
        long maxInflatedBytes) {
    public RowInput(
            InputStream content, @Nullable String contentType, ReadOptions options, Map<String, String> pathColumns) {
        this(content, contentType, options, pathColumns, Limits.INFLATED_BYTES);
    }

    public RowInput(InputStream content, @Nullable String contentType) {
        this(content, contentType, ReadOptions.NONE, Map.of());
    }

    public RowInput reading(InputStream other) {
        return new RowInput(other, contentType, options, pathColumns, maxInflatedBytes);
    }
}
