package io.winnow.table.commit;

import static io.winnow.table.testing.Orders.REF;
import static io.winnow.table.testing.Orders.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.TableType;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.state.LineageEntry;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.testing.KeylessOrders;
import io.winnow.table.testing.Orders;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RevertReplacementTest extends KeylessOrders {
    @Test
    void theInputsComeBackInTheirPlaceAndLaterAppendsStay() throws IOException {
        LineageEntry entry = merge(first, second);
        Segment later = orders.append();
        sweepAfter(GRACE.minusSeconds(1));

        revert(entry.id());
        sweepAfter(GRACE);

        assertThat(orders.table().segmentsInOrder()).containsExactly(first, second, later);
        assertThat(segmentFiles()).containsExactlyInAnyOrder(first.file(), second.file(), later.file());
        assertThat(orders.reopen().state()).isEqualTo(orders.log.state());
    }

    @Test
    void anEntryGoesWithItsInputs() throws IOException {
        LineageEntry entry = merge(first, second);

        sweepAfter(GRACE);

        assertThat(segmentFiles()).containsExactly(output(entry).file());
        assertFails(ErrorCode.NOT_FOUND, "goes when its inputs' files do", () -> revert(entry.id()));
    }

    @Test
    void levelsAreRevertedNewestFirst() {
        LineageEntry hours = merge(first, second);
        LineageEntry days = merge(output(hours));
        assertFails(ErrorCode.COMMIT_REFUSED, "Revert lineage entry " + days.id(), () -> revert(hours.id()));

        revert(days.id());
        revert(hours.id());

        assertThat(orders.table().segmentsInOrder()).containsExactly(first, second);
    }

    @Test
    void aDroppedOutputsRowsDoNotComeBack() {
        LineageEntry entry = merge(first, second);
        drop(output(entry));
        assertFails(ErrorCode.COMMIT_REFUSED, "by retention or on request", () -> revert(entry.id()));

        upload(entry.to().get(0), 3);

        assertFails(ErrorCode.COMMIT_REFUSED, "by retention or on request", () -> revert(entry.id()));
    }

    @Test
    void aPurgeBarsWhatCameBeforeItEvenIfItFoundNothing() {
        LineageEntry before = merge(first);
        commit(new Change.AnnotatePurge(TYPE, false));
        LineageEntry after = merge(second);

        assertFails(ErrorCode.COMMIT_REFUSED, "A purge", () -> revert(before.id()));
        assertThat(revert(after.id())).isNotEmpty();
    }

    @Test
    void aPurgeItselfIsFinal() {
        commit(
                new Change.Replace(TYPE, "purge", List.of(first.name()), List.of(), null),
                new Change.AnnotatePurge(TYPE, true));

        assertFails(
                ErrorCode.COMMIT_REFUSED,
                "A purge",
                () -> revert(orders.log.state().commitId()));
    }

    @Test
    void aSubtaskOnTheOutputsLosesToTheRevert() {
        LineageEntry entry = merge(first, second);
        CommitRewrite rewrite = orders.rewrite(orders.start(orders.plan(output(entry)), "b"), "b", 20, Map.of());

        revert(entry.id());

        assertFails(ErrorCode.COMMIT_REFUSED, "after the task was planned", () -> commit(rewrite));
    }

    @Test
    void aSubtaskOnARefreshedSegmentDoesNotTakeTheOlderOneOfItsName() {
        upload(first.name(), 11);
        CommitRewrite rewrite = orders.rewrite(orders.start(orders.plan(live(first.name())), "b"), "b", 10, Map.of());

        revert("refresh-11");

        assertThat(live(first.name())).isEqualTo(first);
        assertFails(ErrorCode.COMMIT_REFUSED, "after the task was planned", () -> commit(rewrite));
    }

    @Test
    void anOpenEntryOnTheOutputsOrANewOwnerOfANameComesFirst() {
        LineageEntry entry = merge(first, second);
        start("e", List.of(output(entry)));
        assertFails(ErrorCode.IN_USE, "entry e is in progress", () -> revert(entry.id()));

        commit(new RevertReplacement(REF, "e", true));
        start("f", List.of(), first.name());
        upload(first.name(), 1);
        end("f");

        assertFails(ErrorCode.ALREADY_EXISTS, "has taken the name " + first.name(), () -> revert(entry.id()));
    }

    @Test
    void aRescaleBarsItWhilePendingAndForGoodAfterTheSwitch() {
        start("e", List.of(first, second));
        end("e");
        announceRescale(2);
        assertFails(ErrorCode.IN_USE, "call it off", () -> revert("e"));

        TableRef rescaled = switchEpoch();

        assertFails(
                ErrorCode.COMMIT_REFUSED, "rescaled since", () -> commit(new RevertReplacement(rescaled, "e", false)));
    }

    @Test
    void aSegmentComesBackWithoutItsMarkForARescaleThatWasCalledOff() {
        StoredSegment staged = orders.stage(10);
        Segment marked = orders.append(new StoredSegment(
                staged.id(), staged.file(), 0, 10, 1, 7, null, Orders.rescale(2).mark(1)));

        revert(merge(marked).id());

        assertThat(live(marked.name()).metadata()).isEmpty();
    }

    @Test
    void aMoveToTheOfflineTableIsUndoneInBothTables() {
        String id = moveFirst();

        revert(id);

        assertThat(orders.table().segmentsInOrder()).containsExactly(first, second);
        assertThat(orders.log.state().table(TableType.OFFLINE).segments()).isEmpty();
    }

    @Test
    void whatHappensInTheOfflineTableBarsTheUndoingOfAMove() {
        String id = moveFirst();

        commit(new Change.Replace(TableType.OFFLINE, "merge", List.of("sent"), List.of(), null));
        assertFails(ErrorCode.COMMIT_REFUSED, "of orders_OFFLINE first", () -> revert(id));
        commit(new Change.AnnotatePurge(TableType.OFFLINE, false));
        assertFails(ErrorCode.COMMIT_REFUSED, "ran on orders_OFFLINE", () -> revert(id));
        commit(new Change.DeleteTable(TableType.OFFLINE, null));
        assertFails(ErrorCode.COMMIT_REFUSED, "has been deleted", () -> revert(id));
    }

    private String moveFirst() {
        commit(new Change.ConfigureTable("t2", 0, Orders.config(Orders.KEYLESS.replace("REALTIME", "OFFLINE"))));
        commit((state, now) -> List.of(new Change.Transfer(
                "move",
                List.of(first.name()),
                List.of(orders.stage(4).named("kept", 2, state.table(TYPE), state, now)),
                List.of(orders.stage(6).named("sent", 3, state.table(TableType.OFFLINE), state, now)))));
        return orders.log.state().commitId();
    }
}
