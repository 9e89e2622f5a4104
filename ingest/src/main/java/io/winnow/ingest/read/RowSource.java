package io.winnow.ingest.read;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one body, in order. */
public interface RowSource extends Closeable {
    /**
     * The next row, or null at the end of the body. It is a new array in the matcher's order, each value of its
     * column's type, with null for what the body leaves out.
     *
     * @throws WinnowException if the body or the row is malformed
     */
    @Nullable
    Object @Nullable [] next() throws IOException;

    /** Where the last row starts, as the opening of a message: "Line 7". */
    String position();

    /** The reader of the body's text, which knows what its values have shown of their spelling. */
    ValueReader values();

    /**
     * Refuses the body, naming the likely cause, if no name met so far is a column of the table. Formats with a header
     * have done so before their first row.
     */
    default void requireMatchedColumn() {}
}
