package io.winnow.cli.commands;

import io.winnow.cli.run.Deadline;
import io.winnow.spi.settings.Units;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --timeout} option. */
public final class TimeLimit {
    private static final Duration LONGEST = Duration.ofDays(3_650);

    @Option(
            names = "--timeout",
            paramLabel = "PERIOD",
            description = "Stop waiting after this long, such as 90s or 2h. Default: no limit.")
    @Nullable
    String period;

    /** Counted from now. */
    public Deadline start(Clock clock) {
        return Deadline.after(clock, period == null ? null : parse(period));
    }

    private static Duration parse(String text) {
        String advice = "--timeout takes a period from 1s to 3650d, such as 90s or 1h30m.";
        try {
            Duration limit = Units.parsePeriod(text);
            if (limit.getSeconds() < 1 || limit.compareTo(LONGEST) > 0) {
                throw ClientCommand.badUsage(advice);
            }
            return limit;
        } catch (IllegalArgumentException e) {
            throw ClientCommand.badUsage(advice);
        }
    }
}
