package io.winnow.tasks.upsertmerge;

import io.winnow.spi.data.SegmentInfo;

/** A segment, and how many of its rows a rewrite would keep. */
record CountedSegment(SegmentInfo info, long validRows) {
    String name() {
        return info.name();
    }

    long invalidRows() {
        return info.rows() - validRows;
    }

    boolean isClean() {
        return invalidRows() == 0;
    }

    /** What its valid rows would take in an output, if all rows were of one size. */
    long estimatedBytes() {
        return (long) Math.ceil(info.bytes() * ((double) validRows / info.rows()));
    }
}
