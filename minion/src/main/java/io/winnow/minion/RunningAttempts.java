package io.winnow.minion;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.helix.task.Task;
import org.apache.helix.task.TaskResult;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Helix does not wait for the attempts that it cancels. Closing this does, so that each can tell the controller. */
final class RunningAttempts implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RunningAttempts.class);
    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final Set<Task> running = new HashSet<>();

    Task tracked(Task attempt) {
        return new Task() {
            @Override
            public TaskResult run() {
                begin(attempt);
                try {
                    return attempt.run();
                } finally {
                    end(attempt);
                }
            }

            @Override
            public void cancel() {
                attempt.cancel();
            }
        };
    }

    private synchronized void begin(Task attempt) {
        running.add(attempt);
    }

    private synchronized void end(Task attempt) {
        running.remove(attempt);
        notifyAll();
    }

    @Override
    public synchronized void close() throws InterruptedException {
        running.forEach(Task::cancel);
        long deadline = System.nanoTime() + STOP_WAIT.toNanos();
        while (!running.isEmpty() && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        if (!running.isEmpty()) {
            LOG.warn("{} attempts did not stop within {} s, and are abandoned", running.size(), STOP_WAIT.toSeconds());
        }
    }
}
