package io.winnow.ingest;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;

/**
 * Runs one caller's jobs in order on a second thread, which exists only while there is work. After a failure no more
 * jobs run, and every later wait throws it. Waiting ignores interrupts, so that no job outlives its caller's clean-up.
 */
final class Background {
    private final long maxBytes;
    private final Executor thread;
    private final Deque<Queued> queue = new ArrayDeque<>();
    private CompletableFuture<?> last = CompletableFuture.completedFuture(true);
    private long bytes;

    private record Queued(CompletableFuture<?> done, long bytes) {}

    /** @param maxBytes what waiting jobs may hold. With 0, they run on the caller's thread */
    Background(long maxBytes) {
        this.maxBytes = maxBytes;
        thread = maxBytes == 0
                ? Runnable::run
                : new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                    Thread started = new Thread(work, "staging");
                    started.setDaemon(true);
                    return started;
                });
    }

    /** Returns once the jobs that are left hold no more than they may. */
    void start(long heldBytes, IORunnable job) throws IOException {
        last = last.thenRunAsync(() -> Uncheck.run(job), thread);
        queue.add(new Queued(last, heldBytes));
        bytes += heldBytes;
        while (!queue.isEmpty() && (bytes > maxBytes || queue.element().done().isDone())) {
            await(queue.element().done());
            bytes -= queue.remove().bytes();
        }
    }

    /** Waits for every job, and then runs one more on the caller's thread, which sees all that they did. */
    void finishWith(IORunnable job) throws IOException {
        await(last);
        last = last.thenRun(() -> Uncheck.run(job));
        await(last);
    }

    /** Waits until no job is at work, for a caller that no longer cares how they end. */
    void abandon() {
        last.handle((result, failure) -> true).join();
    }

    private static void await(CompletableFuture<?> job) throws IOException {
        try {
            job.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException failure) {
                throw failure.getCause();
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }
}
