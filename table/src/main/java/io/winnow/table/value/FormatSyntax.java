package io.winnow.table.value;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joda.time.DateTimeZone;

/** Reads the format and granularity strings of Pinot's date-time fields. */
public final class FormatSyntax {
    private static final Pattern COLON_FORM = Pattern.compile("(\\d+):(\\w+):(\\w+)(?::(.*))?");
    private static final Pattern PIPE_FORM = Pattern.compile("(\\w+)(?:\\|([^|]*)(?:\\|([^|]*))?)?");
    private static final Pattern ZONE_SUFFIX = Pattern.compile("(.*)tz\\((.*)\\)\\s*");
    private static final Pattern SIZE = Pattern.compile("[1-9]\\d{0,8}");
    private static final Pattern GRANULARITY = Pattern.compile(SIZE + ":([A-Za-z]+)|([A-Za-z]+)(?:\\|" + SIZE + ")?");
    private static final Set<String> CALENDAR_UNITS = Set.of("WEEKS", "MONTHS", "YEARS");
    private static final String EXPECTED = "expected a format such as 1:MILLISECONDS:EPOCH, EPOCH|DAYS, TIMESTAMP or "
            + "SIMPLE_DATE_FORMAT|yyyy-MM-dd|UTC";

    private FormatSyntax() {}

    /** @throws IllegalArgumentException unless the text is like {@code 1:HOURS}, {@code HOURS|1} or {@code HOURS} */
    public static void checkGranularity(String granularity) {
        Matcher parts = GRANULARITY.matcher(granularity);
        if (!parts.matches()) {
            throw new IllegalArgumentException("expected a granularity such as 1:HOURS, MINUTES|15 or DAYS");
        }
        checkUnit(parts.group(1) == null ? parts.group(2) : parts.group(1));
    }

    /** @throws IllegalArgumentException unless the text names a unit from NANOSECONDS to DAYS, in any case */
    public static TimeUnit parseUnit(String unit) {
        try {
            return TimeUnit.valueOf(unit.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "expected the unit DAYS, HOURS, MINUTES, SECONDS, MILLISECONDS, MICROSECONDS or NANOSECONDS", e);
        }
    }

    /** @throws IllegalArgumentException unless these are a Joda pattern and a zone */
    public static DateTimeFormat pattern(String pattern, String zone) {
        return new PatternFormat(pattern, zone(zone));
    }

    static DateTimeFormat parse(String format) {
        Matcher colon = COLON_FORM.matcher(format);
        if (colon.matches()) {
            return colonForm(colon.group(1), colon.group(2), colon.group(3), requireNonNullElse(colon.group(4), ""));
        }
        Matcher pipe = PIPE_FORM.matcher(format);
        if (!pipe.matches()) {
            throw new IllegalArgumentException(EXPECTED);
        }
        String first = pipe.group(2);
        String second = pipe.group(3);
        return switch (pipe.group(1).toUpperCase(Locale.ROOT)) {
            case "EPOCH" -> epoch(requireNonNullElse(second, "1"), requireNonNullElse(first, "MILLISECONDS"));
            case "TIMESTAMP" -> withoutPattern(EpochFormat.MILLISECONDS, requireNonNullElse(first, ""));
            case "SIMPLE_DATE_FORMAT" ->
                second == null
                        ? patternWithZone(requireNonNullElse(first, ""))
                        : new PatternFormat(first, zone(second));
            default -> throw new IllegalArgumentException(EXPECTED);
        };
    }

    private static DateTimeFormat colonForm(String size, String unit, String kind, String pattern) {
        checkUnit(unit);
        return switch (kind.toUpperCase(Locale.ROOT)) {
            case "EPOCH" -> withoutPattern(epoch(size, unit), pattern);
            case "TIMESTAMP" -> withoutPattern(EpochFormat.MILLISECONDS, pattern);
            case "SIMPLE_DATE_FORMAT" -> patternWithZone(pattern);
            default -> throw new IllegalArgumentException(EXPECTED);
        };
    }

    private static DateTimeFormat withoutPattern(DateTimeFormat format, String pattern) {
        if (!pattern.isEmpty()) {
            throw new IllegalArgumentException("expected a pattern only after SIMPLE_DATE_FORMAT");
        }
        return format;
    }

    private static DateTimeFormat epoch(String size, String unit) {
        if (!SIZE.matcher(size).matches()) {
            throw new IllegalArgumentException("expected a size from 1 to 999999999, as in 5:MINUTES:EPOCH");
        }
        return new EpochFormat(Duration.of(Long.parseLong(size), parseUnit(unit).toChronoUnit()));
    }

    private static DateTimeFormat patternWithZone(String text) {
        Matcher parts = ZONE_SUFFIX.matcher(text);
        return parts.matches()
                ? new PatternFormat(parts.group(1).strip(), zone(parts.group(2)))
                : new PatternFormat(text, DateTimeZone.UTC);
    }

    /** @throws IllegalArgumentException unless the text names a zone */
    public static DateTimeZone zone(String id) {
        try {
            // TimeZone alone would read an unknown id as GMT.
            return DateTimeZone.forTimeZone(
                    TimeZone.getTimeZone(ZoneId.of(id.strip(), ZoneId.SHORT_IDS).normalized()));
        } catch (DateTimeException | IllegalArgumentException e) {
            throw new IllegalArgumentException("expected a time zone such as UTC, America/Los_Angeles or GMT+05:30", e);
        }
    }

    private static void checkUnit(String unit) {
        if (!CALENDAR_UNITS.contains(unit.toUpperCase(Locale.ROOT))) {
            parseUnit(unit);
        }
    }
}
