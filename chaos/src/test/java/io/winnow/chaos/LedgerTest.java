package io.winnow.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LedgerTest {
    private final Ledger orders = new Ledger(Table.ORDERS);

    @BeforeEach
    void write() {
        orders.acknowledged(5, List.of(row("a", 2, 20), new Table.Row("b", 2, 0, true), row("c", 0, 9)));
        orders.acknowledged(3, List.of(row("a", 1, 10), row("b", 1, 11), row("c", 1, 12)));
    }

    @Test
    void eachReadIsHeldToTheWritesUpToItsVersion() {
        orders.read(0, 6, List.of(row("a", 0, 20), row("c", 0, 12)));
        orders.read(3, 4, List.of(row("a", 0, 10), row("b", 0, 11), row("c", 0, 12)));

        assertThat(orders.check()).isEmpty();
    }

    @Test
    void lostResurrectedDoubledAndStaleRowsAreFound() {
        orders.read(0, 5, List.of(row("a", 0, 20)));
        orders.read(0, 6, List.of(row("a", 0, 20), row("b", 0, 11), row("c", 0, 12)));
        orders.read(0, 7, List.of(row("a", 0, 20), row("a", 0, 0), row("c", 0, 12)));
        orders.read(5, 2, List.of());

        assertThat(orders.check())
                .containsExactlyInAnyOrder(
                        "orders: version 5 should have 12 for c, and has null",
                        "orders: version 6 should have null for b, and has 11",
                        "orders: version 7 has two rows of one key",
                        "orders: a read of version 2 began after version 5 was acknowledged");
    }

    @Test
    void aBatchThatCountsTwiceIsFound() {
        Ledger events = new Ledger(Table.EVENTS);
        events.acknowledged(1, List.of(row("a", 0, 3), row("a", 0, 4)));
        events.read(0, 1, List.of(row("a", 0, 7)));
        events.read(0, 2, List.of(row("a", 0, 7), row("a", 0, 7)));

        assertThat(events.check()).containsExactly("events: version 2 should have 7 for a, and has 14");
    }

    private static Table.Row row(String key, long seq, long amount) {
        return new Table.Row(key, seq, amount, false);
    }
}
