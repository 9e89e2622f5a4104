package io.winnow.system.support;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicLong;

/** The real time in UTC, plus whatever tests have skipped. */
public final class ShiftedClock extends Clock {
    private final AtomicLong skippedMs = new AtomicLong();

    public void skip(Duration time) {
        skippedMs.addAndGet(time.toMillis());
    }

    @Override
    public Instant instant() {
        return Clock.systemUTC().instant().plusMillis(skippedMs.get());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException("The roles keep the clock's zone");
    }
}
