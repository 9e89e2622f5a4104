package io.winnow.minion;

import io.winnow.cluster.wire.Attempt;
import java.io.InterruptedIOException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One attempt's progress, and the means to stop it. Every report of progress is also a point at which it stops. */
final class Tracker {
    /** Each stage's share of the whole, in percent. */
    enum Stage {
        DOWNLOADING(0, 20),
        MERGING(20, 85),
        UPLOADING(85, 99);

        private final int from;
        private final int to;

        Stage(int from, int to) {
            this.from = from;
            this.to = to;
        }
    }

    private final LongSupplier nanos;
    private final Consumer<Attempt.Progress> listener;
    private long startedAt;
    private Stage stage = Stage.DOWNLOADING;
    private double percent;
    private @Nullable Thread worker;
    private @Nullable String stopReason;

    Tracker(LongSupplier nanos, Consumer<Attempt.Progress> listener) {
        this.listener = listener;
        this.nanos = nanos;
    }

    synchronized void enter() throws InterruptedIOException {
        startedAt = nanos.getAsLong();
        reach(Stage.DOWNLOADING, 0);
        worker = Thread.currentThread();
    }

    /** The thread goes back to a pool, so it must not stay interrupted. */
    synchronized void leave() {
        worker = null;
        Thread.interrupted();
    }

    /** Progress never goes back, even if an executor reads its inputs twice. */
    synchronized void reach(Stage now, double fraction) throws InterruptedIOException {
        if (stopReason != null) {
            throw new InterruptedIOException(stopReason);
        }
        stage = now;
        percent = Math.max(percent, now.from + (now.to - now.from) * Math.min(fraction, 1));
        listener.accept(progress());
    }

    synchronized void stop(String reason) {
        if (stopReason == null) {
            stopReason = reason;
            if (worker != null) {
                worker.interrupt();
            }
        }
    }

    synchronized Optional<String> stopReason() {
        return Optional.ofNullable(stopReason);
    }

    synchronized Attempt.Progress progress() {
        double elapsedMs = (nanos.getAsLong() - startedAt) / 1e6;
        Long etaMs = percent < 1 ? null : Math.round(elapsedMs * (100 - percent) / percent);
        return new Attempt.Progress(stage.name().toLowerCase(Locale.ROOT), (int) percent, etaMs);
    }
}
