package io.winnow.cluster.wire;

import io.winnow.table.state.TableRef;

/** One partition of one epoch of one table. */
public record PartitionId(TableRef table, int partition) {
    @Override
    public String toString() {
        return "partition " + partition + " of " + table.name();
    }
}
