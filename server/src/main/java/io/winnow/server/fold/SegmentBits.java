package io.winnow.server.fold;

import io.winnow.table.state.Segment;
import io.winnow.table.validity.SegmentValidity;
import org.roaringbitmap.RoaringBitmap;

/** One segment's bitmaps while the fold changes them. */
final class SegmentBits {
    private final Segment segment;
    private final RoaringBitmap valid;
    private final RoaringBitmap tombstones;

    SegmentBits(SegmentValidity start) {
        segment = start.segment();
        valid = start.valid().clone();
        tombstones = start.tombstones().clone();
    }

    static SegmentBits allInvalid(Segment segment) {
        return new SegmentBits(new SegmentValidity(segment, new RoaringBitmap(), new RoaringBitmap()));
    }

    SegmentBits withoutRows() {
        return allInvalid(segment);
    }

    void set(int docId, boolean tombstone) {
        valid.add(docId);
        if (tombstone) {
            tombstones.add(docId);
        }
    }

    void clear(int docId) {
        valid.remove(docId);
        tombstones.remove(docId);
    }

    boolean isEmpty() {
        return valid.isEmpty();
    }

    /** A copy that later steps leave alone. */
    SegmentValidity freeze() {
        return new SegmentValidity(segment, canonical(valid), canonical(tombstones));
    }

    private static RoaringBitmap canonical(RoaringBitmap bitmap) {
        RoaringBitmap copy = bitmap.clone();
        copy.runOptimize();
        return copy;
    }
}
