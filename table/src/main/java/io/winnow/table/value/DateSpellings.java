package io.winnow.table.value;

import io.winnow.table.config.ReadOptions.DateOrder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times as people and spreadsheets write them. Month names are English. */
public final class DateSpellings {
    private static final int MAX_LENGTH = 80;

    /** As in {@link PatternFormat}, two-digit years are 1970 to 2069. */
    private static final int FIRST_YEAR = 1970;

    private static final String PART = "(\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?";
    private static final String GAP = "(?:[-/]|[.,]?\\h+|\\.)";
    private static final Pattern DATE_TIME = Pattern.compile(
            "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\\h+)?" + PART + GAP + PART + GAP + PART
                    + "(?:(?:T|,?\\h+(?:at\\h+)?)(?<hour>\\d\\d?):(?<minute>\\d\\d)"
                    + "(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,6})\\d*+)?)?\\h*(?:(?<half>[ap])\\.?m\\.?)?"
                    + "\\h*(?<utc>Z|UTC|GMT)?(?<offset>[+-]\\d\\d?(?::?\\d\\d)?)?)?",
            Pattern.CASE_INSENSITIVE);

    private DateSpellings() {}

    /**
     * The time that the text stands for under each order in which it is one. A spelling that shows its own order, with
     * a month's name or a leading year of four digits, has the same reading under all.
     *
     * @param zone of a time that names none. One that the clocks pass twice is the earlier; one that they skip is none
     */
    public static Map<DateOrder, Instant> readings(String text, ZoneId zone) {
        Map<DateOrder, Instant> readings = new EnumMap<>(DateOrder.class);
        Matcher parts = DATE_TIME.matcher(text);
        if (text.length() <= MAX_LENGTH && parts.matches()) {
            for (DateOrder order : DateOrder.values()) {
                LocalDate date = date(parts.group(1), parts.group(2), parts.group(3), order);
                Instant time = date == null ? null : at(date, parts, zone);
                if (time != null) {
                    readings.put(order, time);
                }
            }
        }
        return readings;
    }

    private static @Nullable LocalDate date(String first, String second, String third, DateOrder order) {
        if (!isNumber(first)) {
            return date(third, first, second);
        }
        if (first.length() == 4) {
            return date(first, second, third);
        }
        if (!isNumber(second)) {
            return date(third, second, first);
        }
        return switch (order) {
            case DMY -> date(third, second, first);
            case MDY -> date(third, first, second);
            case YMD -> date(first, second, third);
        };
    }

    private static @Nullable LocalDate date(String year, String month, String day) {
        if (!isNumber(year) || year.length() % 2 != 0 || !isNumber(day) || day.length() > 2) {
            return null;
        }
        int yearNumber = Integer.parseInt(year);
        int monthNumber = month(month);
        if (monthNumber < 1 || monthNumber > 12) {
            return null;
        }
        LocalDate first = LocalDate.of(
                year.length() == 4 ? yearNumber : FIRST_YEAR + Math.floorMod(yearNumber - FIRST_YEAR, 100),
                monthNumber,
                1);
        int dayNumber = Integer.parseInt(day);
        return dayNumber < 1 || dayNumber > first.lengthOfMonth() ? null : first.withDayOfMonth(dayNumber);
    }

    private static int month(String text) {
        if (isNumber(text)) {
            return Integer.parseInt(text);
        }
        String start = text.toUpperCase(Locale.ROOT);
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(start))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    private static @Nullable Instant at(LocalDate date, Matcher parts, ZoneId zone) {
        if (parts.group("hour") == null) {
            return date.atStartOfDay(zone).toInstant();
        }
        try {
            LocalDateTime local = date.atTime(timeOfDay(parts));
            String offset = parts.group("offset");
            if (offset != null) {
                return local.toInstant(ZoneOffset.of(offset.replaceFirst("^(.)(\\d:)", "$10$2")));
            }
            if (parts.group("utc") != null) {
                return local.toInstant(ZoneOffset.UTC);
            }
            return zone.getRules().getValidOffsets(local).isEmpty()
                    ? null
                    : local.atZone(zone).toInstant();
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static LocalTime timeOfDay(Matcher parts) {
        int hour = Integer.parseInt(parts.group("hour"));
        String half = parts.group("half");
        if (half != null) {
            if (hour > 12) {
                throw new DateTimeException("The hour is past 12");
            }
            hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        String second = parts.group("second");
        String fraction = parts.group("fraction");
        return LocalTime.of(
                hour,
                Integer.parseInt(parts.group("minute")),
                second == null ? 0 : Integer.parseInt(second),
                fraction == null ? 0 : Integer.parseInt(fraction + "0".repeat(9 - fraction.length())));
    }

    private static boolean isNumber(String part) {
        return part.charAt(0) <= '9';
    }
}
