package io.winnow.cluster.http;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.glassfish.grizzly.http.server.Request;

/**
 * Shares a part of the heap among the requests under way, each by an estimate of what it may hold. One that finds no room
 * waits a little and is then refused, unread. What roles send each other is not counted: requests wait for it.
 */
public final class Capacity {
    static final Capacity UNLIMITED = new Capacity(1, "", Duration.ZERO, request -> 0);

    private static final int SHARES = 1 << 20;
    /** Together with those that wait, they leave threads for the roles' calls back. */
    private static final int MAX_RUNNING = HttpService.MAX_WORKERS * 5 / 8;

    private static final int MAX_WAITING = HttpService.MAX_WORKERS / 8;
    private static final Pattern UNCOUNTED = Pattern.compile("/(internal/.*|health|metrics)");

    private final long bytes;
    private final String property;
    private final Duration patience;
    private final ToLongFunction<Request> estimate;
    private final Semaphore free = new Semaphore(SHARES, true);

    /** @param estimate in bytes; 0 for a request that is not counted */
    public Capacity(long bytes, String property, Duration patience, ToLongFunction<Request> estimate) {
        this.bytes = Math.max(1, bytes);
        this.property = property;
        this.patience = patience;
        this.estimate = estimate;
    }

    /** Runs the answer once there is room. One that needs more than there is runs alone. */
    void serve(Request request, Runnable answer) {
        long needed = UNCOUNTED.matcher(request.getRequestURI()).matches() ? 0 : estimate.applyAsLong(request);
        if (needed == 0) {
            answer.run();
            return;
        }
        int shares = (int) Math.max(SHARES / MAX_RUNNING, Math.min(1, (double) needed / bytes) * SHARES);
        if (!take(shares)) {
            throw new WinnowException(
                    ErrorCode.OVERLOADED,
                    "Too many requests are under way, so this one was not read. Try again, or raise " + property + ".");
        }
        try {
            answer.run();
        } finally {
            free.release(shares);
        }
    }

    private boolean take(int shares) {
        try {
            return free.getQueueLength() < MAX_WAITING
                    && free.tryAcquire(shares, patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
