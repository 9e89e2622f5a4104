package io.winnow.table.value;

import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/** How the values of a date-time field stand for instants. Immutable; two formats that mean the same are equal. */
public sealed interface DateTimeFormat permits EpochFormat, PatternFormat {
    /**
     * Reads Pinot's colon form ({@code 1:DAYS:EPOCH}) or pipe form ({@code EPOCH|DAYS}).
     *
     * @throws IllegalArgumentException with a message that says what was expected
     */
    static DateTimeFormat parse(String format) {
        return FormatSyntax.parse(format);
    }

    /**
     * The field's format. A TIMESTAMP column holds instants, whatever its format says.
     *
     * @throws IllegalArgumentException if the field is neither a TIMESTAMP nor a date-time field
     */
    static DateTimeFormat of(Field field) {
        if (field.type() == DataType.TIMESTAMP) {
            return EpochFormat.MILLISECONDS;
        }
        String format = field.format();
        if (format == null) {
            throw new IllegalArgumentException("Column " + field.name() + " is not a date-time field");
        }
        return parse(format);
    }

    /**
     * The instant that a value of the column's type stands for. Its epoch milliseconds fit a long.
     *
     * @throws IllegalArgumentException if the value does not fit the format
     */
    Instant toInstant(Object value);

    /**
     * Whether the smallest and largest value of an INT, LONG or TIMESTAMP column give its earliest and latest instant.
     * It says nothing of a STRING column, where "9" sorts after "10".
     */
    boolean keepsOrder();

    /** The zone of a time that names none. */
    default ZoneId localZone() {
        return ZoneOffset.UTC;
    }

    /** Whether no value can be mistaken for a date with the day or the month first. */
    default boolean startsWithYear() {
        return true;
    }

    /** The length of one unit, if values count units since 1970. */
    Optional<Duration> epochStep();

    /**
     * The field's value for the earliest instant that the format can hold and that is not before this one.
     *
     * @throws IllegalArgumentException if there is none
     */
    Object atOrAfter(Instant time, Field field);

    /** The field's value for this very instant, if the format has one. */
    default Optional<Object> exactly(Instant time, Field field) {
        try {
            return Optional.of(atOrAfter(time, field))
                    .filter(value -> toInstant(value).equals(time));
        } catch (IllegalArgumentException | ArithmeticException e) {
            return Optional.empty();
        }
    }
}
