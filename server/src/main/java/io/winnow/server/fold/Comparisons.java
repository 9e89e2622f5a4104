package io.winnow.server.fold;

import java.math.BigDecimal;
import java.time.Instant;

/** The order of comparison values, and their distance for {@code deletedKeysTTL}. */
final class Comparisons {
    private Comparisons() {}

    @SuppressWarnings("unchecked") // Both values come from one column.
    static int compare(Comparable<?> left, Comparable<?> right) {
        return ((Comparable<Object>) left).compareTo(right);
    }

    /** Infinities have none: one such row would otherwise expire every tombstone for ever. */
    static boolean hasMagnitude(Object value) {
        return value instanceof Instant || (value instanceof Number number && Double.isFinite(number.doubleValue()));
    }

    /** The value as a number; for a time, epoch milliseconds. */
    static BigDecimal magnitude(Object value) {
        return value instanceof Instant time
                ? BigDecimal.valueOf(time.getEpochSecond()).movePointRight(3).add(BigDecimal.valueOf(time.getNano(), 6))
                : value instanceof Double || value instanceof Float
                        ? new BigDecimal(((Number) value).doubleValue())
                        : new BigDecimal(value.toString());
    }
}
