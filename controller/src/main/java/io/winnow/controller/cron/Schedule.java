package io.winnow.controller.cron;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Quartz or five-field Unix cron expression. Immutable.
 *
 * <p>A clock change loses no run and doubles none. Times that the clock jumps over fire once, at the jump. A time that
 * the clock shows twice fires the first time, unless the schedule names every hour: that one keeps its pace.
 */
public final class Schedule {
    private final String expression;
    private final Timetable timetable;

    private Schedule(String expression, Timetable timetable) {
        this.expression = expression;
        this.timetable = timetable;
    }

    /**
     * An expression that is well formed but never fires, such as one for 30 February, is accepted.
     *
     * @throws IllegalArgumentException saying what is wrong, with an example that is right
     */
    public static Schedule parse(String expression) {
        return new Schedule(expression, CronSyntax.parse(expression));
    }

    /** The text as it was given. */
    public String expression() {
        return expression;
    }

    /** The first firing strictly after the given time, on a whole second. Empty if there is none. */
    public Optional<Instant> next(Instant after, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        Instant from = after.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        ZoneOffset offset = rules.getOffset(after);
        ZoneOffsetTransition change = rules.nextTransition(after);
        // Each round searches one stretch of time in which the zone's offset stays the same.
        while (true) {
            Optional<LocalDateTime> match = timetable.firstFrom(earliestLocalTime(from, offset, rules));
            if (match.isEmpty()) {
                return Optional.empty();
            }
            LocalDateTime local = match.get();
            if (change == null || local.isBefore(change.getDateTimeBefore())) {
                return Optional.of(local.toInstant(offset));
            }
            if (local.isBefore(change.getDateTimeAfter())) {
                return Optional.of(change.getInstant());
            }
            from = change.getInstant();
            offset = change.getOffsetAfter();
            change = rules.nextTransition(from);
        }
    }

    /** The next {@code count} firings, or fewer if the schedule ends. */
    public List<Instant> next(Instant after, ZoneId zone, int count) {
        if (count < 0) {
            throw new IllegalArgumentException("The count of firings must be 0 or more, not " + count);
        }
        return Stream.iterate(next(after, zone), Optional::isPresent, last -> next(last.orElseThrow(), zone))
                .limit(count)
                .map(Optional::orElseThrow)
                .toList();
    }

    /** For example "every 6 minutes", or "at 02:30 on Monday to Friday". */
    public String inWords() {
        return Wording.of(timetable);
    }

    /** What the clock shows at {@code from}, or the end of the repeated hour if that must not fire again. */
    private LocalDateTime earliestLocalTime(Instant from, ZoneOffset offset, ZoneRules rules) {
        LocalDateTime local = LocalDateTime.ofInstant(from, offset);
        ZoneOffsetTransition change = rules.getTransition(local);
        if (change == null || !change.isOverlap() || timetable.namesEveryHour()) {
            return local;
        }
        return offset.equals(change.getOffsetAfter()) ? change.getDateTimeBefore() : local;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schedule schedule && expression.equals(schedule.expression);
    }

    @Override
    public int hashCode() {
        return expression.hashCode();
    }

    @Override
    public String toString() {
        return expression;
    }
}
