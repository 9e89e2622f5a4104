package io.winnow.spi.execute;

import org.jspecify.annotations.Nullable;

/** An immutable row of an input or a query. A row of an input remembers its source, which is how its copy takes over its key. */
public interface Row {
    /** The value at a position in {@link io.winnow.spi.data.TableInfo#columns()}, or in a query's select list. */
    @Nullable
    Object get(int column);

    /** @throws IllegalArgumentException if the row has no such column */
    @Nullable
    Object get(String column);
}
