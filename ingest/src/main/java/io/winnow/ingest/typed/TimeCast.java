package io.winnow.ingest.typed;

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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives a timestamp or date the form that a column keeps times in. A date means its midnight in UTC. */
final class TimeCast {
    private static final Instant EARLIEST = Instant.EPOCH.plus(Long.MIN_VALUE, ChronoUnit.MICROS);
    private static final Instant LATEST = Instant.EPOCH.plus(Long.MAX_VALUE, ChronoUnit.MICROS);

    private final Field field;
    private final @Nullable DateTimeFormat format;

    TimeCast(Field field) {
        this.field = field;
        format = field.format() == null ? null : DateTimeFormat.of(field);
    }

    /** @param time an {@link Instant} or a {@link LocalDate} */
    Object apply(Object time) {
        Instant instant =
                time instanceof LocalDate date ? date.atStartOfDay().toInstant(ZoneOffset.UTC) : (Instant) time;
        if (field.type() == DataType.TIMESTAMP) {
            if (instant.isBefore(EARLIEST) || instant.isAfter(LATEST)) {
                throw BadValueException.expected(field, time.toString(), "a time within 292,000 years of 1970");
            }
            // As with text, what is finer than the column is dropped.
            return instant.truncatedTo(ChronoUnit.MICROS);
        }
        if (format != null) {
            Optional<Duration> step = format.epochStep();
            return step.isPresent() ? count(instant, step.get()) : spell(time, instant, format);
        }
        if (field.type() == DataType.STRING) {
            return time.toString();
        }
        throw BadValueException.expected(
                field,
                time.toString(),
                "a " + field.type() + " value; a time needs a TIMESTAMP or STRING column, or a date-time format");
    }

    private Object spell(Object time, Instant inUtc, DateTimeFormat pattern) {
        Instant instant = time instanceof LocalDate date
                ? date.atStartOfDay(pattern.localZone()).toInstant()
                : inUtc;
        return pattern.exactly(instant, field)
                .orElseThrow(() -> BadValueException.expected(
                        field, time.toString(), "a time that its format, " + field.format() + ", holds exactly"));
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
