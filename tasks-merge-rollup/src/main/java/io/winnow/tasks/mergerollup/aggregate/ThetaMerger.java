package io.winnow.tasks.mergerollup.aggregate;

import org.apache.datasketches.memory.Memory;
import org.apache.datasketches.theta.SetOperation;
import org.apache.datasketches.theta.Sketch;
import org.apache.datasketches.theta.Union;

/** Unites Theta sketches of the default seed into a compact one. */
final class ThetaMerger implements StateFold.Merger {
    private final Union union;

    ThetaMerger(SketchSizes sizes) {
        union = SetOperation.builder()
                .setNominalEntries(sizes.nominalEntries())
                .setP(sizes.samplingProbability())
                .buildUnion();
    }

    @Override
    public void merge(byte[] state) {
        union.union(Sketch.heapify(Memory.wrap(state)));
    }

    @Override
    public byte[] serialized() {
        return union.getResult().toByteArray();
    }
}
