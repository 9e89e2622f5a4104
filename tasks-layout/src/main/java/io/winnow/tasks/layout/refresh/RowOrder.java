package io.winnow.tasks.layout.refresh;

import java.util.List;
import java.util.Locale;

/** An order of rows. Each column ascends, with nulls last. */
record RowOrder(Strategy strategy, List<String> columns) {
    /** Apache Paimon's names. */
    enum Strategy {
        NONE,
        ORDER,
        ZORDER,
        HILBERT
    }

    static RowOrder by(List<String> columns) {
        return new RowOrder(Strategy.ORDER, columns);
    }

    boolean isCurve() {
        return strategy == Strategy.ZORDER || strategy == Strategy.HILBERT;
    }

    /** As marks and plans show it, such as {@code zorder(delay,distance)}. */
    @Override
    public String toString() {
        return strategy.name().toLowerCase(Locale.ROOT) + "(" + String.join(",", columns) + ")";
    }
}
