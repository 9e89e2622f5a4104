package io.winnow.controller.task;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Holds a pass of the dispatcher back while attempts that have only just begun are running. Short attempts that began
 * together end together, and one workflow can then refill all of their slots. Long ones delay nothing after their start.
 */
public final class Gathering {
    /** For how long an attempt counts as just begun, and the most that a pass is held back. */
    static final Duration WINDOW = Duration.ofMillis(100);

    private final LongSupplier nanos;
    private final Map<String, Long> beganAt = new HashMap<>();

    public Gathering(LongSupplier nanos) {
        this.nanos = nanos;
    }

    synchronized void began(String token) {
        beganAt.put(token, nanos.getAsLong());
    }

    synchronized void ended(String token) {
        beganAt.remove(token);
        if (beganAt.isEmpty()) {
            notifyAll();
        }
    }

    public synchronized void await() {
        long since = nanos.getAsLong();
        try {
            for (long left = nanosLeft(since); left > 0; left = nanosLeft(since)) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** For a pass that has been due since then. */
    synchronized long nanosLeft(long since) {
        long now = nanos.getAsLong();
        beganAt.values().removeIf(began -> now - began >= WINDOW.toNanos());
        return beganAt.isEmpty() ? 0 : Math.min(since, Collections.max(beganAt.values())) + WINDOW.toNanos() - now;
    }
}
