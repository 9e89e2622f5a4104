package io.winnow.table.value;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads TIMESTAMP values: instants whose microseconds since 1970 fit a long, as Parquet stores them. */
final class Timestamps {
    private static final Pattern DATE_TIME = Pattern.compile(
            "(?<year>\\d{4}|[+-]\\d{4,6})-(?<month>\\d\\d)-(?<day>\\d\\d)"
                    + "(?:[T ](?<hour>\\d\\d):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,6})\\d*+)?)?"
                    + " ?(?<offset>Z|[+-]\\d\\d(?::?\\d\\d)?)?)?",
            Pattern.CASE_INSENSITIVE);
    private static final Instant MIN = ofMicros(Long.MIN_VALUE);
    private static final Instant MAX = ofMicros(Long.MAX_VALUE);
    private static final int MILLISECOND_DIGITS = 16;
    private static final int MAX_FRACTION_DIGITS = 100;
    private static final String EXPECTED =
            "expected a timestamp such as 2024-01-31T09:30:00Z or 2024-01-31 09:30:00, or epoch milliseconds";

    private Timestamps() {}

    static Instant parse(String text) {
        Instant instant;
        try {
            instant = Numbers.isShortInteger(text) ? Instant.ofEpochMilli(Long.parseLong(text)) : parseOther(text);
        } catch (DateTimeException | ArithmeticException e) {
            throw new IllegalArgumentException(EXPECTED, e);
        }
        return inRange(instant);
    }

    static Instant inRange(Instant instant) {
        if (instant.isBefore(MIN) || instant.isAfter(MAX)) {
            throw new IllegalArgumentException(EXPECTED + ", within 292,000 years of 1970");
        }
        return instant;
    }

    private static Instant parseOther(String text) {
        Matcher parts = DATE_TIME.matcher(text);
        if (parts.matches()) {
            return toInstant(parts);
        }
        BigDecimal millis = Numbers.exact(text, MILLISECOND_DIGITS, MAX_FRACTION_DIGITS);
        if (millis == null) {
            throw new IllegalArgumentException(EXPECTED);
        }
        return ofMicros(millis.movePointRight(3).setScale(0, RoundingMode.FLOOR).longValueExact());
    }

    private static Instant toInstant(Matcher parts) {
        String fraction = requireNonNullElse(parts.group("fraction"), "");
        String offset = parts.group("offset");
        return LocalDateTime.of(
                        number(parts, "year"),
                        number(parts, "month"),
                        number(parts, "day"),
                        number(parts, "hour"),
                        number(parts, "minute"),
                        number(parts, "second"),
                        Integer.parseInt(fraction + "0".repeat(9 - fraction.length())))
                .toInstant(offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset.toUpperCase(Locale.ROOT)));
    }

    private static int number(Matcher parts, String group) {
        String digits = parts.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    private static Instant ofMicros(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
