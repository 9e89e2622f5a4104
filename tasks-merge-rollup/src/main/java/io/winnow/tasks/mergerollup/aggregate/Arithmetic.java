package io.winnow.tasks.mergerollup.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.math.BigDecimal;

/** Sum, minimum and maximum in DuckDB's SQL and for folds. A NaN among the values makes each of them NaN. */
public final class Arithmetic {
    private Arithmetic() {}

    /** Whole numbers add up in 128 bits and floats as doubles, so only the total has to fit. */
    static String sum(Column column, String value) {
        String total = "sum(" + value + ")";
        if (column.type() == DataType.BIG_DECIMAL) {
            // DuckDB itself fails a sum of more than 38 digits.
            return total;
        }
        String message = overflow(column.name(), column.type());
        String overflow = "error(decode(unhex('" + Bytes.copyOf(message.getBytes(UTF_8)) + "')))";
        String narrowed = "TRY_CAST(%s AS %s)".formatted(total, column.type());
        String fits = isFloating(column)
                ? "(isfinite(%s) OR NOT bool_and(isfinite(%s)))".formatted(narrowed, value)
                : narrowed + " IS NOT NULL";
        return "CASE WHEN count(%s) = 0 OR %s THEN %s ELSE %s END".formatted(value, fits, narrowed, overflow);
    }

    public static String overflow(String column, DataType type) {
        return "The sum of %s overflows %s, so nothing was committed. %s"
                .formatted(
                        column,
                        type,
                        type == DataType.INT || type == DataType.FLOAT
                                ? "Widen the column, or round time less."
                                : "Round time less.");
    }

    /** DuckDB takes NaN for the largest value. */
    static String min(Column column, String value) {
        return (isFloating(column) ? "CASE WHEN isnan(max(%1$s)) THEN max(%1$s) ELSE min(%1$s) END" : "min(%s)")
                .formatted(value);
    }

    static Object least(Object one, Object other) {
        return !isNaN(one) && (isNaN(other) || isLess(other, one)) ? other : one;
    }

    static Object greatest(Object one, Object other) {
        return !isNaN(one) && (isNaN(other) || isLess(one, other)) ? other : one;
    }

    private static boolean isNaN(Object number) {
        return number instanceof Double wide ? wide.isNaN() : number instanceof Float narrow && narrow.isNaN();
    }

    private static boolean isLess(Object one, Object other) {
        if (one instanceof BigDecimal decimal) {
            return decimal.compareTo((BigDecimal) other) < 0;
        }
        return one instanceof Long whole
                ? whole < (Long) other
                : ((Number) one).doubleValue() < ((Number) other).doubleValue();
    }

    static boolean isFloating(Column column) {
        return column.type() == DataType.FLOAT || column.type() == DataType.DOUBLE;
    }
}
