package io.winnow.table.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Function;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** How a sender says that times are written: in a Joda pattern, as a count since 1970, or as a spreadsheet's days. */
public final class TimeNotation {
    public static final String MILLIS = "epochMillis";
    public static final String SECONDS = "epochSeconds";
    public static final String MICROS = "epochMicros";
    public static final String NANOS = "epochNanos";
    public static final String EXCEL = "excel";

    private static final Map<String, Duration> STEPS = Map.of(
            SECONDS, Duration.ofSeconds(1),
            MILLIS, Duration.ofMillis(1),
            MICROS, Duration.ofNanos(1_000),
            NANOS, Duration.ofNanos(1));
    private static final LocalDateTime EXCEL_DAY_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);

    /** Excel counts a 29 February 1900, so only the days after it line up. */
    private static final int FIRST_EXCEL_DAY = 61;

    /** Joda reads "24" as the year 24 even where the pattern has four digits. */
    public static final Instant YEAR_100 = Instant.parse("0100-01-01T00:00:00Z");

    private final Function<String, @Nullable Instant> reader;

    /** @throws IllegalArgumentException if the notation is neither one of the names nor a pattern */
    public TimeNotation(String notation, ZoneId zone) {
        Duration step = STEPS.get(notation);
        if (step != null) {
            EpochFormat format = new EpochFormat(step);
            reader = text -> number(text) == null ? null : format.toInstant(text);
        } else if (notation.equals(EXCEL)) {
            reader = text -> serial(text, zone);
        } else {
            PatternFormat format =
                    new PatternFormat(notation, DateTimeZone.forTimeZone(TimeZone.getTimeZone(zone.normalized())));
            reader = text -> {
                Instant time = format.toInstant(text);
                return time.isBefore(YEAR_100) ? null : time;
            };
        }
    }

    /** @throws IllegalArgumentException as the constructor does */
    public static void check(String notation) {
        if (!STEPS.containsKey(notation) && !notation.equals(EXCEL)) {
            org.joda.time.format.DateTimeFormat.forPattern(notation);
        }
    }

    /** The time, to the microsecond, or null if the text is not in this notation. */
    public @Nullable Instant read(String text) {
        try {
            Instant time = reader.apply(text);
            return time == null ? null : Timestamps.inRange(time.truncatedTo(ChronoUnit.MICROS));
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** A spreadsheet keeps milliseconds, in a fraction of a day that is only near them. */
    private static @Nullable Instant serial(String text, ZoneId zone) {
        BigDecimal days = number(text.replace(',', '.'));
        if (days == null || days.doubleValue() < FIRST_EXCEL_DAY || days.doubleValue() > 3_000_000) {
            return null;
        }
        long millis = days.multiply(BigDecimal.valueOf(Duration.ofDays(1).toMillis()))
                .setScale(0, RoundingMode.HALF_UP)
                .longValue();
        return EXCEL_DAY_ZERO.plus(millis, ChronoUnit.MILLIS).atZone(zone).toInstant();
    }

    private static @Nullable BigDecimal number(String text) {
        return Numbers.exact(text, 25, 25);
    }
}
