package io.winnow.table.state;

import static java.util.Objects.requireNonNull;

import io.winnow.table.config.StreamConfig.StartingPoint;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a table knows of the topic that it reads, or last read. The offsets themselves are its cursors.
 *
 * @param generation grows when anything but a batch moves the offsets, and at a pause; older batches are refused
 * @param pending where to start, until a broker has said which offsets that means
 * @param topicId the broker's, which tells the topic from a later one of its name; null until the first start
 * @param partitions how many have an offset
 * @param forced the latest requests for a commit, oldest first
 */
public record StreamState(
        String topic,
        long generation,
        @Nullable StartingPoint pending,
        @Nullable String topicId,
        int partitions,
        @Nullable Pause pause,
        List<ForcedCommit> forced) {
    private static final String SOURCE = "kafka/";
    private static final int FORCED_KEPT = 20;

    public record Pause(Instant at, @Nullable String comment) {}

    /** @param through the offset that each partition has to reach */
    public record ForcedCommit(String id, Instant at, Map<Integer, Long> through) {
        public ForcedCommit {
            through = Collections.unmodifiableMap(new TreeMap<>(through));
        }

        /** Those of its offsets that the committed ones have not reached. */
        public Map<Integer, Long> awaited(Map<Integer, Long> committed) {
            Map<Integer, Long> awaited = new TreeMap<>(through);
            awaited.entrySet().removeIf(end -> committed.getOrDefault(end.getKey(), 0L) >= end.getValue());
            return awaited;
        }
    }

    public StreamState {
        forced = List.copyOf(forced);
    }

    /** The name of a topic partition's cursor. Its value is the next offset to read. */
    public static String source(int partition) {
        return SOURCE + partition;
    }

    static boolean isSource(String cursor) {
        return cursor.startsWith(SOURCE);
    }

    public SortedMap<Integer, Long> offsets(TableState table) {
        SortedMap<Integer, Long> offsets = new TreeMap<>();
        for (int partition = 0; partition < partitions; partition++) {
            offsets.put(partition, Long.valueOf(requireNonNull(table.cursors().get(source(partition)))));
        }
        return offsets;
    }

    public StreamState withPause(@Nullable Pause next) {
        return new StreamState(topic, generation + 1, pending, topicId, partitions, next, forced);
    }

    /** Requests for a commit lose their offsets, which may mean nothing from here on. */
    public StreamState restarted(StartingPoint point) {
        List<ForcedCommit> emptied = forced.stream()
                .map(request -> new ForcedCommit(request.id(), request.at(), Map.of()))
                .toList();
        return new StreamState(topic, generation + 1, point, topicId, partitions, pause, emptied);
    }

    /** Nothing that was known of the earlier topic holds. A pause does. */
    public StreamState switchedTo(String nextTopic, StartingPoint point) {
        return new StreamState(nextTopic, generation, point, null, 0, pause, forced).restarted(point);
    }

    public StreamState started(String id, int partitionCount) {
        return new StreamState(topic, generation, null, id, partitionCount, pause, forced);
    }

    public StreamState withForced(ForcedCommit request) {
        List<ForcedCommit> next = Latest.plus(forced, request, FORCED_KEPT);
        return new StreamState(topic, generation, pending, topicId, partitions, pause, next);
    }
}
