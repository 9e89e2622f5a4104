package io.winnow.spi.execute;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Rows of the inputs. Reading moves the subtask's progress. */
public interface RowReader extends Closeable {
    /** The next row, or null after the last. */
    @Nullable
    Row next() throws IOException;
}
