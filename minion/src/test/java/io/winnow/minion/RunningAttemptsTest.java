package io.winnow.minion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.helix.task.Task;
import org.apache.helix.task.TaskResult;
import org.junit.jupiter.api.Test;

class RunningAttemptsTest {
    private final CompletableFuture<Void> begun = new CompletableFuture<>();
    private final CompletableFuture<Void> cancelled = new CompletableFuture<>();
    private final CompletableFuture<TaskResult> reported = new CompletableFuture<>();

    @Test
    void closingCancelsAnAttemptAndWaitsForItsReport() {
        RunningAttempts attempts = new RunningAttempts();
        new Thread(attempts.tracked(new Reporting())::run).start();
        await().until(begun::isDone);

        Thread closing = new Thread(() -> {
            try {
                attempts.close();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        closing.start();

        await().until(() -> closing.getState() == Thread.State.TIMED_WAITING);
        assertThat(cancelled).isDone();
        reported.complete(new TaskResult(TaskResult.Status.CANCELED, ""));
        await().atMost(Duration.ofSeconds(8)).until(() -> !closing.isAlive());
    }

    private final class Reporting implements Task {
        @Override
        public TaskResult run() {
            begun.complete(null);
            return reported.join();
        }

        @Override
        public void cancel() {
            cancelled.complete(null);
        }
    }
}
