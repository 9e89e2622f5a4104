package io.winnow.tasks.layout.refresh;

import java.util.ArrayList;
import java.util.List;

/** Divides one bucket's rows into segments as they pass in order. Equal rows stay together unless they fit in none. */
final class Cutter {
    private final SegmentSize size;
    private final long rows;
    private final List<Long> segments = new ArrayList<>();
    /** Rows that are in no finished segment, the open ones among them. */
    private long left;

    private long open;

    Cutter(SegmentSize size, long rows) {
        this.size = size;
        this.rows = rows;
        this.left = rows;
    }

    long rows() {
        return rows;
    }

    /** Whether the rows make more than one segment. */
    boolean divides() {
        return size.segmentsFor(rows) > 1;
    }

    /** Adds the rows that have the next value. */
    void add(long equalRows) {
        long wanted = size.firstOf(left);
        if (open + equalRows > size.max() || open + equalRows - wanted > wanted - open) {
            cut();
        }
        long rest = equalRows;
        while (rest > size.max()) {
            open = size.firstOf(rest);
            rest -= open;
            cut();
        }
        open += rest;
    }

    /** The rows of each segment. */
    List<Long> finish() {
        cut();
        return List.copyOf(segments);
    }

    private void cut() {
        if (open > 0) {
            segments.add(open);
            left -= open;
            open = 0;
        }
    }
}
