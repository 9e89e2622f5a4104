package io.winnow.cli.run;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The time by which a command gives up. */
public record Deadline(Clock clock, Instant at) {
    private static final Duration POLL_PAUSE = Duration.ofMillis(100);

    /** @param limit null for none */
    public static Deadline after(Clock clock, @Nullable Duration limit) {
        return new Deadline(clock, limit == null ? Instant.MAX : clock.instant().plus(limit));
    }

    public boolean hasPassed() {
        return !clock.instant().isBefore(at);
    }

    Deadline atMost(Duration limit) {
        return new Deadline(clock, Collections.min(List.of(at, clock.instant().plus(limit))));
    }

    /** Asks until the answer is good enough or the time is up, and returns the last one. */
    <T> T poll(Supplier<T> ask, Predicate<T> goodEnough) throws InterruptedException {
        T answer = ask.get();
        while (!goodEnough.test(answer) && !hasPassed()) {
            Thread.sleep(POLL_PAUSE.toMillis());
            answer = ask.get();
        }
        return answer;
    }
}
