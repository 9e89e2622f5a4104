package io.winnow.table.value;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Values count steps of a fixed length since 1970. */
record EpochFormat(Duration step) implements DateTimeFormat {
    static final EpochFormat MILLISECONDS = new EpochFormat(Duration.ofMillis(1));

    private static final Instant MIN = Instant.ofEpochMilli(Long.MIN_VALUE);
    private static final Instant MAX = Instant.ofEpochMilli(Long.MAX_VALUE);
    private static final String EXPECTED = "expected a count of the format's units within 292 million years of 1970";

    @Override
    public Instant toInstant(Object value) {
        if (value instanceof Instant instant) {
            return instant;
        }
        Instant instant;
        try {
            instant = value instanceof Long || value instanceof Integer
                    ? after(((Number) value).longValue())
                    : afterDecimal(Values.toText(value));
        } catch (ArithmeticException | DateTimeException e) {
            throw new IllegalArgumentException(EXPECTED, e);
        }
        if (instant.isBefore(MIN) || instant.isAfter(MAX)) {
            throw new IllegalArgumentException(EXPECTED);
        }
        return instant;
    }

    @Override
    public boolean keepsOrder() {
        return true;
    }

    @Override
    public Optional<Duration> epochStep() {
        return Optional.of(step);
    }

    @Override
    public Object atOrAfter(Instant time, Field field) {
        if (field.type() == DataType.TIMESTAMP) {
            return time.plusNanos(999).truncatedTo(ChronoUnit.MICROS);
        }
        BigDecimal steps =
                seconds(Duration.between(Instant.EPOCH, time)).divide(seconds(step), 0, RoundingMode.CEILING);
        return Values.fromText(field.type(), field.scale(), steps.toPlainString());
    }

    private static BigDecimal seconds(Duration length) {
        return BigDecimal.valueOf(length.getSeconds()).add(BigDecimal.valueOf(length.getNano(), 9));
    }

    private Instant after(long steps) {
        return step.equals(MILLISECONDS.step)
                ? Instant.ofEpochMilli(steps)
                : Instant.EPOCH.plus(step.multipliedBy(steps));
    }

    private Instant afterDecimal(String text) {
        BigDecimal steps = Numbers.exact(text, Column.DECIMAL_PRECISION, Column.DECIMAL_PRECISION);
        if (steps == null) {
            // Pinot's TIMESTAMP format also lets a STRING column spell the time out.
            if (equals(MILLISECONDS)) {
                return Timestamps.parse(text);
            }
            throw new IllegalArgumentException(EXPECTED);
        }
        BigDecimal seconds = steps.multiply(seconds(step));
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        return Instant.ofEpochSecond(
                whole.longValueExact(),
                seconds.subtract(whole).movePointRight(9).longValue());
    }
}
