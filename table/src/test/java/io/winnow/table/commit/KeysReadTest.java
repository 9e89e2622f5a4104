package io.winnow.table.commit;

import static io.winnow.table.testing.Orders.REF;
import static io.winnow.table.testing.Orders.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.state.Segment;
import io.winnow.table.testing.Orders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysReadTest {
    private Orders orders;
    private Segment held;
    private KeysRead read;

    @BeforeEach
    void read(@TempDir Path folder) throws IOException {
        orders = new Orders(folder, Orders.UPSERT);
        held = orders.append();
        read = new KeysRead(REF, Set.of(0), orders.log.state().version());
    }

    @Test
    void bothPhasesOfAMergeLeaveItStandingEvenOnceTheyHaveLeftTheJournal() {
        move(0);
        orders.snapshot(held);
        orders.log.commit(DropSegments.emptied(REF, List.of(held.name())));
        trimJournal();

        assertThat(orders.log.commit(read.guard(append(null))).changes()).hasSize(1);
    }

    @Test
    void anAppendRefusesItUnderANewLeaderAndOnceItHasLeftTheJournal() throws IOException {
        orders.append();
        trimJournal();
        orders.log.writeManifest();

        assertFails(
                ErrorCode.COMMIT_REFUSED, "overwritten", () -> orders.reopen().commit(read.guard(append(null))));
        assertThat(new KeysRead(REF, Set.of(1), read.version()).holdsIn(orders.log.state()))
                .as("another partition")
                .isTrue();
    }

    @Test
    void aMoveThatRemovesRowsRefusesIt() {
        move(1);

        assertRefused();
    }

    @Test
    void aDropOfValidRowsRefusesIt() {
        orders.log.commit(DropSegments.onRequest(REF, List.of(held.name()), null));

        assertRefused();
    }

    @Test
    void newRulesRefuseIt() {
        String partial = Orders.UPSERT.replace("FULL", "PARTIAL");
        orders.log.commit((state, now) -> List.of(new Change.ConfigureTable("t1", 0, Orders.config(partial))));

        assertRefused();
    }

    @Test
    void aRepeatIsAnsweredThoughItsFirstTryChangedTheKeys() {
        Decision guarded = read.guard(append(new AppendRows.Idempotency("key", "body")));
        orders.log.commit(guarded);

        assertThat(orders.log.commit(guarded).changes()).isEmpty();
    }

    private void assertRefused() {
        assertFails(ErrorCode.COMMIT_REFUSED, "overwritten", () -> orders.log.commit(read.guard(append(null))));
    }

    private AppendRows append(AppendRows.Idempotency idempotency) {
        return new AppendRows(REF, List.of(orders.stage(1)), List.of(), idempotency);
    }

    private void move(long removed) {
        CommitRewrite copy = orders.rewrite(orders.start(orders.plan(held), "token"), "token", 10 - removed, Map.of());
        RowTally tally = new RowTally(Map.of(), 0, 0, removed, false);
        orders.log.commit(new CommitRewrite(copy.subtask(), "token", "out", copy.rewritten(), tally, Orders.RETRY));
    }

    private void trimJournal() {
        orders.snapshot();
        orders.snapshot();
        assertThat(orders.table().partition(0).journal()).isEmpty();
    }
}
