package io.winnow.segment;

import io.winnow.segment.column.ColumnSource;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.file.StoredGroup;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.IntIterator;

/** Visits the wanted rows of a segment, holding one decoded page of each column. */
final class SegmentCursor implements RowCursor {
    private static final int NO_ROW = -1;

    private final SegmentSource source;
    private final List<Leaf> leaves;
    private final IntIterator wanted;
    private final Iterator<StoredGroup> groups;
    private final int[] placesInPages;
    private List<ColumnSource> columns = List.of();
    private int groupStart;
    private int groupEnd;
    private int docId = NO_ROW;

    SegmentCursor(SegmentSource source, List<Leaf> leaves, IntIterator wanted) {
        this.source = source;
        this.leaves = leaves;
        this.wanted = wanted;
        this.groups = source.input().groups().iterator();
        this.placesInPages = new int[leaves.size()];
    }

    @Override
    public boolean next() throws IOException {
        docId = NO_ROW;
        return wanted.hasNext() && source.decode(this::advance);
    }

    private boolean advance() throws IOException {
        int next = wanted.next();
        while (next >= groupEnd) {
            StoredGroup group = groups.next();
            if (next < group.endDocId()) {
                columns = group.open(leaves);
                groupStart = group.firstDocId();
                groupEnd = group.endDocId();
            }
        }
        for (int i = 0; i < placesInPages.length; i++) {
            placesInPages[i] = columns.get(i).seek(next - groupStart);
        }
        docId = next;
        return true;
    }

    @Override
    public int docId() {
        requireRow();
        return docId;
    }

    @Override
    public @Nullable Object get(int column) {
        requireRow();
        return columns.get(column).page().get(placesInPages[column]);
    }

    @Override
    public @Nullable Object[] row() {
        @Nullable Object[] row = new Object[placesInPages.length];
        for (int i = 0; i < row.length; i++) {
            row[i] = get(i);
        }
        return row;
    }

    private void requireRow() {
        if (docId == NO_ROW) {
            throw new IllegalStateException("The cursor is not on a row");
        }
    }
}
