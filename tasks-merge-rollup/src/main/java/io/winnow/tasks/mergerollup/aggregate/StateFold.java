package io.winnow.tasks.mergerollup.aggregate;

import io.winnow.spi.data.Bytes;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Merges serialized states. Empty bytes, which are Pinot's null, count as no state. A state that is alone in its group
 * stays byte for byte, so rolling up again changes nothing.
 */
final class StateFold implements Fold {
    private final Supplier<Merger> start;
    private @Nullable Bytes only;
    private @Nullable Merger merger;

    /** The union of some states of one kind. */
    interface Merger {
        void merge(byte[] state);

        byte[] serialized();
    }

    StateFold(Supplier<Merger> start) {
        this.start = start;
    }

    @Override
    public void add(Object value) {
        Bytes state = (Bytes) value;
        if (only == null || only.length() == 0) {
            only = state;
        } else if (state.length() > 0) {
            if (merger == null) {
                merger = start.get();
                merge(merger, only);
            }
            merge(merger, state);
        }
    }

    /** DataSketches meets foreign bytes with exceptions of many kinds, and with assertions. */
    private static void merge(Merger merger, Bytes state) {
        try {
            merger.merge(state.toByteArray());
        } catch (RuntimeException | AssertionError e) {
            throw new IllegalArgumentException(
                    "a value of " + state.length() + " bytes cannot be merged (" + e.getMessage() + ")", e);
        }
    }

    @Override
    public @Nullable Object result() {
        return merger == null ? only : Bytes.copyOf(merger.serialized());
    }
}
