package io.winnow.segment;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Rows of a segment in doc id order. It starts before the first row, and is usable while its reader is open. */
public interface RowCursor {
    /** Moves to the next row, and returns false if there is none. */
    boolean next() throws IOException;

    int docId();

    /** A value of the current row, by its place in the list of columns that was asked for. */
    @Nullable
    Object get(int column);

    /** All values of the current row, in a fresh array. */
    @Nullable
    Object[] row();
}
