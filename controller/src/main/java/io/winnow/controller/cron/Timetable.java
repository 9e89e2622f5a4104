package io.winnow.controller.cron;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;

/**
 * The wall-clock times that an expression names, in no zone. Lists of numbers ascend.
 *
 * <p>The search is here because that of cron-utils 9.2 reads {@code 22-2} as {@code 22} and {@code 1,L} as {@code 1},
 * lets {@code 30W} fall on a Sunday, and throws on {@code 31W} in a short month.
 *
 * @param days a date must meet one of them; empty for every day
 * @param years empty for every year
 */
record Timetable(
        List<Integer> seconds,
        List<Integer> minutes,
        List<Integer> hours,
        List<DayRule> days,
        List<Integer> months,
        List<Integer> years) {
    /** The rarest date, a fifth Monday in February or the like, comes at least once in 40 years. */
    private static final int LONGEST_WAIT_YEARS = 40;

    boolean namesEveryHour() {
        return hours.size() == 24;
    }

    /** The first named time at or after a whole second. */
    Optional<LocalDateTime> firstFrom(LocalDateTime from) {
        int lastYear = years.isEmpty() ? from.getYear() + LONGEST_WAIT_YEARS : years.get(years.size() - 1);
        LocalTime earliest = from.toLocalTime();
        for (LocalDate date = from.toLocalDate(); date.getYear() <= lastYear; date = date.plusDays(1)) {
            Optional<LocalTime> time = names(date) ? firstTimeFrom(earliest) : Optional.empty();
            if (time.isPresent()) {
                return time.map(date::atTime);
            }
            earliest = LocalTime.MIDNIGHT;
        }
        return Optional.empty();
    }

    private boolean names(LocalDate date) {
        return months.contains(date.getMonthValue())
                && (years.isEmpty() || years.contains(date.getYear()))
                && (days.isEmpty()
                        || days.stream().anyMatch(rule -> rule.dates().test(date)));
    }

    private Optional<LocalTime> firstTimeFrom(LocalTime earliest) {
        for (int hour : hours) {
            for (int minute : minutes) {
                if (LocalTime.of(hour, minute, 59).isBefore(earliest)) {
                    continue;
                }
                for (int second : seconds) {
                    LocalTime time = LocalTime.of(hour, minute, second);
                    if (!time.isBefore(earliest)) {
                        return Optional.of(time);
                    }
                }
            }
        }
        return Optional.empty();
    }
}
