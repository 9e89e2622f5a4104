package io.winnow.spi.data;

/**
 * Keys of {@link SegmentInfo#metadata()} that mean the same to every task.
 *
 * <p>Outputs inherit each entry on which all inputs agree, so that two tasks do not undo each other's marks for ever.
 * There are three exceptions. Entries that start with the running task's type and a dot are its own to restate. Entries
 * that start with {@link #LAYOUT} describe one file, and pass only through an order-keeping merge of a single input.
 * {@link #OPEN_SINCE} passes only from a single input to a single output.
 */
public final class Marks {
    public static final String LAYOUT = "layout.";
    /** Set by the framework: how many of the table's column changes the file has. Absent means none. */
    public static final String COLUMNS = LAYOUT + "columns";
    /** Set by the framework: the file's {@link Codec}. Absent means {@link Codec#DEFAULT}. */
    public static final String CODEC = LAYOUT + "codec";
    /** Set by the framework: the table's sorted column, when the file was sorted by it. */
    public static final String SORTED_BY = LAYOUT + "sortedBy";
    /** Set by a task: why the segment ends where it does. A task that only makes segments larger leaves it alone. */
    public static final String CUT_BY = LAYOUT + "cutBy";
    /**
     * Set by the framework: {@code <routing>:<partition>/<count>}, when all rows fall in that partition of a pending
     * rescale. The first part stands for the partition column and function, and a plan sees only the table's own.
     */
    public static final String RESCALED = "rescale.partition";

    /**
     * Set by a rollup: the last level that the rows have passed. Another task must not merge segments that differ in
     * it, or their rows would lose it and pass the levels again.
     */
    public static final String LEVEL = "MergeRollupTask.mergeLevel";

    /**
     * Set by the framework on every rewrite's output, in epoch milliseconds: when the newest of its rows reached the
     * table. Absent means that the segment's own commit brought them.
     */
    public static final String LAST_WRITE = "lastWrite.time";

    /**
     * Set on each segment that is appended to a table with a stream, and on a fold's output that is to grow further, in
     * epoch milliseconds: when its first rows were committed.
     */
    public static final String OPEN_SINCE = "StreamFoldTask.openSince";
    /** Set by a client, under Pinot's name: if it is {@code true}, a rollup leaves the segment alone. */
    public static final String SHOULD_NOT_MERGE = "shouldNotMerge";

    private Marks() {}
}
