package io.winnow.controller.stream;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.winnow.stream.KafkaTopic;
import io.winnow.stream.Problem;
import io.winnow.stream.Starts;
import io.winnow.stream.Topic;
import io.winnow.stream.TopicException;
import io.winnow.table.commit.StreamSteps;
import io.winnow.table.config.StreamConfig;
import io.winnow.table.config.StreamConfig.StartingPoint;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a broker said when it was asked where a stream starts.
 *
 * @param point as it is stored if the offsets could not be found
 * @param passedOver how many offsets that the broker still has lie before the start
 */
public record Opening(
        String topic,
        StartingPoint point,
        StreamSteps.@Nullable Found found,
        long passedOver,
        @Nullable Problem problem) {

    /** A part of the answer to a table write or a resume. */
    public record Start(
            String topic,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Map<Integer, Long> startOffsets,

            String message) {

        static Start unchanged(String topic, Map<Integer, Long> offsets) {
            return new Start(topic, offsets, "Reading goes on from the stored offsets.");
        }
    }

    static Opening ask(StreamConfig config, StartingPoint point, StreamSteps.@Nullable Found stored, Instant now) {
        try (Topic topic = new KafkaTopic(config)) {
            StreamSteps.Found found = Starts.find(topic, point, stored);
            long passedOver = 0;
            if (point.kind() == StartingPoint.Kind.LARGEST || point.kind() == StartingPoint.Kind.TIMESTAMP) {
                passedOver = sum(found.offsets())
                        - sum(Starts.all(topic, found.offsets().keySet(), StartingPoint.SMALLEST));
            }
            return new Opening(config.topic(), point, found, passedOver, null);
        } catch (TopicException e) {
            return new Opening(config.topic(), Starts.deferred(point, e.problem(), now), null, 0, e.problem());
        }
    }

    private static long sum(Map<Integer, Long> offsets) {
        return offsets.values().stream().mapToLong(Long::longValue).sum();
    }

    Start start() {
        String where = switch (point.kind()) {
            case SMALLEST -> "at the oldest message";
            case LARGEST -> "at the end of the topic";
            case TIMESTAMP, PERIOD ->
                "at the first message stamped " + Instant.ofEpochMilli(point.millis()) + " or later";
            case AVAILABLE -> "at the stored offsets, or the nearest that the broker has";
        };
        if (found == null) {
            return new Start(
                    topic,
                    null,
                    "The broker could not be asked for offsets. %s The servers keep trying, and will start %s."
                            .formatted(requireNonNull(problem).message(), where));
        }
        String earlier = passedOver <= 0
                ? ""
                : " Up to %d earlier messages are not read; resumeConsumption?consumeFrom=smallest reads them."
                        .formatted(passedOver);
        return new Start(topic, found.offsets(), "Reading starts " + where + "." + earlier);
    }
}
