package io.winnow.table.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.TableType;
import io.winnow.table.commit.Change;
import io.winnow.table.testing.Orders;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DormantLogsTest {
    private static final Duration GRACE = Duration.ofDays(7);

    private final DormantLogs dormant = new DormantLogs();
    private Orders orders;

    @BeforeEach
    void createTable(@TempDir Path folder) throws IOException {
        orders = new Orders(folder, Orders.KEYLESS);
        orders.append();
    }

    @Test
    void aLogWithATableIsAlwaysListed() throws IOException {
        sweep(3);
        orders.stage(1, 1, null);

        assertThat(sweep(1)).isOne();
    }

    @Test
    void aLateUploadToADeletedTableWaitsForTheNextListing() throws IOException {
        deleteTable();
        orders.stage(1, 1, null);

        assertThat(sweep(DormantLogs.SKIPPED_SWEEPS)).isZero();
        assertThat(sweep(1)).isOne();
    }

    @Test
    void aGracePeriodEndsOnTime() throws IOException {
        deleteTable();
        orders.clock.advance(GRACE);

        assertThat(sweep(1)).isPositive();
        assertThat(orders.store.list("orders-1/segments")).isEmpty();
    }

    private void deleteTable() throws IOException {
        orders.log.commit((state, now) -> List.of(new Change.DeleteTable(TableType.REALTIME, null)));
        sweep(1);
    }

    private int sweep(int times) throws IOException {
        Sweeper sweeper = new Sweeper(orders.store, orders.pointers, new SweepPlanner(GRACE));
        int deleted = 0;
        for (int sweep = 0; sweep < times; sweep++) {
            deleted += dormant.sweepUnlessDormant(sweeper, orders.log);
        }
        return deleted;
    }
}
