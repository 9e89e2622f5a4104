package io.winnow.cluster;

import io.winnow.table.error.WinnowException;
import java.time.Duration;
import java.util.function.Supplier;

/** Repeats a call while it fails in a way that may pass. */
public record Patience(Duration limit) {
    private static final long FIRST_PAUSE_MS = 25;
    private static final long LONGEST_PAUSE_MS = 500;

    public <T> T get(Supplier<T> call) {
        long deadline = System.nanoTime() + limit.toNanos();
        for (long pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
            try {
                return call.get();
            } catch (WinnowException e) {
                if (!e.code().retryable() || System.nanoTime() - deadline >= 0) {
                    throw e;
                }
                try {
                    Thread.sleep(pauseMs);
                } catch (InterruptedException interrupted) {
                    Thread.currentThread().interrupt();
                    throw e;
                }
            }
        }
    }

    public void run(Runnable call) {
        get(() -> {
            call.run();
            return true;
        });
    }
}
