package io.winnow.table.validity;

import io.winnow.table.state.Segment;
import org.roaringbitmap.RoaringBitmap;

/**
 * A segment's validDocIds.
 *
 * @param valid rows that hold their key
 * @param tombstones the valid rows that readers do not see
 */
public record SegmentValidity(Segment segment, RoaringBitmap valid, RoaringBitmap tombstones) {
    public static SegmentValidity allValid(Segment segment) {
        return new SegmentValidity(segment, RoaringBitmap.bitmapOfRange(0, segment.rows()), new RoaringBitmap());
    }

    public static SegmentValidity noneValid(Segment segment) {
        return new SegmentValidity(segment, new RoaringBitmap(), new RoaringBitmap());
    }

    public RoaringBitmap visible() {
        return tombstones.isEmpty() ? valid : RoaringBitmap.andNot(valid, tombstones);
    }
}
