package io.winnow.controller.policy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Lengths of time for people. */
public final class Periods {
    private Periods() {}

    /** {@code 1 hour 30 minutes}. */
    public static String inWords(Duration period) {
        List<String> parts = new ArrayList<>();
        add(parts, period.toDays(), "day");
        add(parts, period.toHoursPart(), "hour");
        add(parts, period.toMinutesPart(), "minute");
        add(parts, period.toSecondsPart(), "second");
        add(parts, period.toMillisPart(), "millisecond");
        return parts.isEmpty() ? "0 seconds" : String.join(" ", parts);
    }

    private static void add(List<String> parts, long count, String unit) {
        if (count > 0) {
            parts.add(count + " " + unit + (count == 1 ? "" : "s"));
        }
    }
}
