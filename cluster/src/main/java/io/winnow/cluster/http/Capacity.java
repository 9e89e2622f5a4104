package io.winnow.cluster.http;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.glassfish.grizzly.http.Method;
import org.glassfish.grizzly.http.server.Request;

/**
 * Shares a part of the heap among the requests under way, each by an estimate of what it may hold. One that finds no room
 * waits a little and is then refused, unread. What roles send each other is not counted: requests wait for it.
 */
public final class Capacity {
    static final Capacity UNLIMITED = new Capacity(1, "", Duration.ZERO, request -> 0);

    private static final int SHARES = 1 << 20;
    private static final long SMALL_BYTES = 1 << 20;
    /** All that run or wait in the pools leave a quarter of the threads for the roles' calls back. */
    private static final int MAX_WAITING = HttpService.MAX_WORKERS / 16;

    private static final Pattern UNCOUNTED = Pattern.compile("/(internal/.*|health|metrics)");

    private final String property;
    private final Duration patience;
    private final ToLongFunction<Request> estimate;
    /** Apart, so that slow exports hold up no write, and neither holds up a status or a cancel. */
    private final Pool small;

    private final Pool reads;
    private final Pool writes;

    private record Pool(long bytes, int maxRunning, Semaphore free) {
        Pool(long bytes, int maxRunning) {
            this(Math.max(1, bytes), maxRunning, new Semaphore(SHARES, true));
        }

        int sharesFor(long needed) {
            return (int) Math.max(SHARES / maxRunning, Math.min(1, (double) needed / bytes) * SHARES);
        }
    }

    /** @param estimate in bytes; 0 for a request that is not counted */
    public Capacity(long bytes, String property, Duration patience, ToLongFunction<Request> estimate) {
        this.property = property;
        this.patience = patience;
        this.estimate = estimate;
        this.small = new Pool(bytes / 4, HttpService.MAX_WORKERS * 3 / 8);
        this.reads = new Pool(bytes / 4, HttpService.MAX_WORKERS / 16);
        this.writes = new Pool(bytes / 2, HttpService.MAX_WORKERS / 16);
    }

    /** Runs the answer once there is room. One that needs more than there is runs alone. */
    void serve(Request request, Runnable answer) {
        long needed = UNCOUNTED.matcher(request.getRequestURI()).matches() ? 0 : estimate.applyAsLong(request);
        if (needed == 0) {
            answer.run();
            return;
        }
        Pool pool = needed <= SMALL_BYTES ? small : request.getMethod() == Method.GET ? reads : writes;
        int shares = pool.sharesFor(needed);
        if (!take(pool.free(), shares)) {
            throw new WinnowException(
                    ErrorCode.OVERLOADED,
                    "Too many requests are under way, so this one was not read. Try again, or raise " + property + ".");
        }
        try {
            answer.run();
        } finally {
            pool.free().release(shares);
        }
    }

    private boolean take(Semaphore free, int shares) {
        try {
            return free.getQueueLength() < MAX_WAITING
                    && free.tryAcquire(shares, patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
