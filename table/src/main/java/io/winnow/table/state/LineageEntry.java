package io.winnow.table.state;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One swap of segments in a table without keys.
 *
 * @param subtask the one that made it; null if it was made on request
 * @param version the commit that brought it into its state. The outputs of a completed entry carry this version.
 * @param at when it last changed
 * @param sent the outputs that went from the REALTIME table to the OFFLINE one; {@code to} has those that stayed
 * @param hidden what readers do not see, by name: the uploads so far, and once it is completed, the inputs
 */
public record LineageEntry(
        String id,
        State state,
        @Nullable String subtask,
        long version,
        Instant at,
        List<String> from,
        List<String> to,
        List<String> sent,
        Map<String, Segment> hidden) {
    public enum State {
        IN_PROGRESS,
        COMPLETED,
        REVERTED
    }

    public LineageEntry {
        from = List.copyOf(from);
        to = List.copyOf(to);
        sent = List.copyOf(sent);
        hidden = Persistent.map(hidden);
    }

    /** @param log at the commit that starts it */
    public static LineageEntry started(String id, LogState log, List<String> from, List<String> to) {
        return new LineageEntry(
                id, State.IN_PROGRESS, null, log.version(), log.committedAt(), from, to, List.of(), Map.of());
    }

    /** @param log at the commit that completes it */
    public static LineageEntry completed(
            String id,
            @Nullable String subtask,
            LogState log,
            List<Segment> from,
            List<Segment> to,
            List<Segment> sent) {
        return new LineageEntry(
                id,
                State.COMPLETED,
                subtask,
                log.version(),
                log.committedAt(),
                Segment.names(from),
                Segment.names(to),
                Segment.names(sent),
                from.stream().collect(Collectors.toMap(Segment::name, Function.identity())));
    }

    public List<String> outputs() {
        return Stream.concat(to.stream(), sent.stream()).toList();
    }

    public LineageEntry withUpload(Segment segment) {
        return new LineageEntry(
                id,
                state,
                subtask,
                version,
                segment.committedAt(),
                from,
                to,
                sent,
                Persistent.map(hidden).plus(segment.name(), segment));
    }

    LineageEntry reverted(LogState log) {
        return new LineageEntry(
                id, State.REVERTED, subtask, log.version(), log.committedAt(), from, to, sent, Map.of());
    }
}
