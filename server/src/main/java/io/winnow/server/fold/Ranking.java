package io.winnow.server.fold;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.data.DataType;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How comparison values are held. One that fits a long is a <em>rank</em>, which sorts as the value does. Any other is
 * an object, and its rank is 0.
 */
public enum Ranking {
    INTEGER,
    /** Since the epoch. */
    MICROSECONDS,
    /** See {@link #rankOf}. */
    FLOATING_POINT,
    /** 0 for false and 1 for true. */
    FLAG,
    OBJECT;

    public static Ranking of(List<DataType> comparisonColumns) {
        if (comparisonColumns.size() > 1) {
            return OBJECT;
        }
        return switch (comparisonColumns.get(0)) {
            case INT, LONG -> INTEGER;
            case TIMESTAMP -> MICROSECONDS;
            case FLOAT, DOUBLE -> FLOATING_POINT;
            case BOOLEAN -> FLAG;
            case BIG_DECIMAL, STRING, JSON, BYTES, UUID -> OBJECT;
        };
    }

    /** In the order of {@link Double#compare}. */
    public static long rankOf(double value) {
        return turnNegatives(Double.doubleToLongBits(value));
    }

    /** The bits of negative numbers count away from zero. This is its own inverse. */
    private static long turnNegatives(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }

    private static double floatingPoint(long rank) {
        return Double.longBitsToDouble(turnNegatives(rank));
    }

    static int compare(long leftRank, @Nullable Comparable<?> left, long rightRank, @Nullable Comparable<?> right) {
        return left == null ? Long.compare(leftRank, rightRank) : ComparisonValues.compare(left, requireNonNull(right));
    }

    /** Infinities have none: one such row would otherwise expire every tombstone for ever. */
    boolean hasMagnitude(long rank, @Nullable Comparable<?> object) {
        return switch (this) {
            case INTEGER, MICROSECONDS -> true;
            case FLOATING_POINT -> Double.isFinite(floatingPoint(rank));
            case FLAG -> false;
            case OBJECT -> object instanceof BigDecimal;
        };
    }

    /** The value as a number, for {@code deletedKeysTTL}; for a time, epoch milliseconds. */
    BigDecimal magnitude(long rank, @Nullable Comparable<?> object) {
        return switch (this) {
            case INTEGER, FLAG -> BigDecimal.valueOf(rank);
            case MICROSECONDS -> BigDecimal.valueOf(rank, 3);
            case FLOATING_POINT -> new BigDecimal(floatingPoint(rank));
            case OBJECT -> (BigDecimal) requireNonNull(object);
        };
    }
}
