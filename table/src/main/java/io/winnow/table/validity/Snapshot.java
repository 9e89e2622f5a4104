package io.winnow.table.validity;

import io.winnow.table.config.UpsertRules;
import io.winnow.table.state.TableRef;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One partition's fold at one version: with the segments' files, enough to go on from there.
 *
 * @param highWater the largest comparison value ever appended, if that is a number or a time
 * @param segments every live segment
 */
public record Snapshot(
        TableRef table,
        int partition,
        long version,
        @Nullable UpsertRules rules,
        @Nullable BigDecimal highWater,
        List<SegmentValidity> segments) {

    public Snapshot {
        segments = List.copyOf(segments);
    }
}
