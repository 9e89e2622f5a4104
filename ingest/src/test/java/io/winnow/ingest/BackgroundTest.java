package io.winnow.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackgroundTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5})
    void runsJobsInOrderAndLetsFewWait(int waiting) throws IOException {
        Background background = new Background(waiting);
        List<Integer> order = new ArrayList<>();
        AtomicInteger done = new AtomicInteger();
        for (int job = 0; job < 200; job++) {
            int number = job;
            background.start(1, () -> {
                order.add(number);
                done.incrementAndGet();
            });
            assertThat(job + 1 - done.get()).isLessThanOrEqualTo(waiting);
        }
        background.finishWith(() -> order.add(200));
        assertThat(order).isEqualTo(IntStream.rangeClosed(0, 200).boxed().toList());
    }

    @Test
    void runsNothingAfterAFailureAndKeepsThrowingIt() throws IOException {
        Background background = new Background(10);
        IOException full = new IOException("No space left on device");
        CompletableFuture<Boolean> gate = new CompletableFuture<>();
        AtomicInteger later = new AtomicInteger();
        background.start(1, () -> {
            gate.join();
            throw full;
        });
        background.start(1, later::incrementAndGet);
        gate.complete(true);
        assertThatThrownBy(() -> background.finishWith(later::incrementAndGet)).isSameAs(full);
        assertThatThrownBy(() -> background.start(1, later::incrementAndGet)).isSameAs(full);
        background.abandon();
        assertThat(later).hasValue(0);
    }
}
