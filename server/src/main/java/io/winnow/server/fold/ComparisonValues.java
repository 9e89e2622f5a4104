package io.winnow.server.fold;

import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A stored row's values in several comparison columns, compared in their listed order with nulls lowest.
 *
 * <p>This gives the verdict that the row had before its append, where it was compared on one column. A winner inherited
 * the holder's other values, so it is nowhere lower. A loser has only the value with which it lost, so it is nowhere
 * higher and once lower.
 */
public final class ComparisonValues implements Comparable<ComparisonValues> {
    private static final Comparator<@Nullable Comparable<?>> ORDER = Comparator.nullsFirst(Comparisons::compare);

    private final @Nullable Comparable<?>[] values;

    public ComparisonValues(@Nullable Comparable<?>[] values) {
        this.values = values;
    }

    @Override
    public int compareTo(ComparisonValues other) {
        return Arrays.compare(values, other.values, ORDER);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ComparisonValues those && Arrays.equals(values, those.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }
}
