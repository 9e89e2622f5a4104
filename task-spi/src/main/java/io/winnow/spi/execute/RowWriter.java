package io.winnow.spi.execute;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows to as many outputs as its limits call for. */
public interface RowWriter extends Closeable {
    /** Writes a copy of an input's row: one from a reader, or from a query that selects every column and {@link Sql#SOURCE}. */
    void write(Row row) throws IOException;

    /**
     * Writes a new row in place of several, which only a table without keys allows. Nothing is committed unless the
     * copied, combined and removed rows add up to the inputs' rows.
     *
     * @param values one for each of the table's columns
     * @param inputRows how many rows it stands for, at least one
     */
    void writeCombined(List<@Nullable Object> values, long inputRows) throws IOException;

    /** Ends the current output, so that the next row starts another. */
    void cut() throws IOException;

    /** Ends the last output. With no row written, there is no output. */
    List<Output> finish() throws IOException;
}
