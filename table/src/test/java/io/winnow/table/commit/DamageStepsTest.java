package io.winnow.table.commit;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.TableType;
import io.winnow.table.state.Segment;
import io.winnow.table.testing.Orders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamageStepsTest {
    /** Two merges in one millisecond, or on a clock that was set back, give such names. */
    @Test
    void aSoundSegmentDoesNotClearTheDamageOfAnotherWithItsName(@TempDir Path folder) throws IOException {
        Orders orders = new Orders(folder, Orders.UPSERT);
        Segment dropped = orders.append();
        orders.log.commit(DropSegments.onRequest(Orders.REF, List.of(dropped.name()), null));
        Segment live = orders.log
                .commit((state, now) -> List.of(new Change.Append(
                        TableType.REALTIME,
                        List.of(orders.stage(3).named(dropped.name(), 1, state.table(TableType.REALTIME), state, now)),
                        Map.of())))
                .state()
                .table(TableType.REALTIME)
                .segment(dropped.name())
                .segment();

        orders.log.commit(new DamageSteps(Orders.REF, live).found());
        orders.log.commit(new DamageSteps(Orders.REF, dropped).healed());
        assertThat(orders.table().damaged()).containsExactly(live);

        orders.log.commit(new DamageSteps(Orders.REF, dropped).found());
        orders.log.commit(new DamageSteps(Orders.REF, dropped).abandon(0L));
        assertThat(orders.table().damaged()).containsExactly(live);
        assertThat(orders.table().segmentsInOrder()).containsExactly(live);
    }
}
