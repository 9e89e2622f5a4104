package io.winnow.table.sweep;

import static io.winnow.table.testing.Orders.REF;
import static io.winnow.table.testing.Orders.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.table.commit.AppendRows;
import io.winnow.table.commit.StreamSteps;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.state.Rejections;
import io.winnow.table.state.StreamState;
import io.winnow.table.testing.Orders;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectionsTest {
    private static final Instant NOW = Instant.parse("2026-03-01T10:00:00Z");

    @Test
    void theOldestGoPastEachLimit() {
        assertThat(of(1_000, 1).excess(NOW)).isZero();
        assertThat(of(1_002, 1).excess(NOW)).isEqualTo(2);
        assertThat(of(5, 100L << 20).excess(NOW)).isEqualTo(3);
        assertThat(of(2, 300L << 20).excess(NOW)).as("the newest stays").isEqualTo(1);
        assertThat(of(2, 1).excess(NOW.plus(Duration.ofDays(7)))).isZero();
        assertThat(of(2, 1).excess(NOW.plus(Duration.ofDays(7)).plusSeconds(1))).isEqualTo(2);
    }

    @Test
    void aFileIsSweptOnlyIfItsBatchFailedOrItHasExpired(@TempDir Path folder) throws IOException {
        Orders orders = new Orders(folder, Orders.KEYLESS);
        Rejections.File kept = write(orders, "kept");
        Rejections.File failed = write(orders, "failed");
        orders.log.commit(StreamSteps.rejecting(advance(null, "1"), kept));
        assertFails(
                ErrorCode.COMMIT_REFUSED,
                "is at 1",
                () -> orders.log.commit(StreamSteps.rejecting(advance(null, "1"), failed)));

        assertThat(afterSweep(orders)).containsExactly(kept.key());
        assertFails(
                ErrorCode.COMMIT_REFUSED,
                "before the sweep",
                () -> orders.log.commit(StreamSteps.rejecting(advance("1", "2"), failed)));

        orders.clock.advance(Duration.ofDays(8));
        assertThat(afterSweep(orders)).isEmpty();
        assertThat(orders.table().upkeep().rejections()).isEqualTo(new Rejections(3, List.of()));
    }

    private static AppendRows advance(String from, String to) {
        return new AppendRows(REF, List.of(), List.of(new AppendRows.Cursor(StreamState.source(0), from, to)), null);
    }

    private static Rejections.File write(Orders orders, String id) throws IOException {
        String key = orders.log.state().layout().rejected(orders.log.state().version(), id);
        orders.store.put(key, new byte[1]);
        return new Rejections.File(key, 3, 1, orders.clock.instant());
    }

    private static List<String> afterSweep(Orders orders) throws IOException {
        orders.log.commit(new StreamSteps(REF).expireRejections());
        Sweeper sweeper = new Sweeper(orders.store, orders.pointers, new SweepPlanner(Duration.ofDays(7)));
        sweeper.sweep(orders.log);
        sweeper.sweep(orders.log);
        return orders.store.list("orders-1/rejected");
    }

    private static Rejections of(int files, long bytes) {
        return new Rejections(files, Collections.nCopies(files, new Rejections.File("file", 1, bytes, NOW)));
    }
}
