package io.winnow.table.commit;

import static io.winnow.table.testing.Orders.REF;
import static io.winnow.table.testing.Orders.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.Marks;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.state.LogState;
import io.winnow.table.state.PendingRescale;
import io.winnow.table.state.Rescaling;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SnapshotRef;
import io.winnow.table.state.TaskState;
import io.winnow.table.testing.Orders;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;

class RescaleStepsTest {
    private static final String WITH_TASK =
            Orders.UPSERT.replaceFirst("\\{", "{\"task\": {\"taskTypeConfigsMap\": {\"Merge\": {}}},");
    private static final String BY_MURMUR3 = WITH_TASK.replaceFirst("\\{", """
            {"tableIndexConfig": {"segmentPartitionConfig":
              {"columnPartitionMap": {"id": {"functionName": "Murmur3", "numPartitions": 1}}}},""");

    private Orders orders;
    private Segment undivided;

    @BeforeEach
    void announceThreePartitions(@TempDir Path folder) throws IOException {
        orders = new Orders(folder, WITH_TASK);
        undivided = orders.append();
        announce(3);
    }

    @Test
    void callingItOffCancelsItsSubtasksAndAnotherCountDoesNot() {
        SubtaskRef subtask = orders.start(orders.plan(undivided), "a");

        announce(4);
        assertThat(subtask.subtask(orders.log.state()).status().isRunning()).isTrue();
        announce(1);

        assertThat(subtask.subtask(orders.log.state()).status().state()).isEqualTo(TaskState.CANCELLED);
        assertThat(orders.table().upkeep().rescale()).isNull();
    }

    @Test
    void rowsThatWereDividedByAnEarlierFunctionAreNotTakenForDivided() {
        StoredSegment divided = stageFor(2);
        announce(1);
        orders.log.commit((state, now) -> List.of(new Change.ConfigureTable("t1", 0, Orders.config(BY_MURMUR3))));
        announce(3);

        assertFails(ErrorCode.COMMIT_REFUSED, "after the rows were staged", () -> orders.append(divided));
    }

    @Test
    void aPendingRescaleKeepsItsPartitioningAndItsTask() {
        RescaleSteps.checkCanContinue(orders.table(), Orders.config(WITH_TASK));
        for (String config : List.of(BY_MURMUR3, Orders.UPSERT)) {
            assertFails(
                    ErrorCode.IN_USE,
                    "call it off",
                    () -> RescaleSteps.checkCanContinue(orders.table(), Orders.config(config)));
        }
    }

    @Test
    void aMarkIsReadBackAsItWasStored() {
        PendingRescale pending = orders.table().upkeep().rescale();

        assertThat(pending.mark(2)).isEqualTo(Map.of(Marks.RESCALED, "f7c43c11:2/3"));
        assertThat(pending.newPartition(pending.mark(2))).hasValue(2);
        assertThat(Orders.rescale(13).newPartition(pending.mark(2))).isEmpty();
    }

    @Test
    void aSegmentThatLostItsLastRowJustBeforeTheSwitchCanBeDroppedAfterIt() {
        orders.log.commit(DropSegments.onRequest(REF, List.of(undivided.name()), null));
        Segment overwritten = orders.append(stageFor(2));
        Segment current = orders.append(stageFor(2));
        LogState seen = orders.log.state();
        Rescaling rescaling =
                new Rescaling(orders.table(), orders.table().upkeep().rescale());
        List<SegmentValidity> validity = List.of(
                new SegmentValidity(overwritten, new RoaringBitmap(), new RoaringBitmap()),
                SegmentValidity.allValid(current));
        List<Snapshot> folds = RescaleSteps.snapshots(
                rescaling,
                List.of(new Snapshot(
                        REF, 0, seen.version(), orders.table().config().upsert(), null, validity)));
        SnapshotRef stored =
                new SnapshotRef(seen.version(), seen.layout().snapshot(seen.version(), "s"), seen.committedAt());

        orders.log.commit(
                RescaleSteps.switchOver(rescaling, seen.version(), folds, Map.of(2, List.of(stored, stored))));
        orders.log.commit(DropSegments.emptied(rescaling.ref(), List.of(overwritten.name())));

        assertThat(orders.table().segments()).containsOnlyKeys(current.name());
        assertThat(orders.table().segment(current.name()).empty()).isFalse();
    }

    private StoredSegment stageFor(int newPartition) {
        StoredSegment staged = orders.stage(10);
        return new StoredSegment(
                staged.id(),
                staged.file(),
                0,
                10,
                1,
                7,
                null,
                orders.table().upkeep().rescale().mark(newPartition));
    }

    private void announce(int partitions) {
        orders.log.commit(RescaleSteps.announce(REF, partitions, "Merge", Map.of()));
    }
}
