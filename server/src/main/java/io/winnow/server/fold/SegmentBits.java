package io.winnow.server.fold;

import io.winnow.table.state.Segment;
import io.winnow.table.validity.SegmentValidity;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/** One segment's bitmaps. They are shared with the fold's results, and copied when a step first changes them. */
final class SegmentBits {
    /** Above 0, and never used twice in one fold. */
    final int id;

    private final Consumer<SegmentBits> onThaw;
    private SegmentValidity bits;
    private boolean frozen = true;

    /** @param onThaw told of the first change after each {@link #freeze} */
    SegmentBits(int id, SegmentValidity start, Consumer<SegmentBits> onThaw) {
        this.id = id;
        this.bits = start;
        this.onThaw = onThaw;
    }

    Segment segment() {
        return bits.segment();
    }

    boolean isValid(int docId) {
        return bits.valid().contains(docId);
    }

    boolean isTombstone(int docId) {
        return bits.tombstones().contains(docId);
    }

    int validRows() {
        return bits.valid().getCardinality();
    }

    int tombstones() {
        return bits.tombstones().getCardinality();
    }

    void set(int docId, boolean tombstone) {
        thaw();
        bits.valid().add(docId);
        if (tombstone) {
            bits.tombstones().add(docId);
        }
    }

    void clear(int docId) {
        thaw();
        bits.valid().remove(docId);
        bits.tombstones().remove(docId);
    }

    /** Bitmaps that later steps leave alone. */
    SegmentValidity freeze() {
        if (!frozen) {
            bits.valid().runOptimize();
            bits.tombstones().runOptimize();
            frozen = true;
        }
        return bits;
    }

    private void thaw() {
        if (frozen) {
            bits = new SegmentValidity(segment(), editable(bits.valid()), editable(bits.tombstones()));
            frozen = false;
            onThaw.accept(this);
        }
    }

    /** Changing a bit among runs would shift all later runs. */
    private static RoaringBitmap editable(RoaringBitmap bitmap) {
        RoaringBitmap copy = bitmap.clone();
        copy.removeRunCompression();
        return copy;
    }
}
