package io.winnow.segment.file;

import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one merge: its caller, which alone may use this object, and others that start when first needed.
 * Waiting ignores interrupts, so that no job is still at work when its failed merge cleans up.
 */
public final class Crew implements AutoCloseable {
    /** Never has another thread, so it may be shared and need not be closed. */
    public static final Crew ALONE = new Crew(() -> 1);

    /** Less work than this is done sooner than another thread wakes. */
    private static final long MIN_SHARED_BYTES = 128 << 10;

    private final IntSupplier threads;
    private @Nullable ThreadPoolExecutor others;

    public interface Job {
        void run(int index) throws IOException;
    }

    /** Jobs that have been handed out. */
    public static final class Round {
        private final int[] order;
        private final Job job;
        private final AtomicInteger taken = new AtomicInteger();
        private final AtomicInteger unfinished;
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

        private Round(int[] order, Job job) {
            this.order = order;
            this.job = job;
            this.unfinished = new AtomicInteger(order.length);
        }

        private void work() {
            for (int next = taken.getAndIncrement(); next < order.length; next = taken.getAndIncrement()) {
                try {
                    if (failure.get() == null) {
                        job.run(order[next]);
                    }
                } catch (IOException | RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                }
                if (unfinished.decrementAndGet() == 0) {
                    ended.complete(true);
                }
            }
        }

        /** Does the jobs that nobody has begun, waits for the others, and throws the first failure as it was. */
        public void finish() throws IOException {
            work();
            ended.join();
            Throwable first = failure.getAndSet(null);
            if (first instanceof IOException e) {
                throw e;
            } else if (first instanceof RuntimeException e) {
                throw e;
            } else if (first instanceof Error e) {
                throw e;
            }
        }
    }

    /** @param threads how many may work, the caller included. It is asked before each round, so it may change */
    public Crew(IntSupplier threads) {
        this.threads = threads;
    }

    /** Runs a job for each index, the largest first, so that the threads end at about the same time. */
    public void forEach(long[] bytes, Job job) throws IOException {
        int count = Arrays.stream(bytes).sum() < MIN_SHARED_BYTES ? 1 : threads.getAsInt();
        if (count <= 1) {
            for (int index = 0; index < bytes.length; index++) {
                job.run(index);
            }
            return;
        }
        int[] order = IntStream.range(0, bytes.length)
                .boxed()
                .sorted(Comparator.comparingLong(index -> -bytes[index]))
                .mapToInt(Integer::intValue)
                .toArray();
        Round round = new Round(order, job);
        try {
            for (int helper = 1; helper < Math.min(count, order.length); helper++) {
                others(count).execute(round::work);
            }
        } finally {
            round.finish();
        }
    }

    /** Starts one job on another thread. Without one, the job is done before this returns, and the result is null. */
    public @Nullable Round start(long bytes, Job job) throws IOException {
        int count = bytes < MIN_SHARED_BYTES ? 1 : threads.getAsInt();
        if (count <= 1) {
            job.run(0);
            return null;
        }
        Round round = new Round(new int[1], job);
        others(count).execute(round::work);
        return round;
    }

    private ThreadPoolExecutor others(int count) {
        if (others == null) {
            String name = Thread.currentThread().getName() + "-merge";
            // With an unbounded queue, the core size is the only one that counts.
            others = new ThreadPoolExecutor(
                    0, Integer.MAX_VALUE, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                        Thread thread = new Thread(work, name);
                        thread.setDaemon(true);
                        return thread;
                    });
        }
        if (others.getCorePoolSize() != count - 1) {
            others.setCorePoolSize(count - 1);
        }
        return others;
    }

    @Override
    public void close() {
        if (others != null) {
            others.shutdown();
        }
    }
}
