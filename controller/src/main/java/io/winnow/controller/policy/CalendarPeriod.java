package io.winnow.controller.policy;

import io.winnow.spi.settings.Units;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A length of time that may have months in it, reckoned in UTC. */
public record CalendarPeriod(String text, Period date, Duration time) {
    private static final Pattern ISO = Pattern.compile(
            "P(?=.)((?:\\d{1,4}Y)?(?:\\d{1,5}M)?(?:\\d{1,5}W)?(?:\\d{1,6}D)?)"
                    + "(T(?=.)(?:\\d{1,7}H)?(?:\\d{1,9}M)?(?:\\d{1,10}(?:\\.\\d{1,9})?S)?)?",
            Pattern.CASE_INSENSITIVE);

    /** Reads ISO 8601, or Pinot's syntax. */
    public static CalendarPeriod parse(String text) {
        Matcher iso = ISO.matcher(text);
        if (iso.matches()) {
            return new CalendarPeriod(
                    text,
                    iso.group(1).isEmpty() ? Period.ZERO : Period.parse("P" + iso.group(1)),
                    iso.group(2) == null ? Duration.ZERO : Duration.parse("P" + iso.group(2)));
        }
        // In Pinot's syntax 1M is a minute, and here it is more likely a slip for P1M.
        if (text.matches("\\d+M") || !text.matches("(?i)(\\d{1,6}d)?(\\d{1,7}h)?(\\d{1,9}m)?(\\d{1,9}s)?")) {
            throw new IllegalArgumentException("expected a period such as P1D, PT6H, P1M or 12h");
        }
        return new CalendarPeriod(text, Period.ZERO, Units.parsePeriod(text));
    }

    public boolean isZero() {
        return date.isZero() && time.isZero();
    }

    public Instant after(Instant start) {
        return start.atOffset(ZoneOffset.UTC).plus(date).plus(time).toInstant();
    }

    public Instant before(Instant end) {
        return end.atOffset(ZoneOffset.UTC).minus(date).minus(time).toInstant();
    }
}
