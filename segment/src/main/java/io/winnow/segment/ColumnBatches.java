package io.winnow.segment;

import io.winnow.segment.column.ColumnSource;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.column.ScalarRun;
import io.winnow.segment.file.StoredGroup;
import io.winnow.spi.data.Column;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;

/**
 * Reads single-valued columns of a file forwards, many rows at a time, with no copy and no object for a row. A batch
 * ends where a page of any of its columns does. For one thread.
 */
public final class ColumnBatches implements Closeable {
    private final SegmentSource source;
    private final List<Leaf> leaves;
    private final List<ScalarRun> runs;
    private final Iterator<StoredGroup> groups;
    private List<ColumnSource> columns = List.of();
    private int groupStart;
    private int groupEnd;

    private ColumnBatches(SegmentSource source, List<Leaf> leaves, List<ScalarRun> runs) {
        this.source = source;
        this.leaves = leaves;
        this.runs = runs;
        this.groups = source.input().groups().iterator();
    }

    /** Opens a segment. A column that it lacks has its initial value. */
    public static ColumnBatches open(Path segment, List<Column> columns) throws IOException {
        List<Leaf> leaves = Leaf.of(columns);
        SegmentSource.checkInitialValues(leaves);
        return open(segment, SegmentSource::open, leaves);
    }

    static ColumnBatches open(Path file, SegmentSource.Opener opener, List<Leaf> leaves) throws IOException {
        List<ScalarRun> runs = leaves.stream().map(ScalarRun::new).toList();
        return new ColumnBatches(opener.open(file), leaves, runs);
    }

    public int rowsInFile() {
        return source.input().rows();
    }

    /** Shows whichever batch was read last. */
    public ScalarRun column(int index) {
        return runs.get(index);
    }

    /**
     * Reads the batch that starts at {@code from}, which is not before the last one's start. Pages in between are not
     * decompressed.
     *
     * @return its rows: at least one, and no more than {@code to - from}
     */
    public int read(int from, int to) throws IOException {
        if (from < groupStart || from >= to || to > rowsInFile()) {
            throw new IllegalArgumentException("Cannot read rows " + from + " to " + to + " of " + source.path());
        }
        return source.decode(() -> advance(from, to));
    }

    private int advance(int from, int to) throws IOException {
        while (from >= groupEnd) {
            finishGroup();
            StoredGroup group = groups.next();
            if (from < group.endDocId()) {
                columns = group.open(leaves);
                groupStart = group.firstDocId();
                groupEnd = group.endDocId();
            }
        }
        int rows = Math.min(to, groupEnd) - from;
        for (int i = 0; i < runs.size(); i++) {
            rows = Math.min(rows, runs.get(i).moveTo(columns.get(i), from - groupStart));
        }
        return rows;
    }

    /** Checks that the columns have as many rows as the last group that was read. Nothing may be read afterwards. */
    public void finish() throws IOException {
        source.check(this::finishGroup);
    }

    private void finishGroup() throws IOException {
        for (ColumnSource column : columns) {
            column.finish();
        }
        columns = List.of();
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
