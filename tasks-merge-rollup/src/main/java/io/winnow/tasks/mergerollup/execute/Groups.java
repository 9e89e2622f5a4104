package io.winnow.tasks.mergerollup.execute;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A cursor over rows in the order of their buckets. Each stands for one or more of the inputs' rows. */
interface Groups extends AutoCloseable {
    boolean next() throws IOException;

    /** By its column's position in the table. */
    @Nullable
    Object value(int position);

    boolean startsBucket();

    long standsFor();

    @Override
    void close() throws IOException;
}
