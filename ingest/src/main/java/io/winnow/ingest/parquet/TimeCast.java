package io.winnow.ingest.parquet;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.TextValues;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.value.DateTimeFormat;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Gives a Parquet timestamp or date the form that a column keeps times in. A date means its midnight in UTC. */
final class TimeCast {
    private static final Instant EARLIEST = Instant.EPOCH.plus(Long.MIN_VALUE, ChronoUnit.MICROS);
    private static final Instant LATEST = Instant.EPOCH.plus(Long.MAX_VALUE, ChronoUnit.MICROS);

    private final Field field;
    /** What the column counts, if its format is an epoch one. */
    private final @Nullable Duration step;

    TimeCast(Field field) {
        this.field = field;
        step = field.format() == null ? null : epochStep(DateTimeFormat.of(field));
    }

    /** Only an epoch format reads 0 as the start of 1970 and -1 as a step before it. */
    private static @Nullable Duration epochStep(DateTimeFormat format) {
        try {
            return format.toInstant(0L).equals(Instant.EPOCH)
                    ? Duration.between(format.toInstant(-1L), Instant.EPOCH)
                    : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** @param time an {@link Instant} or a {@link LocalDate} */
    Object apply(Object time) {
        Instant instant =
                time instanceof LocalDate date ? date.atStartOfDay().toInstant(ZoneOffset.UTC) : (Instant) time;
        if (field.type() == DataType.TIMESTAMP) {
            if (instant.getNano() % 1_000 != 0 || instant.isBefore(EARLIEST) || instant.isAfter(LATEST)) {
                throw BadValueException.expected(
                        field, time.toString(), "whole microseconds, within 292,000 years of 1970");
            }
            return instant;
        }
        if (step != null) {
            return count(instant, step);
        }
        if (field.type() == DataType.STRING) {
            return time.toString();
        }
        throw BadValueException.expected(
                field,
                time.toString(),
                "a " + field.type() + " value; a time needs a TIMESTAMP or STRING column, or an EPOCH format");
    }

    private Object count(Instant instant, Duration unit) {
        Duration sinceEpoch = Duration.between(Instant.EPOCH, instant);
        BigDecimal[] stepsAndRest = seconds(sinceEpoch).divideAndRemainder(seconds(unit));
        if (stepsAndRest[1].signum() != 0) {
            throw BadValueException.expected(
                    field, instant.toString(), "a whole number of the units of its format, " + field.format());
        }
        return TextValues.parse(field, stepsAndRest[0].toBigInteger().toString());
    }

    private static BigDecimal seconds(Duration duration) {
        return BigDecimal.valueOf(duration.getSeconds()).add(BigDecimal.valueOf(duration.getNano(), 9));
    }
}
