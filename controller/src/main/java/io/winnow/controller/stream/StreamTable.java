package io.winnow.controller.stream;

import static java.util.Objects.requireNonNull;

import io.winnow.controller.catalog.Tables;
import io.winnow.spi.data.TableType;
import io.winnow.table.config.StreamConfig;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.StreamClaim;
import io.winnow.table.state.StreamState;
import io.winnow.table.state.TableState;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** A table that consumes a topic, at one version. */
record StreamTable(TableState table, StreamConfig config, StreamState stream, StreamClaim claim) {
    static Optional<StreamTable> in(LogState state) {
        return Optional.ofNullable(state.tables().get(TableType.REALTIME))
                .flatMap(table -> StreamClaim.of(state, table)
                        .map(claim -> new StreamTable(
                                table,
                                requireNonNull(table.config().ingestion().stream()),
                                requireNonNull(table.upkeep().stream()),
                                claim)));
    }

    static Optional<StreamTable> among(LogState state, List<TableState> tables) {
        return in(state)
                .filter(found -> tables.stream().anyMatch(table -> table.name().equals(found.name())));
    }

    /** @param name raw or suffixed */
    static StreamTable named(LogState state, String name) {
        return among(state, Tables.all(state, name, null))
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.INVALID_REQUEST,
                        name + " consumes no topic. A REALTIME table does once it has streamConfigMaps."));
    }

    TableName name() {
        return table.name();
    }

    /** Empty while a start is pending. */
    SortedMap<Integer, Long> offsets() {
        return stream.pending() == null ? stream.offsets(table) : new TreeMap<>();
    }

    /** At least one, so that some server looks for a topic that is not known yet. */
    int helixPartitions() {
        return Math.max(1, stream.partitions());
    }

    /** Pinot's routes speak of a partition's consuming segment. Winnow has none, and this name stands in. */
    String consumingSegment(int partition) {
        return name().raw() + "__" + partition + "__consuming";
    }
}
