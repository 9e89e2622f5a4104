package io.winnow.controller.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.TableType;
import io.winnow.table.config.TableName;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class OwedRunsTest {
    private static final GeneratorRuns.Key KEY =
            new GeneratorRuns.Key(new TableName("orders", TableType.REALTIME), "Merge");

    private final OwedRuns owed = new OwedRuns();

    @Test
    void firingsCollapseAndCountAsSettledOnlyAfterTheirRun() {
        owed.add(KEY, second(10));
        owed.add(KEY, second(20));
        assertThat(owed.take(KEY, second(20))).isTrue();
        assertThat(owed.take(KEY, second(20))).isFalse();
        assertThat(owed.settledThrough(second(20))).isBefore(second(10));

        owed.settle(KEY);
        assertThat(owed.settledThrough(second(20))).isEqualTo(second(20));
    }

    @Test
    void aPostponedRunComesBackAfterItsPause() {
        owed.add(KEY, second(10));
        owed.take(KEY, second(10));
        owed.postpone(KEY, second(15));

        assertThat(owed.settledThrough(second(10))).isBefore(second(10));
        assertThat(owed.take(KEY, second(14))).isFalse();
        assertThat(owed.take(KEY, second(15))).isTrue();
    }

    private static Instant second(long number) {
        return Instant.ofEpochSecond(number);
    }
}
