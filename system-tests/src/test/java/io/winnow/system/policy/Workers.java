package io.winnow.system.policy;

import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import io.winnow.system.support.Api;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** An executor whose every run waits for a permit, and which remembers who ran, and how many at once. */
final class Workers implements TaskExecutor {
    private final Semaphore permits = new Semaphore(0);
    private final List<String> started = new CopyOnWriteArrayList<>();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger mostAtOnce = new AtomicInteger();
    private final AtomicInteger interrupted = new AtomicInteger();

    @Override
    public TaskResult execute(TaskContext context) throws IOException {
        mostAtOnce.accumulateAndGet(running.incrementAndGet(), Math::max);
        started.add(context.table().rawName());
        try {
            permits.acquire();
            return new TaskResult("copied", context.merge(OutputLimits.NONE));
        } catch (InterruptedException e) {
            interrupted.incrementAndGet();
            throw new InterruptedIOException();
        } finally {
            running.decrementAndGet();
        }
    }

    void letAllRun() {
        permits.release(1_000);
    }

    /** The table of each run, in order. */
    List<String> started() {
        return List.copyOf(started);
    }

    int mostAtOnce() {
        return mostAtOnce.get();
    }

    void awaitStarted(int count) {
        Api.waitFor(count + " runs to start").until(() -> started.size() >= count);
    }

    void awaitInterrupted(int count) {
        Api.waitFor(count + " runs to be interrupted").until(() -> interrupted.get() >= count);
    }
}
