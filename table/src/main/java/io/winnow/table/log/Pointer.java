package io.winnow.table.log;

import io.winnow.table.json.StoredFormat;
import org.jspecify.annotations.Nullable;

/**
 * The head of a log.
 *
 * @param proposal the key of the file that holds the commit of this version, and null while there is none
 */
public record Pointer(String logId, long version, @Nullable String proposal) {
    public static final StoredFormat<Pointer> FORMAT = new StoredFormat<>("pointer", 1, Pointer.class);
}
