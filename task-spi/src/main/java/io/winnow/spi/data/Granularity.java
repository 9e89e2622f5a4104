package io.winnow.spi.data;

import io.winnow.spi.settings.Units;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;

/**
 * Cuts time into buckets, in UTC: of a number of calendar months, or of a fixed length. Buckets count from 1970, and
 * those of whole weeks from a Monday.
 *
 * @param months 0 for a fixed length
 * @param millis 0 for calendar months
 * @param originMillis the start of one bucket of a fixed length
 */
public record Granularity(int months, long millis, long originMillis) {
    public static final Granularity DAY = new Granularity(0, Duration.ofDays(1).toMillis(), 0);
    private static final long FIRST_MONDAY = 4 * 86_400_000L;
    private static final long MAX_MILLIS = 365_000 * 86_400_000L;
    private static final int MAX_MONTHS = 12_000;
    private static final Map<String, String> NAMES = Map.of(
            "MINUTE", "PT1M", "HOUR", "PT1H", "DAY", "P1D", "WEEK", "P1W", "MONTH", "P1M", "QUARTER", "P3M", "YEAR",
            "P1Y");
    private static final String EXPECTED =
            "expected MINUTE, HOUR, DAY, WEEK, MONTH, QUARTER, YEAR, or a period such as PT6H, P1M or 12h, of up to 1,000 years";

    public Granularity {
        if (months < 0 || months > MAX_MONTHS || millis < 0 || millis > MAX_MILLIS || (months == 0) == (millis == 0)) {
            throw new IllegalArgumentException(EXPECTED);
        }
    }

    /** Reads one of Druid's names, an ISO 8601 period, or a period in Pinot's syntax. */
    public static Granularity parse(String text) {
        if (text.matches("\\d+M")) {
            // In Pinot's syntax 1M is a minute, and here it is more likely a slip for P1M.
            throw new IllegalArgumentException(EXPECTED);
        }
        String upper = text.toUpperCase(Locale.ROOT);
        String period = NAMES.getOrDefault(upper, upper);
        try {
            if (period.matches("P(\\d+Y)?(\\d+M)?")) {
                return new Granularity(Math.toIntExact(Period.parse(period).toTotalMonths()), 0, 0);
            }
            if (period.matches("P\\d+W")) {
                return new Granularity(0, Period.parse(period).getDays() * DAY.millis, FIRST_MONDAY);
            }
            Duration length = period.startsWith("P") ? Duration.parse(period) : Units.parsePeriod(period);
            return new Granularity(0, length.toMillis(), 0);
        } catch (DateTimeException | ArithmeticException | IllegalArgumentException e) {
            throw new IllegalArgumentException(EXPECTED, e);
        }
    }

    /** The start of the bucket that holds the time. */
    public Instant start(Instant time) {
        if (months == 0) {
            return Instant.ofEpochMilli(time.toEpochMilli())
                    .minusMillis(Math.floorMod(Math.floorMod(time.toEpochMilli(), millis) - originMillis, millis));
        }
        LocalDate date = LocalDate.ofInstant(time, ZoneOffset.UTC).withDayOfMonth(1);
        long sinceEpoch = ChronoUnit.MONTHS.between(LocalDate.EPOCH, date);
        return date.minusMonths(Math.floorMod(sinceEpoch, months))
                .atStartOfDay()
                .toInstant(ZoneOffset.UTC);
    }

    /** The start of the next bucket. */
    public Instant end(Instant time) {
        return start(time)
                .atOffset(ZoneOffset.UTC)
                .plusMonths(months)
                .toInstant()
                .plusMillis(millis);
    }

    /** In ISO 8601, so that two spellings of one granularity read the same. */
    @Override
    public String toString() {
        if (months > 0) {
            return Period.ofMonths(months).normalized().toString();
        }
        if (originMillis == FIRST_MONDAY) {
            return "P" + millis / DAY.millis / 7 + "W";
        }
        return millis % DAY.millis == 0
                ? "P" + millis / DAY.millis + "D"
                : Duration.ofMillis(millis).toString();
    }
}
