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
        union.merge(KllDoublesSketch.heapify(Memory.wrap(state)));
    }

    @Override
    public byte[] serialized() {
        return union.toByteArray();
    }
}
