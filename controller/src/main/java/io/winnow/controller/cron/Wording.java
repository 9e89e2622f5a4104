package io.winnow.controller.cron;

import java.time.LocalTime;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Puts a timetable into English.
 *
 * <p>It describes the times that fire, not the expression's syntax. A step of 7 minutes starts again each hour, so it
 * is a list of minutes here, where the descriptor of cron-utils says "every 7 minutes".
 */
final class Wording {
    private static final int MOST_CLOCK_TIMES = 6;

    /** The seconds, minutes or hours, out of {@code cycle} possible ones. */
    private record Unit(String name, List<Integer> values, int cycle) {
        boolean isZero() {
            return values.equals(List.of(0));
        }

        boolean isAll() {
            return values.size() == cycle;
        }

        /** Whether the values start at 0 and are evenly spaced, also from one cycle into the next. */
        boolean isSteady() {
            return values.size() > 1
                    && cycle % values.size() == 0
                    && IntStream.range(0, values.size()).allMatch(i -> values.get(i) == i * step());
        }

        boolean isUnbroken() {
            return last() - first() + 1 == values.size();
        }

        int step() {
            return cycle / values.size();
        }

        int first() {
            return values.get(0);
        }

        int last() {
            return values.get(values.size() - 1);
        }

        String pace() {
            return isAll() ? "every " + name : "every " + step() + " " + name + "s";
        }
    }

    private Wording() {}

    static String of(Timetable timetable) {
        Unit seconds = new Unit("second", timetable.seconds(), 60);
        Unit minutes = new Unit("minute", timetable.minutes(), 60);
        Unit hours = new Unit("hour", timetable.hours(), 24);
        Optional<String> pace = pace(seconds, minutes, hours);
        Optional<String> clockTimes = pace.isPresent() ? Optional.empty() : clockTimes(seconds, minutes, hours);
        StringBuilder words =
                new StringBuilder(pace.or(() -> clockTimes).orElseGet(() -> unitByUnit(seconds, minutes, hours)));
        if (!timetable.days().isEmpty()) {
            words.append(' ')
                    .append(list(timetable.days().stream()
                            .map(rule -> "on " + rule.words())
                            .toList()));
        } else if (clockTimes.isPresent()) {
            words.append(" every day");
        }
        if (timetable.months().size() < 12) {
            words.append(timetable.days().size() > 1 ? ", in " : " in ")
                    .append(ranges(
                            timetable.months(),
                            month -> Month.of(month).getDisplayName(TextStyle.FULL, Locale.ENGLISH)));
        }
        if (!timetable.years().isEmpty()) {
            words.append(" in ").append(ranges(timetable.years(), Integer::toString));
        }
        return words.toString();
    }

    /** "day 1", or "days 1 to 5 and 15". */
    static String numbered(String unit, List<Integer> values) {
        return unit + (values.size() == 1 ? " " : "s ") + ranges(values, Integer::toString);
    }

    /** Ascending values, with three or more in a row as "first to last". */
    static String ranges(List<Integer> values, IntFunction<String> name) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        while (start < values.size()) {
            int last = start;
            while (last + 1 < values.size() && values.get(last + 1) == values.get(last) + 1) {
                last++;
            }
            boolean isRange = last - start >= 2;
            parts.add(name.apply(values.get(start)) + (isRange ? " to " + name.apply(values.get(last)) : ""));
            start = isRange ? last + 1 : start + 1;
        }
        return list(parts);
    }

    /** "every 6 minutes" or "every hour from 09:00 to 17:00", if the firings are evenly spaced. */
    private static Optional<String> pace(Unit seconds, Unit minutes, Unit hours) {
        String pace;
        if (seconds.isSteady() && minutes.isAll()) {
            pace = seconds.pace();
        } else if (seconds.isZero() && minutes.isSteady()) {
            pace = minutes.pace();
        } else if (seconds.isZero() && minutes.isZero() && hours.isSteady()) {
            return Optional.of(hours.pace());
        } else if (seconds.isZero() && minutes.isZero() && hours.values().size() > 2) {
            pace = "every hour";
        } else {
            return Optional.empty();
        }
        if (hours.isAll()) {
            return Optional.of(pace);
        }
        String window = " from " + LocalTime.of(hours.first(), 0) + " to "
                + LocalTime.of(hours.last(), minutes.last(), seconds.last());
        return hours.isUnbroken() ? Optional.of(pace + window) : Optional.empty();
    }

    /** "at 06:30 and 18:30", if they are few, or all on the hour. */
    private static Optional<String> clockTimes(Unit seconds, Unit minutes, Unit hours) {
        int count = seconds.values().size()
                * minutes.values().size()
                * hours.values().size();
        if (count > MOST_CLOCK_TIMES && !(seconds.isZero() && minutes.isZero())) {
            return Optional.empty();
        }
        List<String> times = new ArrayList<>();
        for (int hour : hours.values()) {
            for (int minute : minutes.values()) {
                seconds.values()
                        .forEach(second ->
                                times.add(LocalTime.of(hour, minute, second).toString()));
            }
        }
        return Optional.of("at " + list(times));
    }

    /** "at minutes 5 and 20 of every hour": the form that fits any timetable. */
    private static String unitByUnit(Unit seconds, Unit minutes, Unit hours) {
        Unit smallest = seconds.isZero() ? minutes : seconds;
        boolean endsWithEvery = smallest.isSteady();
        StringBuilder words = new StringBuilder(
                endsWithEvery ? smallest.pace() : "at " + numbered(smallest.name(), smallest.values()));
        for (Unit unit : seconds.isZero() ? List.of(hours) : List.of(minutes, hours)) {
            if (!unit.isAll()) {
                words.append(endsWithEvery ? " during " : " of ").append(numbered(unit.name(), unit.values()));
            } else if (!endsWithEvery) {
                words.append(" of ").append(unit.pace());
            }
            endsWithEvery = unit.isAll();
        }
        return words.toString();
    }

    private static String list(List<String> parts) {
        int last = parts.size() - 1;
        return last == 0 ? parts.get(0) : String.join(", ", parts.subList(0, last)) + " and " + parts.get(last);
    }
}
