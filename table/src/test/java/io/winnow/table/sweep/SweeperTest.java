package io.winnow.table.sweep;

import static io.winnow.table.testing.Orders.REF;
import static io.winnow.table.testing.Orders.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.table.commit.AppendRows;
import io.winnow.table.commit.CommitRewrite;
import io.winnow.table.commit.DropSegments;
import io.winnow.table.commit.Rewritten;
import io.winnow.table.commit.StoredSegment;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.log.Pin;
import io.winnow.table.log.Pointer;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.testing.MemoryPointers;
import io.winnow.table.testing.Orders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweeperTest {
    private static final Duration GRACE = Duration.ofDays(7);

    @TempDir
    Path folder;

    Orders orders;

    @BeforeEach
    void createTable() throws IOException {
        orders = new Orders(folder, Orders.UPSERT);
    }

    @Test
    void anAbandonedFileGoesAndItsWriterIsRefused() throws IOException {
        Segment live = orders.append();
        StoredSegment abandoned = orders.stage(1);
        sweep();

        assertThat(segmentFiles()).containsExactly(live.file());
        assertFails(ErrorCode.COMMIT_REFUSED, "before the sweep", () -> orders.append(abandoned));
    }

    @Test
    void aPinnedWritersFileStaysAndCommits() throws IOException {
        try (Pin pin = orders.log.pin()) {
            StoredSegment slow = orders.stage(pin.state().version(), 1, null);
            orders.append();
            sweep();
            assertThat(segmentFiles()).contains(orders.append(slow).file());
        }
    }

    @Test
    void anUploadOfAnUnfinishedTaskStaysHoweverOld() throws IOException {
        CommitRewrite rewrite = orders.rewrite(orders.start(orders.plan(orders.append()), "a"), "a", 10, Map.of());
        orders.clock.advance(Duration.ofDays(30));
        sweep();

        orders.log.commit(rewrite);
        sweep();
        assertThat(segmentFiles())
                .contains(
                        ((Rewritten.Moved) rewrite.rewritten()).outputs().get(0).file());
        assertThat(orders.store.list("orders-1/moves"))
                .containsExactly(((Rewritten.Moved) rewrite.rewritten()).sourcesFile());
    }

    @Test
    void aTaskThatOnlyWaitsHoldsNothingBackAndCanStillCommit() throws IOException {
        Segment input = orders.append();
        TaskRecord task = orders.plan(input);
        orders.log.commit(TaskSteps.record(task));
        orders.stage(1);
        sweep();
        assertThat(segmentFiles()).containsExactly(input.file());

        orders.attempt(SubtaskRef.of(task, 0), "a");
        assertThat(orders.log
                        .commit(orders.rewrite(SubtaskRef.of(task, 0), "a", 10, Map.of()))
                        .changes())
                .isNotEmpty();
    }

    @Test
    void aDroppedFileWaitsForTheGracePeriod() throws IOException {
        Segment dropped = dropAndSettle(null);
        orders.clock.advance(GRACE.minusSeconds(1));
        sweep();
        assertThat(segmentFiles()).containsExactly(dropped.file());

        orders.clock.advance(Duration.ofSeconds(1));
        sweep();
        assertThat(segmentFiles()).isEmpty();
    }

    @Test
    void aRequestCanShortenTheGracePeriodButNotLengthenIt() throws IOException {
        dropAndSettle(0L);
        Segment longer = dropAndSettle(GRACE.multipliedBy(2).toMillis());
        sweep();
        assertThat(segmentFiles()).containsExactly(longer.file());

        orders.clock.advance(GRACE);
        sweep();
        assertThat(segmentFiles()).isEmpty();
    }

    @Test
    void aDroppedFileWaitsForItsReaders() throws IOException {
        Segment segment = orders.append();
        Pin reader = orders.log.pin();
        orders.log.commit(DropSegments.onRequest(REF, List.of(), 0L));
        orders.snapshot();
        orders.snapshot();
        sweep();
        assertThat(segmentFiles()).containsExactly(segment.file());

        reader.close();
        sweep();
        assertThat(segmentFiles()).isEmpty();
    }

    @Test
    void aDroppedFileWaitsUntilTheOlderSnapshotIsPastItToo() throws IOException {
        Segment segment = orders.append();
        orders.snapshot();
        orders.log.commit(DropSegments.onRequest(REF, List.of(), 0L));
        orders.snapshot();
        sweep();
        assertThat(segmentFiles()).containsExactly(segment.file());

        orders.snapshot();
        sweep();
        assertThat(segmentFiles()).isEmpty();
        assertThat(orders.store.list("orders-1/snapshots")).hasSize(2);
    }

    @Test
    void historyIsCutBackToTheOlderOfTwoManifests() throws IOException {
        for (int count = 0; count < 310; count++) {
            orders.append();
        }
        sweep();
        assertThat(orders.store.list("orders-1/manifests"))
                .containsExactly(
                        "orders-1/manifests/000000000200.manifest",
                        "orders-1/manifests/000000000200.manifest-copy",
                        "orders-1/manifests/000000000300.manifest",
                        "orders-1/manifests/000000000300.manifest-copy");
        assertThat(orders.store.list("orders-1/log"))
                .hasSize(2 * 111)
                .filteredOn(key -> key.endsWith(".commit"))
                .hasSize(111);

        Files.writeString(folder.resolve("orders-1/manifests/000000000300.manifest"), "torn");
        Files.writeString(folder.resolve("orders-1/manifests/000000000300.manifest-copy"), "torn");
        assertThat(orders.reopen().state()).isEqualTo(orders.log.state());
    }

    @Test
    void receiptsAndFinishedTasksLastADay() throws IOException {
        orders.log.commit(
                new AppendRows(REF, List.of(orders.stage(1)), List.of(), new AppendRows.Idempotency("key", "abc")));
        orders.log.commit(
                TaskSteps.cancel(orders.start(orders.plan(orders.append()), "a").taskId(), "not wanted"));
        SubtaskRef running = orders.start(orders.plan(orders.append()), "b");
        orders.clock.advance(Duration.ofHours(24));
        sweep();
        assertThat(orders.log.state().receipts()).hasSize(1);
        assertThat(orders.log.state().tasks()).hasSize(2);

        orders.clock.advance(Duration.ofSeconds(1));
        sweep();
        assertThat(orders.log.state().receipts()).isEmpty();
        assertThat(orders.log.state().tasks()).containsOnlyKeys(running.taskId());
    }

    @Test
    void anIdleTableGetsNoCommitsAndStrangersFilesStay() throws IOException {
        orders.append();
        Path note = Files.writeString(folder.resolve("orders-1/segments/notes.txt"), "mine");
        long version = orders.log.state().version();
        sweep();
        assertThat(orders.log.state().version()).isEqualTo(version);
        assertThat(note).exists();
    }

    @Test
    void nothingIsDeletedWithoutZooKeeperOrBehindTheStore() throws IOException {
        Pointer old = orders.pointers.read("orders").orElseThrow();
        orders.stage(1);
        orders.append();
        orders.append();

        orders.pointers.fault = MemoryPointers.Fault.DOWN;
        assertThatThrownBy(this::sweep).isInstanceOf(IOException.class);
        orders.pointers.fault = MemoryPointers.Fault.NONE;
        orders.pointers.set("orders", old);
        assertFails(ErrorCode.DAMAGED_STORE, "ZooKeeper only 1", this::sweep);
        assertThat(segmentFiles()).hasSize(3);
    }

    private Segment dropAndSettle(Long keepMs) {
        Segment segment = orders.append();
        orders.log.commit(DropSegments.onRequest(REF, List.of(segment.name()), keepMs));
        orders.snapshot();
        orders.snapshot();
        return segment;
    }

    /** Twice, since a file of the latest version waits for the floor to pass it. */
    private void sweep() throws IOException {
        Sweeper sweeper = new Sweeper(orders.store, orders.pointers, new SweepPlanner(GRACE));
        sweeper.sweep(orders.log);
        sweeper.sweep(orders.log);
    }

    private List<String> segmentFiles() throws IOException {
        return orders.store.list("orders-1/segments");
    }
}
