package io.winnow.spi.execute;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Writes rows to as many outputs as its limits call for. */
public interface RowWriter extends Closeable {
    void write(Row row) throws IOException;

    /** Ends the last output. With no row written, there is no output. */
    List<Output> finish() throws IOException;
}
