package io.winnow.tasks.layout.refresh;

/** Rows per segment. */
record SegmentSize(long target, long max) {
    static SegmentSize near(long target) {
        return new SegmentSize(target, target + target / 2);
    }

    static SegmentSize atMost(long max) {
        return new SegmentSize(max, max);
    }

    /** How many segments of even size these rows make. */
    long segmentsFor(long rows) {
        return Math.max((rows + target / 2) / target, (rows + max - 1) / max);
    }

    /** The size of the first of those segments, which is the largest. */
    long firstOf(long rows) {
        long segments = segmentsFor(rows);
        return (rows + segments - 1) / segments;
    }

    String settingName() {
        return (target == max ? RefreshSettings.MAX_ROWS : RefreshSettings.TARGET_ROWS).key();
    }
}
