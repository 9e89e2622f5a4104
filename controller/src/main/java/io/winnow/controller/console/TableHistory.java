package io.winnow.controller.console;

import io.winnow.cluster.wire.ValidDocIds;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.rows.ValidCounts;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Each table's size and waste over the last day. It is kept in memory only, so a new leader starts with none. */
public final class TableHistory {
    public static final Duration PERIOD = Duration.ofSeconds(30);
    private static final Duration CLOSEST = Duration.ofSeconds(1);

    private final ValidCounts counts;
    private final Clock clock;
    private final Map<TableRef, List<Sample>> samples = new ConcurrentHashMap<>();

    public TableHistory(ValidCounts counts, Clock clock) {
        this.counts = counts;
        this.clock = clock;
    }

    public void sampleAll(Catalog catalog) {
        Set<TableRef> live = new HashSet<>();
        for (LogState state : catalog.states()) {
            for (TableState table : state.tables().values()) {
                live.add(TableRef.of(table));
                sample(state, table);
            }
        }
        samples.keySet().retainAll(live);
    }

    /** Oldest first, and ending with the present. Servers are asked only if the table has changed. */
    List<Sample> sample(LogState state, TableState table) {
        TableRef ref = TableRef.of(table);
        List<Sample> known = samples.getOrDefault(ref, List.of());
        Sample last = known.isEmpty() ? null : known.get(known.size() - 1);
        Instant now = clock.instant();
        Sample next = last != null && last.version() == state.version() && last.wastedBytes() != null
                ? last.takenAt(now)
                : measure(state, table, now);
        List<Sample> series = next.after(known);
        if (last == null || !now.isBefore(last.at().plus(CLOSEST))) {
            samples.put(ref, series);
        }
        return series;
    }

    private Sample measure(LogState state, TableState table, Instant now) {
        List<Segment> segments = table.segmentsInOrder();
        long bytes = segments.stream().mapToLong(Segment::bytes).sum();
        return new Sample(
                now,
                state.version(),
                segments.size(),
                bytes,
                table.isUpsert() ? waste(state, table, segments) : Long.valueOf(0));
    }

    private @Nullable Long waste(LogState state, TableState table, List<Segment> segments) {
        Map<String, ValidDocIds.Counts> known =
                counts.inMemory(state, table, segments).counts();
        if (known.size() < segments.size()) {
            return null;
        }
        return Math.round(known.values().stream()
                .mapToDouble(each ->
                        (double) each.segmentSizeInBytes() * each.totalInvalidDocs() / Math.max(1, each.totalDocs()))
                .sum());
    }
}
