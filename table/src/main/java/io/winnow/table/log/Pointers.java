package io.winnow.table.log;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Each log's pointer, by raw table name. After an {@link IOException}, a write may or may not have happened. */
public interface Pointers {
    List<String> names() throws IOException;

    Optional<Pointer> read(String name) throws IOException;

    /**
     * Sets the pointer if it is as expected (absent, for null) and this writer has not been fenced off.
     *
     * @return whether the pointer is now {@code next}
     */
    boolean compareAndSet(String name, @Nullable Pointer expected, Pointer next) throws IOException;
}
