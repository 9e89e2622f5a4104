package io.winnow.table.commit;

import io.winnow.table.state.LogState;
import java.util.HashMap;
import java.util.Map;

/** Numbers the segments of one commit within their partitions. */
final class Sequences {
    private final LogState state;
    private final Map<Integer, Long> taken = new HashMap<>();

    Sequences(LogState state) {
        this.state = state;
    }

    long next(int partition) {
        return state.nextSequence(partition) + taken.merge(partition, 1L, Long::sum) - 1;
    }
}
