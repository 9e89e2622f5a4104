package io.winnow.minion;

import io.winnow.spi.data.Codec;
import io.winnow.spi.execute.OutputLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * How the outputs of one merge or writer were made.
 *
 * @param copied the rows of each input that went into them
 * @param combinedFrom rows that went into them as parts of {@code combinedInto} new ones
 */
record Lot(Target target, Order order, List<RoaringBitmap> copied, long combinedFrom, long combinedInto) {
    /** What is known of the order of the rows. */
    enum Order {
        AS_STORED,
        BY_SORTED_COLUMN,
        UNKNOWN
    }

    /** @param offline whether the outputs are for the OFFLINE table of the same name */
    record Target(OutputLimits limits, Codec codec, boolean offline) {}

    /** Two lots may hold equal rows, and then count twice. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
