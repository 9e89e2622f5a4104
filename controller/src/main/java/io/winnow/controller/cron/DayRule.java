package io.winnow.controller.cron;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/**
 * Some dates, together with their name, so that the two cannot drift apart.
 *
 * @param words read after "on"
 */
record DayRule(Predicate<LocalDate> dates, String words) {
    private static final List<String> ORDINALS = List.of("first", "second", "third", "fourth", "fifth");

    static DayRule daysOfMonth(List<Integer> days) {
        return new DayRule(
                date -> days.contains(date.getDayOfMonth()), Wording.numbered("day", days) + " of the month");
    }

    /** @param days ascending, from 1 for Monday to 7 for Sunday */
    static DayRule daysOfWeek(List<Integer> days) {
        return new DayRule(
                date -> days.contains(date.getDayOfWeek().getValue()),
                Wording.ranges(days, day -> name(DayOfWeek.of(day))));
    }

    static DayRule beforeEndOfMonth(int days) {
        String words = days == 0
                ? "the last day of the month"
                : "the day " + days + (days == 1 ? " day" : " days") + " before the last day of the month";
        return new DayRule(date -> date.getDayOfMonth() == date.lengthOfMonth() - days, words);
    }

    static DayRule weekdayNearest(int day) {
        return new DayRule(
                date -> day <= date.lengthOfMonth() && date.equals(nearestWeekday(date.withDayOfMonth(day))),
                "the weekday nearest day " + day + " of the month");
    }

    static DayRule lastWeekday() {
        return new DayRule(
                date -> date.equals(nearestWeekday(date.withDayOfMonth(date.lengthOfMonth()))),
                "the last weekday of the month");
    }

    static DayRule last(DayOfWeek day) {
        return new DayRule(
                date -> date.getDayOfWeek() == day && date.getDayOfMonth() + 7 > date.lengthOfMonth(),
                "the last " + name(day) + " of the month");
    }

    static DayRule nth(int n, DayOfWeek day) {
        return new DayRule(
                date -> date.getDayOfWeek() == day && (date.getDayOfMonth() + 6) / 7 == n,
                "the " + ORDINALS.get(n - 1) + " " + name(day) + " of the month");
    }

    /** Never leaves the month. */
    private static LocalDate nearestWeekday(LocalDate date) {
        return switch (date.getDayOfWeek()) {
            case SATURDAY -> date.plusDays(date.getDayOfMonth() == 1 ? 2 : -1);
            case SUNDAY -> date.plusDays(date.getDayOfMonth() == date.lengthOfMonth() ? -2 : 1);
            default -> date;
        };
    }

    private static String name(DayOfWeek day) {
        return day.getDisplayName(TextStyle.FULL, Locale.ENGLISH);
    }
}
