package io.winnow.tasks.mergerollup.aggregate;

import io.winnow.spi.data.Column;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The sum that {@link Arithmetic#sum} has DuckDB compute: only the total has to fit its column. */
final class Sum implements Fold {
    private static final int MAX_DIGITS = 38;

    private final Column column;
    private BigDecimal exact = BigDecimal.ZERO;
    private double floating;
    private boolean allFinite = true;
    private boolean empty = true;

    Sum(Column column) {
        this.column = column;
    }

    @Override
    public void add(Object value) {
        Number number = (Number) value;
        empty = false;
        if (Arithmetic.isFloating(column)) {
            floating += number.doubleValue();
            allFinite &= Double.isFinite(number.doubleValue());
        } else {
            exact = exact.add(value instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue()));
        }
    }

    @Override
    public @Nullable Object result() {
        if (empty) {
            return null;
        }
        try {
            return switch (column.type()) {
                case INT -> exact.intValueExact();
                case LONG -> exact.longValueExact();
                case FLOAT -> fitting((float) floating, !allFinite || Float.isFinite((float) floating));
                case DOUBLE -> fitting(floating, !allFinite || Double.isFinite(floating));
                default -> fitting(exact, exact.precision() <= MAX_DIGITS);
            };
        } catch (ArithmeticException e) {
            throw new ArithmeticException(Arithmetic.overflow(column.name(), column.type()));
        }
    }

    private static Object fitting(Object total, boolean fits) {
        if (!fits) {
            throw new ArithmeticException();
        }
        return total;
    }
}
