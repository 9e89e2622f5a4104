package io.winnow.table.commit;

import static io.winnow.table.testing.Orders.REF;
import static io.winnow.table.testing.Orders.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.TableType;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import io.winnow.table.testing.Orders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommitChecksTest {
    @TempDir
    Path folder;

    Orders orders;
    Segment first;
    Segment second;

    @BeforeEach
    void twoSegments() throws IOException {
        use(Orders.UPSERT);
    }

    private void use(String config) throws IOException {
        orders = new Orders(Files.createTempDirectory(folder, "store"), config);
        first = orders.append();
        second = orders.append();
    }

    @Test
    void appendedSegmentsAreNamedAsPinotNamesThem() {
        assertThat(List.of(first.name(), second.name()))
                .containsExactly("orders__0__0__20260301T1000Z", "orders__0__1__20260301T1000Z");
    }

    @Test
    void anAppendMustStartAtTheStoredCursor() {
        orders.log.commit(fromCursor(null, "10"));
        assertRefused("Source topic-0 is at 10, not at null", fromCursor(null, "10"));
        orders.log.commit(fromCursor("10", "25"));
        assertThat(orders.table().cursors()).isEqualTo(Map.of("topic-0", "25"));
    }

    @Test
    void anIdempotencyKeyBelongsToOneBody() {
        orders.log.commit(
                new AppendRows(REF, List.of(orders.stage(1)), List.of(), new AppendRows.Idempotency("key", "one")));
        AppendRows other =
                new AppendRows(REF, List.of(orders.stage(1)), List.of(), new AppendRows.Idempotency("key", "two"));
        assertFails(ErrorCode.IDEMPOTENCY_KEY_REUSED, "version 4", () -> orders.log.commit(other));
    }

    @Test
    void workBegunOnAnEarlierTableOfTheSameNameIsRefused() {
        CommitRewrite rewrite = orders.rewrite(orders.start(orders.plan(first, second), "a"), "a", 20, Map.of());
        AppendRows append = new AppendRows(REF, List.of(orders.stage(1)), List.of(), null);
        orders.log.commit((state, now) -> List.of(
                new Change.DeleteTable(TableType.REALTIME, null),
                new Change.ConfigureTable("t2", 0, Orders.config(Orders.UPSERT))));

        assertRefused("deleted or redefined", append);
        assertRefused("deleted or redefined", rewrite);
    }

    @Test
    void aMoveKeepsItsInputsAndMayBeSentTwice() {
        SubtaskRef ref = orders.start(orders.plan(first, second), "a");
        CommitRewrite rewrite = orders.rewrite(ref, "a", 12, Map.of());
        orders.log.commit(rewrite);

        assertThat(orders.log.commit(rewrite).changes()).isEmpty();
        assertThat(Segment.names(orders.table().segmentsInOrder()))
                .containsExactly(first.name(), second.name(), "compacted__orders__0__" + orders.clock.millis() + "__0");
        assertThat(ref.task(orders.log.state()).state()).isEqualTo(TaskState.COMPLETED);
        assertThat(orders.log.state().claims(REF)).isEmpty();
    }

    @Test
    void aSupersededAttemptCannotCommit() {
        SubtaskRef ref = orders.start(orders.plan(first, second), "a");
        orders.log.commit(TaskSteps.start(ref, "a", "b"));
        assertRefused("superseded", orders.rewrite(ref, "a", 20, Map.of()));
        orders.log.commit(orders.rewrite(ref, "b", 20, Map.of()));
        assertRefused("already COMPLETED", orders.rewrite(ref, "a", 20, Map.of()));
    }

    @Test
    void aSegmentIsInOneLiveTaskAtMost() {
        SubtaskRef holder = orders.start(orders.plan(first), "a");
        assertRefused("claimed by " + holder, TaskSteps.record(orders.plan(first, second)));
        assertThat(orders.log.state().claims(REF)).containsOnlyKeys(first.name());
    }

    @Test
    void aPlanMadeBeforeAnotherRewriteIsRefused() {
        TaskRecord early = orders.plan(first, second);
        orders.log.commit(orders.rewrite(orders.start(orders.plan(first), "a"), "a", 10, Map.of()));
        assertRefused(first.name() + " was rewritten after the task was planned", TaskSteps.record(early));
    }

    @Test
    void aRewriteWhoseInputIsGoneIsRefusedAndItsNextAttemptCancelsIt() {
        SubtaskRef ref = orders.start(orders.plan(first, second), "a");
        orders.log.commit(DropSegments.onRequest(REF, List.of(first.name()), null));
        assertRefused(first.name() + " was dropped", orders.rewrite(ref, "a", 20, Map.of()));

        orders.log.commit(TaskSteps.start(ref, "a", "b"));
        assertThat(ref.task(orders.log.state()).state()).isEqualTo(TaskState.CANCELLED);
    }

    @Test
    void rowsLeftBehindAreCommittedAroundAndReported() {
        SubtaskRef ref = orders.start(orders.plan(first, second), "a");
        orders.log.commit(orders.rewrite(ref, "a", 19, Map.of(second.name(), 1L)));
        SubtaskStatus status = ref.subtask(orders.log.state()).status();
        assertThat(status.state()).isEqualTo(TaskState.FAILED);
        assertThat(status.error()).contains("1 in " + second.name());
    }

    @Test
    void withoutKeysARewriteSwapsExactlyTheRowsThatItWasGiven() throws IOException {
        use(Orders.KEYLESS);
        SubtaskRef ref = orders.start(orders.plan(first, second), "a");
        for (CommitRewrite faulty : List.of(
                orders.rewrite(ref, "a", 19, Map.of(first.name(), 1L)),
                orders.rewrite(ref, "a", 21, Map.of()),
                orders.rewrite(ref, "a", 20, Map.of(first.name(), 1L)))) {
            assertFails(ErrorCode.PLUGIN_FAULT, "The inputs hold 20 rows", () -> orders.log.commit(faulty));
        }
        orders.log.commit(orders.rewrite(ref, "a", 20, Map.of()));
        assertThat(orders.table().segments())
                .containsOnlyKeys("compacted__orders__0__" + orders.clock.millis() + "__0");
    }

    @Test
    void phaseTwoNeedsADurableSnapshotThatShowsNoValidRow() {
        assertRefused("No durable snapshot", DropSegments.emptied(REF, List.of(first.name())));
        orders.snapshot(first);
        assertRefused(second.name(), DropSegments.emptied(REF, List.of(first.name(), second.name())));
        orders.log.commit(DropSegments.emptied(REF, List.of(first.name())));
        assertThat(orders.table().segments()).containsOnlyKeys(second.name());
    }

    @Test
    void retentionSparesSegmentsWithNoTimeOrAnImplausibleOne() throws IOException {
        use("""
                {"tableName": "orders", "tableType": "REALTIME", "segmentsConfig": {"retentionTimeUnit": "DAYS", "retentionTimeValue": "2"}}
                """);
        Segment old = endingAt("2026-02-27T09:59:59Z");
        List<Segment> kept = List.of(first, second, endingAt("2026-02-27T10:00:00Z"), endingAt("1970-01-21T00:00:00Z"));
        orders.log.commit(DropSegments.pastRetention(REF));
        assertThat(orders.table().segmentsInOrder()).isEqualTo(kept);
        assertThat(orders.log.state().retired()).containsOnlyKeys(old.file());
    }

    @ParameterizedTest
    @CsvSource({
        "NOT_STARTED NOT_STARTED, NOT_STARTED",
        "NOT_STARTED FAILED, IN_PROGRESS",
        "COMPLETED COMPLETED, COMPLETED",
        "COMPLETED TIMEOUT, TIMEOUT",
        "TIMEOUT FAILED, FAILED",
        "CANCELLED COMPLETED, CANCELLED"
    })
    void aTaskIsAsBadAsItsWorstSubtask(String subtaskStates, TaskState expected) {
        List<SubtaskRecord> subtasks = Stream.of(subtaskStates.split(" "))
                .map(state -> SubtaskStatus.WAITING.ended(TaskState.valueOf(state), "", Instant.EPOCH))
                .map(status -> new SubtaskRecord(0, List.of(), Map.of(), status))
                .toList();
        assertThat(new TaskRecord("Task_1", "Merge", REF, orders.plan().origin(), 0, Map.of(), subtasks).state())
                .isEqualTo(expected);
    }

    private Segment endingAt(String end) {
        return orders.append(
                orders.stage(orders.log.state().version(), 1, new TimeRange(Instant.EPOCH, Instant.parse(end))));
    }

    private AppendRows fromCursor(String from, String to) {
        return new AppendRows(REF, List.of(orders.stage(1)), List.of(new AppendRows.Cursor("topic-0", from, to)), null);
    }

    private void assertRefused(String words, Decision decision) {
        assertFails(ErrorCode.COMMIT_REFUSED, words, () -> orders.log.commit(decision));
    }
}
