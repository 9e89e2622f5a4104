package io.winnow.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.winnow.table.commit.StreamSteps;
import io.winnow.table.config.StreamConfig.StartingPoint;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableConsumerTest {
    private static final Set<Integer> ALL = Set.of(0, 1, 2);
    private static final Duration INTERVAL = Duration.ofSeconds(4);

    private final FakeTopic topic = new FakeTopic(2);
    private Instant now = Instant.EPOCH;
    private Path scratch;
    private MemoryLedger ledger;
    private TableConsumer consumer;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        scratch = Files.createDirectory(folder.resolve("scratch"));
        ledger = new MemoryLedger(folder);
        consumer = consumer(OpenBatch.Limits.DEFAULT);
        run(Duration.ofSeconds(1));
    }

    @AfterEach
    void leavesNoFile() throws IOException {
        consumer.close();
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void commitsOnceTheIntervalHasPassedAndNeverWhileIdle() throws IOException {
        topic.send(0, row(1), row(2), row(3));
        run(INTERVAL.minusMillis(200));
        assertThat(ledger.rows).isEmpty();
        run(Duration.ofMillis(400));
        assertThat(ledger.rows).containsExactly(1L, 2L, 3L);

        long version = ledger.state.version();
        run(Duration.ofMinutes(1));
        assertThat(ledger.state.version()).isEqualTo(version);
        assertThat(ledger.lastReport.ends()).isEqualTo(Map.of(0, 3L, 1, 0L));
    }

    @ParameterizedTest
    @CsvSource({"1000,3000", "60000,2000"})
    void theWaitForACommitShortensTheNextIntervalByHalfAtMost(long commitMs, long leftMs) throws IOException {
        topic.send(0, row(1));
        beforeNextCommit(() -> {
            topic.send(0, row(2));
            now = now.plusMillis(commitMs);
        });
        run(INTERVAL.plusMillis(500));

        run(Duration.ofMillis(leftMs - 200));
        assertThat(ledger.rows).containsExactly(1L);
        run(Duration.ofMillis(400));
        assertThat(ledger.rows).containsExactly(1L, 2L);
    }

    @Test
    void aBacklogIsCommittedInBoundedBatches() throws IOException {
        consumer = consumer(new OpenBatch.Limits(4, Long.MAX_VALUE, 100, Long.MAX_VALUE));
        IntStream.range(0, 12).forEach(n -> topic.send(0, row(n)));

        run(Duration.ofSeconds(1));

        assertThat(ledger.rows).hasSize(12);
        assertThat(ledger.batches).isEqualTo(3);
    }

    @Test
    void offsetsAdvanceWithoutAnyRow() throws IOException {
        topic.send(0, FakeTopic.GAP, null, "{\"n\":\"many\"}", "{");
        topic.send(1, FakeTopic.GAP);

        settle();

        assertThat(ledger.offsets()).isEqualTo(Map.of(0, 4L, 1, 1L));
        assertThat(ledger.rows).isEmpty();
        assertThat(ledger.rejected)
                .extracting(RejectedMessage::offset, message -> new String(message.value(), UTF_8))
                .containsExactly(tuple(2L, "{\"n\":\"many\"}"), tuple(3L, "{"));
        assertThat(ledger.rejected.get(0).reason()).contains("\"many\"");
    }

    @Test
    void aPauseShutsOutABatchThatIsOnItsWay() throws IOException {
        topic.send(0, row(1));
        beforeNextCommit(() -> ledger.apply(ledger.steps().pause(null)));
        settle();
        assertThat(ledger.rows).isEmpty();
        assertThat(ledger.lastReport.consuming()).isEmpty();

        ledger.apply(ledger.steps().resume(null));
        settle();
        assertThat(ledger.rows).containsExactly(1L);
    }

    @Test
    void aBatchOfTheOldTopicCannotPassForOneOfTheNew() throws IOException {
        topic.send(0, row(1));
        beforeNextCommit(() -> {
            ledger.configure("other", 0);
            topic.id = "second";
            topic.logs.set(0, new ArrayList<>(List.of(row(2))));
            // The new topic's offsets are the same as those that the batch was read from.
            ledger.apply(StreamSteps.found(ledger.claim(), Starts.find(topic.client(), StartingPoint.SMALLEST, null)));
        });

        settle();

        assertThat(ledger.rows).containsExactly(2L);
    }

    @Test
    void aTopicThatIsMadeAgainJustBeforeACommitIsNoticed() throws IOException {
        topic.send(0, row(1));
        run(INTERVAL.minusMillis(200));
        topic.id = "second";
        topic.send(0, row(2));

        settle();

        assertThat(ledger.rows).isEmpty();
        assertThat(ledger.lastReport.problems()).extracting(Problem::code).containsExactly(Problem.Code.TOPIC_REPLACED);
    }

    @Test
    void aLogThatWasCutBackStaysStoppedWhenItGrowsAgain() throws IOException {
        topic.send(0, row(1), row(2));
        settle();
        topic.logs.get(0).remove(1);
        settle();
        topic.send(0, row(3), row(4));
        topic.send(1, row(5));
        settle();

        assertThat(ledger.rows).containsExactly(1L, 2L, 5L);
        assertThat(ledger.lastReport.problems())
                .extracting(Problem::code)
                .containsExactly(Problem.Code.OFFSET_OUT_OF_RANGE);
    }

    @Test
    void aNewPartitionIsReadFromItsStart() throws IOException {
        topic.logs.add(new ArrayList<>(List.of(row(1))));
        settle();
        assertThat(ledger.rows).containsExactly(1L);
    }

    @Test
    void aRedefinedTableKeepsItsOffsetsAndItsPause() throws IOException {
        topic.send(0, row(1));
        settle();
        ledger.apply(ledger.steps().pause("why"));
        ledger.configure("events", 1);
        topic.send(0, row(2));
        settle();
        assertThat(ledger.rows).containsExactly(1L);

        ledger.apply(ledger.steps().resume(null));
        settle();
        assertThat(ledger.rows).containsExactly(1L, 2L);
    }

    @Test
    void aForcedCommitWaitsForItsOffsetsAndActsOnce() throws IOException {
        IntStream.range(0, 20).forEach(n -> topic.send(0, row(n)));
        ledger.apply(StreamSteps.force(ledger.claim(), "job", Map.of(0, 20L, 1, 0L)));
        run(Duration.ofSeconds(2));
        topic.send(0, row(20));
        run(Duration.ofSeconds(2));

        assertThat(ledger.rows).hasSize(20);
        assertThat(ledger.batches).isEqualTo(1);
    }

    @Test
    void aFailureIsReportedUntilItPasses() throws IOException {
        topic.send(0, row(1));
        ledger.faults = () -> MemoryLedger.Fault.LOSE_REQUEST;
        settle();
        assertThat(ledger.lastReport.problems()).extracting(Problem::code).containsExactly(Problem.Code.COMMIT_FAILED);

        ledger.faults = () -> MemoryLedger.Fault.NONE;
        topic.failure = new Problem(Problem.Code.BROKER_UNREACHABLE, "Down.");
        settle();
        assertThat(ledger.lastReport.problems()).containsExactly(topic.failure);

        topic.failure = null;
        settle();
        assertThat(ledger.lastReport.problems()).isEmpty();
        assertThat(ledger.rows).containsExactly(1L);
    }

    @Test
    void refusalsThatDoNotEndAreReported() throws IOException {
        topic.send(0, row(1));
        ledger.faults = () -> {
            throw new WinnowException(ErrorCode.COMMIT_REFUSED, "No.");
        };
        run(INTERVAL.multipliedBy(2));
        assertThat(ledger.lastReport.problems()).isEmpty();

        run(INTERVAL.multipliedBy(8));
        assertThat(ledger.lastReport.problems()).extracting(Problem::code).containsExactly(Problem.Code.COMMIT_FAILED);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void eachMessageCountsOnceAmongRivalsKillsAndLostCalls(long seed) throws IOException {
        Random random = new Random(seed);
        ledger.faults = () -> MemoryLedger.Fault.values()[random.nextInt(3)];
        TableConsumer[] rivals = {consumer(OpenBatch.Limits.DEFAULT), consumer(OpenBatch.Limits.DEFAULT)};
        List<Long> good = new ArrayList<>();
        List<String> bad = new ArrayList<>();
        for (long n = 0; n < 400; n++) {
            boolean readable = random.nextInt(10) > 0;
            topic.send(random.nextInt(2), readable ? row(n) : "bad " + n);
            if (readable) {
                good.add(n);
            } else {
                bad.add("bad " + n);
            }
            int one = random.nextInt(2);
            if (random.nextInt(60) == 0) {
                rivals[one].close();
                rivals[one] = consumer(OpenBatch.Limits.DEFAULT);
            }
            rivals[one].step(random.nextInt(40) == 0 ? Set.of(one) : ALL);
            now = now.plusMillis(random.nextInt(400));
        }
        assertThat(ledger.batches).as("batches committed under faults").isGreaterThan(3);
        rivals[0].close();
        rivals[1].close();
        ledger.faults = () -> MemoryLedger.Fault.NONE;
        run(Duration.ofMinutes(1));

        assertThat(ledger.rows).containsExactlyInAnyOrderElementsOf(good);
        assertThat(ledger.rejected)
                .extracting(message -> new String(message.value(), UTF_8))
                .containsExactlyInAnyOrderElementsOf(bad);
    }

    private TableConsumer consumer(OpenBatch.Limits limits) {
        return new TableConsumer(
                new TableConsumer.Identity(ledger.table().name(), "t1", "server"),
                new TableConsumer.Surroundings(ledger, config -> topic.client(), scratch, () -> now),
                limits);
    }

    private void beforeNextCommit(Runnable action) {
        ledger.faults = () -> {
            ledger.faults = () -> MemoryLedger.Fault.NONE;
            action.run();
            return MemoryLedger.Fault.NONE;
        };
    }

    private void settle() throws IOException {
        run(INTERVAL.multipliedBy(4));
    }

    private void run(Duration time) throws IOException {
        for (Instant end = now.plus(time); now.isBefore(end); now = now.plusMillis(50)) {
            consumer.step(ALL);
        }
    }

    private static String row(long n) {
        return "{\"n\":" + n + "}";
    }
}
