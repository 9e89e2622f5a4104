package io.winnow.ingest;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.Limits;
import io.winnow.spi.data.Column;
import io.winnow.table.config.Field;
import io.winnow.table.config.MergeStrategy;
import io.winnow.table.value.Values;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Combines one column's old and new values in a partial upsert. */
record ColumnMerger(Field field, MergeStrategy strategy) {
    private static final long MAX_LIST_BYTES = 64L << 20;

    /** @throws BadValueException if the column cannot hold the result */
    @Nullable
    Object merge(@Nullable Object old, @Nullable Object given) {
        if (given == null) {
            return strategy == MergeStrategy.FORCE_OVERWRITE ? null : old;
        }
        if (old == null) {
            return given;
        }
        return switch (strategy) {
            case OVERWRITE, FORCE_OVERWRITE -> given;
            case IGNORE -> old;
            case INCREMENT -> sum((Number) old, (Number) given);
            case MAX -> compare(given, old) > 0 ? given : old;
            case MIN -> compare(given, old) < 0 ? given : old;
            case APPEND -> withinLimits(MergedList.append((List<?>) old, (List<?>) given));
            case UNION -> withinLimits(MergedList.union((List<?>) old, (List<?>) given));
        };
    }

    /** The order in which servers compare, too. */
    @SuppressWarnings("unchecked") // Both values come from one column.
    static int compare(Object left, Object right) {
        return ((Comparable<Object>) left).compareTo(right);
    }

    private Number sum(Number old, Number given) {
        try {
            return switch (field.type()) {
                case INT -> Integer.valueOf(Math.addExact(old.intValue(), given.intValue()));
                case LONG -> Long.valueOf(Math.addExact(old.longValue(), given.longValue()));
                case FLOAT -> noNewInfinity(old.floatValue() + given.floatValue(), old, given);
                case DOUBLE -> noNewInfinity(old.doubleValue() + given.doubleValue(), old, given);
                default -> withinDigits(((BigDecimal) old).add((BigDecimal) given));
            };
        } catch (ArithmeticException overflow) {
            throw new BadValueException(
                    field,
                    "INCREMENT adds %s to %s, and the sum is more than a %s value can hold"
                            .formatted(Values.toText(given), Values.toText(old), field.type()));
        }
    }

    private static Number noNewInfinity(Number sum, Number old, Number given) {
        if (Double.isInfinite(sum.doubleValue())
                && Double.isFinite(old.doubleValue())
                && Double.isFinite(given.doubleValue())) {
            throw new ArithmeticException();
        }
        return sum;
    }

    private static BigDecimal withinDigits(BigDecimal sum) {
        if (sum.precision() > Column.DECIMAL_PRECISION) {
            throw new ArithmeticException();
        }
        return sum;
    }

    private MergedList withinLimits(MergedList items) {
        if (items.size() > Limits.ROW_ITEMS) {
            throw BadValueException.tooLarge(field, Limits.ROW_ITEMS, "items after " + strategy);
        }
        if (items.bytes() > MAX_LIST_BYTES) {
            throw BadValueException.tooLarge(field, MAX_LIST_BYTES, "bytes in memory after " + strategy);
        }
        return items;
    }
}
