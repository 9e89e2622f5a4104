package io.winnow.tasks.mergerollup.aggregate;

import java.nio.ByteBuffer;

/** Adds up Pinot's average pairs: a double sum, then a long count, both big-endian. */
final class AvgMerger implements StateFold.Merger {
    private static final int BYTES = Double.BYTES + Long.BYTES;

    private double sum;
    private long count;

    @Override
    public void merge(byte[] state) {
        if (state.length != BYTES) {
            throw new IllegalArgumentException("expected 16 bytes: a double sum and a long count");
        }
        ByteBuffer pair = ByteBuffer.wrap(state);
        double part = pair.getDouble();
        if (Double.isFinite(sum) && Double.isFinite(part) && Double.isInfinite(sum + part)) {
            throw new ArithmeticException("double overflow");
        }
        sum += part;
        count = Math.addExact(count, pair.getLong());
    }

    @Override
    public byte[] serialized() {
        return ByteBuffer.allocate(BYTES).putDouble(sum).putLong(count).array();
    }
}
