package io.winnow.table.value;

import io.winnow.table.config.Field;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.joda.time.DateTimeZone;
import org.joda.time.format.DateTimeFormatter;
import org.joda.time.format.ISODateTimeFormat;
import org.jspecify.annotations.Nullable;

/** Values spell a date out, by a Joda pattern or, with an empty pattern, in ISO 8601. */
final class PatternFormat implements DateTimeFormat {
    private static final Pattern FIXED_WIDTH_DIGITS = Pattern.compile("(?:yyyy|yy|MM(?!M)|dd|HH|mm|ss|SSS)++");
    private static final Pattern LARGEST_UNIT_FIRST = Pattern.compile("yyyy(MM(dd(HH(mm(ss(SSS)?)?)?)?)?)?");
    /** Two-digit years are 1970 to 2069. Joda's own window moves with the clock. */
    private static final int PIVOT_YEAR = 2020;

    private static final Duration LONGEST_UNIT = Duration.ofDays(367);

    private final String pattern;
    private final DateTimeZone zone;
    private final DateTimeFormatter formatter;
    /** Digits in every value, or 0 if the pattern does not fix them. */
    private final int digits;

    PatternFormat(String pattern, DateTimeZone zone) {
        this.pattern = pattern;
        this.zone = zone;
        this.formatter =
                compile(pattern).withZone(zone).withLocale(Locale.ENGLISH).withPivotYear(PIVOT_YEAR);
        this.digits = FIXED_WIDTH_DIGITS.matcher(pattern).matches() ? pattern.length() : 0;
    }

    private static DateTimeFormatter compile(String pattern) {
        try {
            return pattern.isEmpty()
                    ? ISODateTimeFormat.dateOptionalTimeParser()
                    : org.joda.time.format.DateTimeFormat.forPattern(pattern);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "expected a Joda pattern such as yyyy-MM-dd'T'HH:mm:ss, with other letters in single quotes", e);
        }
    }

    @Override
    public Instant toInstant(Object value) {
        if (value instanceof Instant instant) {
            return instant;
        }
        String text = Values.toText(value);
        if (digits > 0 && text.startsWith("-")) {
            // Joda would read a year before 0, whose months run against the order of the numbers.
            throw misfit(null);
        }
        if (value instanceof Number && text.length() < digits) {
            // A number has lost its leading zeros, and Joda would take the digits of the wrong units.
            text = "0".repeat(digits - text.length()) + text;
        }
        try {
            return Instant.ofEpochMilli(formatter.parseMillis(text));
        } catch (IllegalArgumentException | ArithmeticException | UnsupportedOperationException e) {
            throw misfit(e);
        }
    }

    @Override
    public ZoneId localZone() {
        return zone.toTimeZone().toZoneId();
    }

    @Override
    public boolean startsWithYear() {
        return pattern.isEmpty() || pattern.regionMatches(true, 0, "yyyy", 0, 4);
    }

    @Override
    public Optional<Duration> epochStep() {
        return Optional.empty();
    }

    /** Printing rounds down, so this searches for the first millisecond that does not print as an earlier time. */
    @Override
    public Object atOrAfter(Instant time, Field field) {
        DateTimeFormatter printer =
                pattern.isEmpty() ? ISODateTimeFormat.dateTime().withZone(zone) : formatter;
        long wanted = time.plusNanos(999_999).toEpochMilli();
        long low = wanted;
        long high = formatter.parseMillis(printer.print(wanted)) == wanted ? wanted : wanted + LONGEST_UNIT.toMillis();
        while (low < high) {
            long middle = low + (high - low) / 2;
            if (formatter.parseMillis(printer.print(middle)) < wanted) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Object value = Values.fromText(field.type(), field.scale(), printer.print(low));
        if (toInstant(value).isBefore(time)) {
            throw misfit(null);
        }
        return value;
    }

    private IllegalArgumentException misfit(@Nullable Exception cause) {
        String form = pattern.isEmpty() ? "ISO 8601" : pattern;
        return new IllegalArgumentException("expected a time that exists in " + zone + ", written as " + form, cause);
    }

    @Override
    public boolean keepsOrder() {
        return LARGEST_UNIT_FIRST.matcher(pattern).matches();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PatternFormat format && pattern.equals(format.pattern) && zone.equals(format.zone);
    }

    @Override
    public int hashCode() {
        return Objects.hash(pattern, zone);
    }
}
