package io.winnow.system.support;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Writes numbered batches, from 0, one after another on a thread of its own. A write that fails fails the test. */
public final class SteadyWriter implements AutoCloseable {
    private final AtomicInteger acknowledged = new AtomicInteger();
    private final CompletableFuture<Void> writing;
    private volatile boolean stopped;

    public SteadyWriter(IntConsumer writeBatch) {
        writing = CompletableFuture.runAsync(
                () -> {
                    while (!stopped) {
                        writeBatch.accept(acknowledged.get());
                        acknowledged.incrementAndGet();
                    }
                },
                job -> new Thread(job, "steady-writer").start());
    }

    public int acknowledged() {
        if (writing.isDone()) {
            writing.join();
        }
        return acknowledged.get();
    }

    public void awaitMore(int batches) {
        int wanted = acknowledged() + batches;
        Api.waitFor("batch " + wanted).until(() -> acknowledged() >= wanted);
    }

    /** Returns how many batches were written. */
    public int stop() {
        stopped = true;
        writing.join();
        return acknowledged.get();
    }

    @Override
    public void close() {
        stop();
    }
}
