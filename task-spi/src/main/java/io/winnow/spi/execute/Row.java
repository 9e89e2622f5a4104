package io.winnow.spi.execute;

import org.jspecify.annotations.Nullable;

/** An immutable row of an input. It remembers where it came from, which is how its copy takes over its key. */
public interface Row {
    /** The value at a position in {@link io.winnow.spi.data.TableInfo#columns()}. */
    @Nullable
    Object get(int column);

    /** @throws IllegalArgumentException if the table has no such column */
    @Nullable
    Object get(String column);
}
