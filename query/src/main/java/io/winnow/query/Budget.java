package io.winnow.query;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What one {@link Engine} may use.
 *
 * @param memoryBytes outside the Java heap; beyond it, sorts and groupings spill
 * @param folder holds every file that the engine may read, and its spill. Null for an engine that reads no file.
 */
public record Budget(long memoryBytes, @Nullable Path folder) {
    /** Enough to parse and bind a query. */
    public static final Budget NO_FILES = new Budget(64L << 20, null);
}
