package io.winnow.stream;

import static java.util.Objects.requireNonNull;

import io.winnow.table.commit.StreamSteps;
import io.winnow.table.config.StreamConfig.StartingPoint;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns a starting point into offsets. */
public final class Starts {
    private Starts() {}

    /**
     * @param point anything but a period
     * @param stored what the table has read so far, if anything
     */
    public static StreamSteps.Found find(Topic topic, StartingPoint point, StreamSteps.@Nullable Found stored) {
        Topic.Description description = topic.describe();
        List<Integer> partitions = description.numbers();
        Map<Integer, Long> offsets = switch (point.kind()) {
            case SMALLEST, LARGEST -> all(topic, partitions, point);
            case TIMESTAMP -> {
                // The end is taken first, so that a message that arrives between the two calls is not passed over.
                Map<Integer, Long> ends = all(topic, partitions, StartingPoint.LARGEST);
                Map<Integer, Long> first = all(topic, partitions, point);
                first.replaceAll((partition, offset) -> offset < 0 ? requireNonNull(ends.get(partition)) : offset);
                yield first;
            }
            case AVAILABLE -> {
                Map<Integer, Long> nearest = all(topic, partitions, StartingPoint.SMALLEST);
                Map<Integer, Long> ends = all(topic, partitions, StartingPoint.LARGEST);
                if (stored != null && stored.topicId().equals(description.id())) {
                    nearest.replaceAll((partition, start) -> Math.min(
                            Math.max(start, stored.offsets().getOrDefault(partition, start)),
                            requireNonNull(ends.get(partition))));
                }
                yield nearest;
            }
            case PERIOD -> throw new IllegalArgumentException("A period has to be fixed in time first");
        };
        return new StreamSteps.Found(description.id(), offsets);
    }

    /** What a point has to become if it cannot be found now, so that nothing that is sent meanwhile is passed over. */
    public static StartingPoint deferred(StartingPoint point, Problem problem, Instant now) {
        if (!point.equals(StartingPoint.LARGEST)) {
            return point;
        }
        return problem.code() == Problem.Code.TOPIC_MISSING ? StartingPoint.SMALLEST : StartingPoint.at(now);
    }

    public static Map<Integer, Long> all(Topic topic, Collection<Integer> partitions, StartingPoint point) {
        Map<Integer, Long> offsets = new TreeMap<>(topic.offsets(partitions, point));
        List<Integer> silent = partitions.stream()
                .filter(partition -> !offsets.containsKey(partition))
                .toList();
        if (!silent.isEmpty()) {
            throw new TopicException(Problem.leaderless(silent), null);
        }
        return offsets;
    }
}
