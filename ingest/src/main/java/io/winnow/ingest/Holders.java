package io.winnow.ingest;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the rows that hold keys in a table. */
@FunctionalInterface
public interface Holders {
    /** @param values a whole row, with null in any column that was not asked for */
    record Holder(@Nullable Object[] values, boolean tombstone) {}

    /**
     * The holders of those keys that have one, in any order.
     *
     * @return empty if there are several keys, and their rows would take more than {@code maxBytes} in memory
     */
    Optional<List<Holder>> of(int partition, Collection<List<Object>> keys, List<Integer> fieldIds, long maxBytes);
}
