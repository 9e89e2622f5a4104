package io.winnow.system.upsert;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Api;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.SteadyWriter;
import io.winnow.system.support.TestTable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code -Dwinnow.incrementsPerRequest=1} sends 4,000 requests in place of 40. The number must divide 500. */
class ConcurrentIncrementsTest extends OnSharedCluster {
    private static final Logger LOG = LoggerFactory.getLogger(ConcurrentIncrementsTest.class);
    private static final int WRITERS = 8;
    private static final int INCREMENTS = 500;
    private static final int PER_REQUEST = Integer.getInteger("winnow.incrementsPerRequest", 100);
    private static final int REQUESTS = INCREMENTS / PER_REQUEST;
    private static final List<String> KEYS = TestTable.each(0, 6, "k%d");

    private final AtomicInteger merges = new AtomicInteger();

    @Test
    void eightWritersUnderContinuousMergingLoseAndRepeatNoIncrement() {
        TestTable table = Counters.of(upsertTable())
                .with(
                        "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap/key",
                        Map.of("functionName", "Murmur", "numPartitions", 2))
                .create();
        api().append(table.name(), Counters.adding(0, KEYS));

        try (SteadyWriter merger = new SteadyWriter(run -> merge(table))) {
            merger.awaitMore(1);
            int before = merges.get();
            long start = System.nanoTime();
            IntStream.range(0, WRITERS)
                    .mapToObj(writer -> CompletableFuture.runAsync(
                            () -> write(table, writer, before), job -> new Thread(job, "writer-" + writer).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
            LOG.warn(
                    "{} increments a request took {} ms, while {} merges committed",
                    PER_REQUEST,
                    (System.nanoTime() - start) / 1_000_000,
                    merges.get() - before);
        }

        Map<String, Integer> counts = Counters.read(api(), table);
        assertThat(KEYS.stream().map(counts::get)).containsOnly(4_000);
        assertThat(counts).hasSize(KEYS.size() + WRITERS * REQUESTS);
    }

    /** A key of its own keeps each request's segment from emptying, so that there is always something to merge. */
    private void write(TestTable table, int writer, int mergesBefore) {
        String increments = Counters.adding(1, KEYS).repeat(PER_REQUEST);
        for (int request = 0; request < REQUESTS; request++) {
            if (writer == 0 && request == REQUESTS / 2) {
                Api.waitFor("a merge amid the writes").until(() -> merges.get() > mergesBefore);
            }
            api().append(table.name(), increments + Counters.adding(1, writer + "-" + request));
        }
    }

    private void merge(TestTable table) {
        api().schedule(table.name(), Api.MERGE)
                .map(api()::awaitCompleted)
                .ifPresent(task -> merges.addAndGet(task.get("subtasks").size()));
    }
}
