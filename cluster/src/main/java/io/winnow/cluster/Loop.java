package io.winnow.cluster;

import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that runs one job again and again. A failure is logged when it first appears, and the loop goes on. */
public final class Loop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Loop.class);
    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final Semaphore wakeUps = new Semaphore(0);
    private final Thread thread;
    private volatile boolean closed;

    @FunctionalInterface
    public interface Job {
        void run() throws IOException;
    }

    private Loop(String name, Duration pause, Job job) {
        thread = threads(name).newThread(() -> repeat(name, pause, job));
    }

    /** Runs the job at once, and again after each pause. */
    public static Loop start(String name, Duration pause, Job job) {
        Loop loop = new Loop(name, pause, job);
        loop.thread.start();
        return loop;
    }

    /** Named threads that do not keep the process alive. */
    public static ThreadFactory threads(String name) {
        return runnable -> {
            Thread thread = new Thread(runnable, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Cuts the current or the next pause short. */
    public void wake() {
        wakeUps.release();
    }

    private void repeat(String name, Duration pause, Job job) {
        String lastFailure = "";
        while (!closed) {
            try {
                job.run();
                lastFailure = "";
            } catch (IOException | RuntimeException | Error e) {
                if (!closed && !e.toString().equals(lastFailure)) {
                    LOG.warn(
                            "{} failed and will run again: {}",
                            name,
                            e.getMessage(),
                            e instanceof WinnowException ? null : e);
                }
                lastFailure = e.toString();
            }
            try {
                if (wakeUps.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                    wakeUps.drainPermits();
                }
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        wake();
        thread.interrupt();
        try {
            thread.join(STOP_WAIT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
