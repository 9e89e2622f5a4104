package io.winnow.cluster;

import io.winnow.table.ambient.Ambient;
import io.winnow.table.error.WinnowException;
import java.time.Duration;
import java.util.function.Supplier;

/** Repeats a call while it fails in a way that may pass. */
public record Patience(Duration limit) {
    private static final long FIRST_PAUSE_MS = 25;
    private static final long LONGEST_PAUSE_MS = 500;

    public <T> T get(Supplier<T> call) {
        long deadline = Ambient.nanoTime() + limit.toNanos();
        for (long pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
            try {
                return call.get();
            } catch (WinnowException e) {
                if (!e.code().retryable() || Ambient.nanoTime() - deadline >= 0) {
                    throw e;
                }
                try {
                    Ambient.sleep(Duration.ofMillis(pauseMs));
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
