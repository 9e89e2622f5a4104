package io.winnow.table.commit;

import static io.winnow.table.testing.Orders.REF;
import static io.winnow.table.testing.Orders.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.TimeRange;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.state.Lineage;
import io.winnow.table.state.PendingRescale;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.testing.KeylessOrders;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReplaceStepsTest extends KeylessOrders {
    @Test
    void uploadsStayUnseenAndUnsweptUntilOneCommitSwapsThem() throws IOException {
        start("e", List.of(first), "a", "b");
        upload("a", 1);
        upload("b", 2);
        upload("b", 3);
        sweepAfter(Duration.ofHours(23));
        assertThat(names()).containsExactly(first.name(), second.name());
        assertThat(orders.reopen().state()).isEqualTo(orders.log.state());

        assertThat(end("e")).hasSize(1);

        assertThat(names()).containsExactly(second.name(), "a", "b");
        assertThat(List.of(live("a").rows(), live("b").rows())).containsExactly(1L, 3L);
        assertThat(segmentFiles())
                .containsExactlyInAnyOrder(
                        first.file(), second.file(), live("a").file(), live("b").file());
        assertThat(orders.table().upkeep().appends()).isEqualTo(3);
    }

    @Test
    void everyStepCanBeRepeated() {
        start("e", List.of(first), "a");
        assertThat(start("other", List.of(first), "a")).isEmpty();
        upload("a", 1);
        assertThat(upload("a", 1)).isEmpty();
        end("e");
        assertThat(end("e")).isEmpty();
        assertThat(upload("a", 1)).isEmpty();
        revert("e");
        assertThat(revert("e")).isEmpty();

        assertThat(orders.table().segmentsInOrder()).containsExactly(first, second);
    }

    @Test
    void aStartNeedsLiveInputsAndFreeNames() {
        drop(second);

        assertFails(ErrorCode.NOT_FOUND, second.name(), () -> start("e", List.of(first, second), "a"));
        assertFails(ErrorCode.ALREADY_EXISTS, "new names", () -> start("e", List.of(first), first.name()));
        assertFails(ErrorCode.INVALID_REQUEST, "at least one", () -> start("e", List.of()));
        assertFails(ErrorCode.INVALID_REQUEST, "cannot name a segment", () -> start("e", List.of(), "../a"));
    }

    @Test
    void entriesDoNotOverlapUnlessTheEarlierIsGivenUp() {
        start("e", List.of(first), "a");
        upload("a", 1);
        assertFails(ErrorCode.IN_USE, "entry e is in progress", () -> start("f", List.of(first), "b"));
        assertFails(ErrorCode.IN_USE, "forceCleanup=true", () -> start("f", List.of(second), "a"));
        start("apart", List.of(second), "c");

        commit(STEPS.restart("f", new ReplaceSteps.Request(List.of(first.name()), List.of("a"))));

        assertFails(ErrorCode.COMMIT_REFUSED, "was reverted", () -> end("e"));
        assertFails(ErrorCode.COMMIT_REFUSED, "a has not been uploaded", () -> end("f"));
        assertThat(orders.table().lineage().claims()).isEqualTo(Map.of(first.name(), "f", second.name(), "apart"));
    }

    @Test
    void tasksAndEntriesDoNotShareAnInput() {
        TaskRecord plannedEarlier = orders.plan(first);
        start("e", List.of(first), "a");
        SubtaskRef running = orders.start(orders.plan(second), "t");

        assertFails(
                ErrorCode.COMMIT_REFUSED, "claimed by lineage entry e", () -> commit(TaskSteps.record(plannedEarlier)));
        assertFails(ErrorCode.IN_USE, "Subtask " + running, () -> start("f", List.of(second), "b"));
        assertFails(ErrorCode.IN_USE, "End or revert that entry", () -> upload(first.name(), 5));
    }

    @Test
    void anEndMayLeaveAnnouncedSegmentsOutButAddNone() {
        start("e", List.of(first), "a", "b");
        upload("a", 1);
        assertFails(ErrorCode.COMMIT_REFUSED, "b has not been uploaded", () -> end("e"));
        assertFails(ErrorCode.INVALID_REQUEST, "c is not one", () -> end("e", "a", "c"));

        end("e", "a", "a");

        assertThat(names()).containsExactly(second.name(), "a");
        assertThat(orders.table().lineageEntry("e").to()).containsExactly("a");
    }

    @Test
    void anEndIsRefusedOnceAnInputWasDeletedEvenIfItsNameIsBack() {
        start("e", List.of(first));
        drop(first);
        assertFails(ErrorCode.COMMIT_REFUSED, "was deleted after", () -> end("e"));

        upload(first.name(), 4);

        assertFails(ErrorCode.COMMIT_REFUSED, "was deleted after", () -> end("e"));
    }

    @Test
    void aSilentEntryIsRevertedAfterADayAndItsLateUploadIsRefused() throws IOException {
        start("e", List.of(first), "a", "b");
        orders.clock.advance(Duration.ofHours(20));
        upload("a", 1);
        orders.clock.advance(Lineage.PATIENCE);
        assertThat(commit(STEPS.revertAbandoned())).isEmpty();
        assertFails(ErrorCode.IN_USE, "forceRevert=true", () -> revert("e"));

        orders.clock.advance(Duration.ofSeconds(1));
        commit(STEPS.revertAbandoned());

        assertFails(ErrorCode.COMMIT_REFUSED, "which was reverted", () -> upload("b", 2));
        sweepAfter(Lineage.PATIENCE);
        assertThat(segmentFiles()).containsExactlyInAnyOrder(first.file(), second.file());
        assertThat(orders.table().lineage().entries()).containsOnlyKeys("e");
        assertThat(orders.table().lineage().claims()).isEmpty();
        sweepAfter(Duration.ofSeconds(1));
        assertThat(orders.table().lineage().entries()).isEmpty();
    }

    @Test
    void retentionWaitsForAnOpenEntry() {
        Instant longAgo = Instant.parse("2001-01-01T00:00:00Z");
        Segment old = orders.append(orders.stage(orders.log.state().version(), 1, new TimeRange(longAgo, longAgo)));
        start("e", List.of(old), "a");
        assertThat(commit(DropSegments.pastRetention(REF))).isEmpty();

        commit(new RevertReplacement(REF, "e", true));
        commit(DropSegments.pastRetention(REF));

        assertThat(names()).containsExactly(first.name(), second.name());
    }

    @Test
    void cleanupGivesTheInputsNoGraceAndTheEndCanStillBeRepeated() throws IOException {
        start("e", List.of(first));
        commit(STEPS.end("e", List.of(), 0L));

        sweepAfter(Duration.ZERO);

        assertThat(segmentFiles()).containsExactly(second.file());
        assertThat(end("e")).isEmpty();
        assertFails(ErrorCode.COMMIT_REFUSED, "past its grace period", () -> revert("e"));
    }

    @Test
    void aPendingRescaleStopsNewEntriesAndLetsOpenOnesEnd() {
        start("e", List.of(first, second), "a");
        announceRescale(2);
        assertFails(ErrorCode.IN_USE, "being rescaled to 2", () -> start("f", List.of(), "b"));
        PendingRescale pending = orders.table().upkeep().rescale();
        assertThat(RescaleSteps.needsAnotherRun(orders.log.state(), orders.table(), pending))
                .isFalse();

        upload("a", 1);
        end("e");

        assertThat(RescaleSteps.needsAnotherRun(orders.log.state(), orders.table(), pending))
                .isTrue();
        assertThat(RescaleSteps.undivided(orders.table(), pending))
                .extracting(live -> live.segment().name())
                .containsExactly("a");
    }

    @Test
    void anUploadFromBeforeTheSwitchDoesNotEnterTheNewEpoch() {
        commit(DropSegments.onRequest(REF, List.of(), null));
        start("e", List.of(), "a");
        upload("a", 1);
        announceRescale(2);
        TableRef rescaled = switchEpoch();
        Decision end = new ReplaceSteps(rescaled).end("e", List.of(), null);
        assertFails(ErrorCode.COMMIT_REFUSED, "Upload it again", () -> commit(end));

        UploadSegment again = upload("a", 1, CustomMap.NONE, UploadSegment.Conditions.NONE);
        commit(new UploadSegment(rescaled, "a", again.file(), again.custom(), again.conditions(), "unused"));
        commit(end);

        assertThat(live("a").epoch()).isEqualTo(1);
    }
}
