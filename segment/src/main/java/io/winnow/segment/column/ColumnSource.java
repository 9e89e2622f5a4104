package io.winnow.segment.column;

import java.io.IOException;
import java.util.Arrays;

/** One column of one row group, read forwards. Rows count from the start of the group. */
public interface ColumnSource {
    /** Moves to a row that is not before the last one, and returns its place in {@link #page}. */
    int seek(int row) throws IOException;

    /** Valid until the next {@link #seek}. */
    DecodedPage page();

    /** Adds the first {@code count} of the ascending rows to an output. */
    default void copy(int[] rows, int count, ChunkEncoder target) throws IOException {
        for (int from = 0; from < count; ) {
            int firstRow = rows[from] - seek(rows[from]);
            DecodedPage page = page();
            int found = Arrays.binarySearch(rows, from, count, firstRow + page.rows);
            int to = found < 0 ? -found - 1 : found;
            target.addAll(page, firstRow, rows, from, to);
            from = to;
        }
    }

    /**
     * A source may hold copied rows back while their page can still be taken whole. This is how many more rows of that
     * page, all of them valid, it waits for; 0 if it holds none.
     */
    default int rowsAwaited() {
        return 0;
    }

    /** Adds the rows that are held back to the output that they were copied to. */
    default void release(ChunkEncoder target) throws IOException {}

    /** The most bytes that one dictionary id can stand for, which is known after the first row; else 0. */
    default int widestEntry() {
        return 0;
    }

    /** Checks that the column has as many rows as its group. Nothing may be read afterwards. */
    void finish() throws IOException;

    /** Pages so far whose values parquet-java decoded. */
    int fallbackPages();

    /** Pages so far that went to an output as they were stored. */
    default int copiedPages() {
        return 0;
    }
}
