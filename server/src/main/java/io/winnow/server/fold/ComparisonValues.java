package io.winnow.server.fold;

import io.winnow.table.value.Footprint;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stored row's values in several comparison columns, compared in their listed order with nulls lowest.
 *
 * <p>This gives the verdict that the row had before its append, where it was compared on one column. A winner inherited
 * the holder's other values, so it is nowhere lower. A loser has only the value with which it lost, so it is nowhere
 * higher and once lower.
 */
public final class ComparisonValues implements Comparable<ComparisonValues> {
    private static final Comparator<@Nullable Comparable<?>> ORDER = Comparator.nullsFirst(ComparisonValues::compare);

    private final @Nullable Comparable<?>[] values;

    public ComparisonValues(@Nullable Comparable<?>[] values) {
        this.values = values;
    }

    @SuppressWarnings("unchecked") // Both values come from one column.
    static int compare(Comparable<?> left, Comparable<?> right) {
        return ((Comparable<Object>) left).compareTo(right);
    }

    /** Roughly the heap that a comparison value of one or several columns takes. */
    static long footprint(@Nullable Comparable<?> object) {
        if (object == null) {
            return 0;
        }
        return object instanceof ComparisonValues several
                ? Footprint.ofRow(several.values)
                : Footprint.ofAll(List.of(object));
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
