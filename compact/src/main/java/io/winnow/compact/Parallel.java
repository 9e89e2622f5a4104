package io.winnow.compact;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a job for each of some items on a few threads. However it ends, no thread is left running. */
final class Parallel {
    private Parallel() {}

    interface Job<T, R> {
        R run(T item) throws IOException, InterruptedException;
    }

    /** Items are started in order. The first failure, or an interrupt, interrupts the jobs that are running. */
    static <T, R> List<R> map(List<T> items, int threads, Job<T, R> job) throws IOException, InterruptedException {
        AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        List<Thread> workers = new ArrayList<>();
        Runnable work = () -> {
            try {
                for (int i = next.getAndIncrement();
                        i < items.size() && failure.get() == null;
                        i = next.getAndIncrement()) {
                    results.set(i, job.run(items.get(i)));
                }
            } catch (IOException | InterruptedException | RuntimeException | Error e) {
                fail(failure, e, workers);
            }
        };
        for (int i = 0; i < Math.min(threads, items.size()); i++) {
            workers.add(new Thread(work, "compact-" + i));
        }
        workers.forEach(Thread::start);
        for (Thread worker : workers) {
            while (worker.isAlive()) {
                try {
                    worker.join();
                } catch (InterruptedException e) {
                    fail(failure, e, workers);
                }
            }
        }
        rethrow(failure.get());
        return IntStream.range(0, items.size()).mapToObj(results::get).toList();
    }

    /** For long jobs to call now and then. */
    static void stopIfInterrupted() throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("The compaction was stopped");
        }
    }

    private static void fail(AtomicReference<@Nullable Throwable> first, Throwable failure, List<Thread> workers) {
        first.compareAndSet(null, failure);
        workers.forEach(Thread::interrupt);
    }

    private static void rethrow(@Nullable Throwable failure) throws IOException, InterruptedException {
        if (failure instanceof IOException e) {
            throw e;
        } else if (failure instanceof InterruptedException e) {
            throw e;
        } else if (failure instanceof RuntimeException e) {
            throw e;
        } else if (failure instanceof Error e) {
            throw e;
        }
    }
}
