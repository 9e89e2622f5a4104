package io.winnow.tasks.mergerollup.aggregate;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.datasketches.memory.Memory;
import org.apache.datasketches.theta.SetOperation;
import org.apache.datasketches.theta.Sketch;
import org.apache.datasketches.theta.Union;

/** Unites Theta sketches of the default seed into a compact one. */
final class ThetaMerger implements StateFold.Merger {
    private static final int SERIAL_VERSION = 3;
    private static final int EMPTY_FLAG = 4;

    private final Union union;

    ThetaMerger(SketchSizes sizes) {
        union = SetOperation.builder()
                .setNominalEntries(sizes.nominalEntries())
                .setP(sizes.samplingProbability())
                .buildUnion();
    }

    @Override
    public void merge(byte[] state) {
        checkHeader(state);
        union.union(Sketch.heapify(Memory.wrap(state)));
    }

    /** The library takes most foreign bytes for an empty sketch of an older version, and allocates what a count says. */
    private static void checkHeader(byte[] state) {
        ByteBuffer header = ByteBuffer.wrap(state).order(ByteOrder.LITTLE_ENDIAN);
        int headerLongs = Math.max(1, header.get(0) & 0x3F);
        long uncounted = (header.get(5) & EMPTY_FLAG) == 0 ? 1 : 0;
        long hashes = headerLongs > 1 ? Integer.toUnsignedLong(header.getInt(Long.BYTES)) : uncounted;
        if (header.get(1) != SERIAL_VERSION || (headerLongs + hashes) * Long.BYTES > state.length) {
            throw new IllegalArgumentException("expected a whole, uncompressed Theta sketch");
        }
    }

    @Override
    public byte[] serialized() {
        return union.getResult().toByteArray();
    }
}
