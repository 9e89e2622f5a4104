package io.winnow.minion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.helix.task.TaskResult;
import org.junit.jupiter.api.Test;

class BatchTest {
    private static final Executor THREADS = work -> new Thread(work).start();

    private final Held first = new Held();
    private final Held second = new Held();
    private final AtomicInteger reports = new AtomicInteger();
    private final Batch batch = new Batch(List.of(first, second), reports::incrementAndGet, THREADS);

    @Test
    void membersRunAtOnceAndTheBatchReportsUntilTheLastEnds() {
        CompletableFuture<TaskResult> result = begin();

        first.end.complete(null);
        int before = reports.get();
        await().until(() -> reports.get() > before);
        assertThat(result).isNotDone();

        second.end.complete(null);
        assertThat(result.join().getStatus()).isEqualTo(TaskResult.Status.COMPLETED);
    }

    @Test
    void cancellingStopsEveryMember() {
        CompletableFuture<TaskResult> result = begin();

        batch.cancel();

        await().until(result::isDone);
        assertThat(result.join().getStatus()).isEqualTo(TaskResult.Status.CANCELED);
    }

    private CompletableFuture<TaskResult> begin() {
        CompletableFuture<TaskResult> result = CompletableFuture.supplyAsync(batch::run, THREADS);
        await().until(() -> first.begun.isDone() && second.begun.isDone());
        return result;
    }

    private static final class Held implements Batch.Member {
        final CompletableFuture<Void> begun = new CompletableFuture<>();
        final CompletableFuture<Void> end = new CompletableFuture<>();

        @Override
        public void run() {
            begun.complete(null);
            end.join();
        }

        @Override
        public void stop() {
            end.complete(null);
        }
    }
}
