package io.winnow.ingest;

import io.winnow.table.config.ReadOptions;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A body or a file, and what is known about it.
 *
 * @param contentType as in an HTTP header
 * @param pathColumns values that every row has unless it gives its own, such as those in a Hive path
 */
public record RowInput(
        InputStream content, @Nullable String contentType, ReadOptions options, Map<String, String> pathColumns) {
    public RowInput(InputStream content, @Nullable String contentType) {
        this(content, contentType, ReadOptions.NONE, Map.of());
    }
}
