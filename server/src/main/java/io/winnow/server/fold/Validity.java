package io.winnow.server.fold;

import io.winnow.table.config.UpsertRules;
import io.winnow.table.state.TableRef;
import io.winnow.table.validity.SegmentValidity;
import io.winnow.table.validity.Snapshot;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fold's result after a step. It is immutable, so requests read it while the fold goes on.
 *
 * @param since the version from which it holds, until the partition's next step
 * @param segments by name
 */
public record Validity(
        long since,
        @Nullable UpsertRules rules,
        @Nullable BigDecimal highWater,
        Map<String, SegmentValidity> segments) {
    public Snapshot snapshot(TableRef table, int partition, long version) {
        return new Snapshot(table, partition, version, rules, highWater, List.copyOf(segments.values()));
    }
}
