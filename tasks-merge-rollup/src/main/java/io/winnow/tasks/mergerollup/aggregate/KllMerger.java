package io.winnow.tasks.mergerollup.aggregate;

import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.memory.Memory;

/** Merges KLL sketches of doubles. */
final class KllMerger implements StateFold.Merger {
    private final KllDoublesSketch union;

    KllMerger(SketchSizes sizes) {
        union = KllDoublesSketch.newHeapInstance(sizes.k());
    }

    @Override
    public void merge(byte[] state) {
        KllDoublesSketch sketch = KllDoublesSketch.heapify(Memory.wrap(state));
        // The library reads a lone item without checking that its bytes are there.
        if (sketch.getSerializedSizeBytes() > state.length) {
            throw new IllegalArgumentException("expected a whole KLL sketch of doubles");
        }
        union.merge(sketch);
    }

    @Override
    public byte[] serialized() {
        return union.toByteArray();
    }
}
