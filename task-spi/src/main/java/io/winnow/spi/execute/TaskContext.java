package io.winnow.spi.execute;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.settings.TaskSettings;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/**
 * An executor's access to its inputs and outputs, for one thread. Only the framework implements this and the types
 * that it returns, so they may gain methods. Once the attempt is cancelled or timed out, the methods that read or write
 * throw {@link java.io.InterruptedIOException}.
 */
public interface TaskContext {
    TableInfo table();

    TaskSettings settings();

    /** What the generator put in the subtask. */
    Map<String, String> parameters();

    List<SegmentInfo> inputs();

    Clock clock();

    /** Copies the inputs' valid rows, in order, column by column and with no object per row. */
    List<Output> merge(OutputLimits limits) throws IOException;

    /** The inputs' valid rows, tombstones included, in order. */
    RowReader readValidRows() throws IOException;

    /** Every stored row of the inputs, in order. The copy of an invalid row is invalid too. */
    RowReader readAllRows() throws IOException;

    /** Writes rows that came from this context's readers, in any order. */
    RowWriter writeRows(OutputLimits limits) throws IOException;
}
