package io.winnow.table.commit;

import io.winnow.spi.data.TimeRange;
import io.winnow.table.state.Folds;
import io.winnow.table.state.LiveSegment;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TableState;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The three ways in which segments leave a table. */
public final class DropSegments {
    private DropSegments() {}

    /** Phase two. Rule 5: only segments that a durable snapshot shows to have no valid row. */
    public static Decision emptied(TableRef table, List<String> names) {
        return (state, now) -> {
            TableState current = Checks.sameTable(state, table);
            List<String> present = names.stream()
                    .distinct()
                    .filter(current.segments()::containsKey)
                    .toList();
            for (String name : present) {
                if (!current.segment(name).empty()) {
                    throw Checks.refused("No durable snapshot shows segment " + name + " to be without valid rows");
                }
            }
            // A stream's small segments go soon, whether a fold emptied them or later rows did.
            Map<Boolean, List<String>> open = present.stream()
                    .collect(Collectors.partitioningBy(
                            name -> Folds.isOpen(current.segment(name).segment())));
            String reason = "no valid row";
            return Stream.of(
                            drop(table, open.getOrDefault(false, List.of()), reason, null),
                            drop(table, open.getOrDefault(true, List.of()), reason, Folds.keepMs(current.config())))
                    .flatMap(List::stream)
                    .toList();
        };
    }

    /** Takes the rows too. With no names, drops every segment. */
    public static Decision onRequest(TableRef table, List<String> names, @Nullable Long keepMs) {
        return (state, now) -> {
            TableState current = Checks.sameTable(state, table);
            List<String> chosen = names.isEmpty()
                    ? List.copyOf(current.segments().keySet())
                    : names.stream()
                            .distinct()
                            .map(name -> current.segment(name).segment().name())
                            .toList();
            return drop(table, chosen, "deleted on request", keepMs);
        };
    }

    /** Segments whose newest row is older than the table's retention, unless a client is about to replace them. */
    public static Decision pastRetention(TableRef table) {
        return (state, now) -> {
            TableState current = Checks.sameTable(state, table);
            Long retentionMs = current.config().retentionMs();
            if (retentionMs == null) {
                return List.of();
            }
            Map<String, String> claims = current.lineage().claims();
            List<Segment> expired = current.segments().values().stream()
                    .map(LiveSegment::segment)
                    .filter(segment -> !claims.containsKey(segment.name()))
                    .filter(segment -> endsBefore(segment, now.minusMillis(retentionMs)))
                    .sorted(Segment.COMMIT_ORDER)
                    .toList();
            return drop(table, Segment.names(expired), "past retention", null);
        };
    }

    /** An end in 1970 is most likely seconds read as milliseconds, and a wrong unit must not delete a table. */
    private static boolean endsBefore(Segment segment, Instant limit) {
        TimeRange range = segment.timeRange();
        return range != null
                && range.end().isBefore(limit)
                && range.end().atZone(ZoneOffset.UTC).getYear() > 1970;
    }

    private static List<Change> drop(TableRef table, List<String> names, String reason, @Nullable Long keepMs) {
        return names.isEmpty()
                ? List.of()
                : List.of(new Change.Drop(table.name().type(), names, reason, keepMs));
    }
}
