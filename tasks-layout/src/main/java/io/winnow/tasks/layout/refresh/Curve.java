package io.winnow.tasks.layout.refresh;

import io.winnow.spi.execute.Sql;
import java.util.ArrayList;
import java.util.List;

/**
 * A row's position along a space-filling curve, in SQL.
 *
 * <p>A coordinate is the value's rank among the rows, not the value. So every type has one, nulls included, and each
 * half of an axis holds half of the rows, however skewed the values are.
 */
final class Curve {
    static final int MAX_COLUMNS = 8;
    static final String POSITION = Sql.quote("winnow$curve");

    private static final int MAX_BITS_PER_AXIS = 16;
    private static final int POSITION_BITS = 62;

    private final RowOrder order;
    private final int axes;
    private final int bits;

    Curve(RowOrder order) {
        this.order = order;
        this.axes = order.columns().size();
        this.bits = Math.min(MAX_BITS_PER_AXIS, POSITION_BITS / axes);
    }

    /** Adds {@link #POSITION}. Rows with the same value of {@code scope} are ranked together. */
    void addTo(Steps steps, String scope) {
        for (int axis = 0; axis < axes; axis++) {
            // Equal values sit in the middle of the ranks that they share.
            steps.add("*, floor((percent_rank() OVER (%1$s) + cume_dist() OVER (%1$s)) / 2 * %2$s)::BIGINT AS %3$s"
                    .formatted(
                            "PARTITION BY " + scope + " ORDER BY "
                                    + Sql.quote(order.columns().get(axis)),
                            (1 << bits) - 1,
                            coordinate(axis)));
        }
        boolean hilbert = order.strategy() == RowOrder.Strategy.HILBERT;
        if (hilbert) {
            turnCells(steps);
        }
        steps.add("*, " + interleaved() + " AS " + POSITION);
        for (int shift = 1; hilbert && shift < axes * bits; shift *= 2) {
            steps.add("* REPLACE (xor(%1$s, %1$s >> %2$s) AS %1$s)".formatted(POSITION, shift));
        }
    }

    /**
     * Skilling's transform: from the coarsest cells to the finest, it mirrors each or swaps its axes. The interleaved
     * coordinates are then the Gray code of the Hilbert position, which a running XOR decodes.
     */
    private void turnCells(Steps steps) {
        for (int bit = 1 << (bits - 1); bit > 1; bit >>= 1) {
            for (int axis = 0; axis < axes; axis++) {
                String mirror = "xor(%1$s, if(%2$s & %3$s > 0, %4$s, xor(%1$s, %2$s) & %4$s)) AS %1$s";
                String swap = ", xor(%2$s, if(%2$s & %3$s > 0, 0, xor(%1$s, %2$s) & %4$s)) AS %2$s";
                steps.add(("* REPLACE (" + mirror + (axis == 0 ? "" : swap) + ")")
                        .formatted(coordinate(0), coordinate(axis), bit, bit - 1));
            }
        }
    }

    /** The first column has the most significant bit. */
    private String interleaved() {
        List<String> terms = new ArrayList<>();
        for (int bit = 0; bit < bits; bit++) {
            for (int axis = 0; axis < axes; axis++) {
                terms.add("((%s >> %s & 1) << %s)".formatted(coordinate(axis), bit, bit * axes + axes - 1 - axis));
            }
        }
        return String.join(" | ", terms);
    }

    private static String coordinate(int axis) {
        return Sql.quote("winnow$axis" + axis);
    }
}
