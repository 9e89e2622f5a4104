package io.winnow.controller.task;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Holds a pass of the dispatcher back while short attempts keep ending and more of them may, so that one workflow refills
 * many slots. An attempt that took long holds nothing back.
 */
public final class Gathering {
    /** An attempt that has run for this long is not a short one. */
    static final Duration SHORT = Duration.ofSeconds(1);

    /** If no short attempt has ended for this long, the others are not waited for. */
    static final Duration LULL = Duration.ofMillis(100);

    static final Duration LONGEST_HOLD = Duration.ofMillis(500);

    private final LongSupplier nanos;
    private final Map<String, Long> beganAt = new HashMap<>();
    private long lullAt;

    public Gathering(LongSupplier nanos) {
        this.nanos = nanos;
        this.lullAt = nanos.getAsLong();
    }

    synchronized void began(String token) {
        beganAt.put(token, nanos.getAsLong());
    }

    synchronized void ended(String token) {
        long now = nanos.getAsLong();
        forgetLongOnes(now);
        if (beganAt.remove(token) != null) {
            lullAt = now + LULL.toNanos();
        }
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
        forgetLongOnes(now);
        return beganAt.isEmpty() ? 0 : Math.max(0, Math.min(lullAt - now, since + LONGEST_HOLD.toNanos() - now));
    }

    private void forgetLongOnes(long now) {
        beganAt.values().removeIf(began -> now - began >= SHORT.toNanos());
    }
}
