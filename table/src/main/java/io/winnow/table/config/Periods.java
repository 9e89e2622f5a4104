package io.winnow.table.config;

import io.winnow.spi.settings.Units;
import java.time.Duration;

/** Reads the periods of a stream's map, which may also be plain milliseconds. */
final class Periods {
    private Periods() {}

    /** @throws IllegalArgumentException with the given message, unless the period is within the bounds, both included */
    static Duration parse(String text, Duration min, Duration max, String expected) {
        Duration period;
        try {
            period = text.matches("\\d{1,18}") ? Duration.ofMillis(Long.parseLong(text)) : Units.parsePeriod(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(expected, e);
        }
        if (period.compareTo(min) < 0 || period.compareTo(max) > 0) {
            throw new IllegalArgumentException(expected);
        }
        return period;
    }
}
