package io.winnow.controller.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.spi.data.TableType;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.TableRef;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WriteTurnsTest {
    private static final TableRef TABLE = new TableRef(new TableName("t", TableType.REALTIME), "one", 0);

    @Test
    void onlyASharedPartitionMakesATurnWaitAndOneThatGivesUpHoldsNothing() {
        WriteTurns turns = new WriteTurns(Duration.ZERO, 10);
        turns.take(TABLE, Set.of(0, 1));
        turns.take(new TableRef(TABLE.name(), "other", 0), Set.of(0));

        assertThatThrownBy(() -> turns.take(TABLE, Set.of(1, 2)))
                .isInstanceOfSatisfying(
                        WinnowException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.NOT_READY));
        turns.take(TABLE, Set.of(2)).close();
    }

    @Test
    void aSmallAppendDoesNotOvertakeALargeOneThatWaits() throws InterruptedException {
        WriteTurns turns = new WriteTurns(Duration.ofMinutes(1), 10);
        List<Set<Integer>> served = new CopyOnWriteArrayList<>();
        WriteTurns.Turn first = turns.take(TABLE, Set.of(0));
        Thread large = queue(turns, Set.of(0, 1), served);
        Thread small = queue(turns, Set.of(1), served);

        first.close();
        large.join();
        small.join();

        assertThat(served).containsExactly(Set.of(0, 1), Set.of(1));
    }

    @Test
    void aFullQueueRefusesAtOnceOnlyThoseThatWouldWait() throws InterruptedException {
        WriteTurns turns = new WriteTurns(Duration.ofHours(1), 1);
        List<Set<Integer>> served = new CopyOnWriteArrayList<>();

        for (int round = 1; round <= 2; round++) {
            WriteTurns.Turn first = turns.take(TABLE, Set.of(0));
            Thread waiter = queue(turns, Set.of(0), served);

            assertThatThrownBy(() -> turns.take(TABLE, Set.of(0))).hasMessageContaining("Nothing was committed");
            turns.take(TABLE, Set.of(1)).close();
            first.close();
            waiter.join();
            assertThat(served).hasSize(round);
        }
    }

    /** Returns once the thread waits or has had its turn. */
    private static Thread queue(WriteTurns turns, Set<Integer> partitions, List<Set<Integer>> served) {
        Thread thread = new Thread(() -> {
            WriteTurns.Turn turn = turns.take(TABLE, partitions);
            served.add(partitions);
            turn.close();
        });
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }
        return thread;
    }
}
