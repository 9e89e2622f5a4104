package io.winnow.spi.execute;

import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.RowPredicate;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.settings.TaskSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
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

    /**
     * Copies the inputs' valid rows, in order, column by column and with no object per row. If the table has a sorted
     * column, they are sorted by it instead.
     */
    List<Output> merge(OutputLimits limits) throws IOException;

    /** The inputs' valid rows, tombstones included, in order. */
    RowReader readValidRows() throws IOException;

    /** Every stored row of the inputs, in order. The copy of an invalid row is invalid too. */
    RowReader readAllRows() throws IOException;

    /** Writes rows that came from this context, in any order. Each output is then sorted by the sorted column, if any. */
    RowWriter writeRows(OutputLimits limits) throws IOException;

    /**
     * Runs one SELECT over {@link Sql#INPUT} in embedded DuckDB, which spills to disk beyond its memory limit and reaches
     * no other file. Values have the classes that {@link io.winnow.spi.data.DataType} names; a list is a {@link List}, and
     * a HUGEINT a {@link java.math.BigInteger}.
     */
    default RowReader query(String select) throws IOException {
        return query(select, List.of());
    }

    /**
     * As {@link #query(String)}, with more of the table's columns after the selected ones. Their values are those of the
     * input row that the selected {@link Sql#SOURCE} names. They wait in a file, and take none of DuckDB's memory.
     *
     * @param attached some of {@link TableInfo#columns()}. With any, each result must have the source of a row of {@link
     *     Sql#INPUT}. Otherwise this or the reader throws {@link IllegalArgumentException}
     */
    RowReader query(String select, List<Column> attached) throws IOException;

    /**
     * Those of these columns that a query which sorts should attach, and not select, because their values could exhaust
     * its memory however much it spills. They keep their order. The answer depends on the inputs and on the minion's
     * limit, and finding it may read the columns once.
     */
    List<Column> tooWideToSort(List<Column> among) throws IOException;

    /**
     * Removes the matching rows on purpose: from here on they are not among the valid rows, and the commit forgets
     * their keys. It counts as a purge even if none matches.
     *
     * @return how many stored rows match, valid or not
     */
    long remove(RowPredicate predicate) throws IOException;

    /**
     * As {@link #remove}, for the valid rows that do not match. Tombstones stay, or a deleted key would accept a late,
     * older row. It counts as a purge only if a row goes.
     *
     * @return how many rows were removed
     */
    long retain(RowPredicate predicate) throws IOException;

    /** As {@link #remove}, for the tombstones. It is no purge. */
    long removeTombstones();

    /** Sets the codec of the outputs begun after this call. Without it, they keep the codec that all inputs share. */
    void compressWith(Codec codec);

    /**
     * The value of the time column that stands for this time or, if its format has none, for the next time that it can
     * hold. So a rounded time never falls into the bucket before.
     */
    Object timeValue(Instant time);

    /**
     * As {@link #writeRows}, for the OFFLINE table of the same name, whose partitioning and sorted column apply. Neither
     * table may have keys. Rows leave the one and enter the other in one commit.
     */
    RowWriter writeOfflineRows(OutputLimits limits) throws IOException;

    /** An empty folder for the executor's own files, on the minion's data disk. It is deleted when the attempt ends. */
    Path newFolder() throws IOException;
}
