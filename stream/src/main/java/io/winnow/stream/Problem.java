package io.winnow.stream;

import io.winnow.table.config.TableName;
import java.util.Collection;

/** Why a topic, or a part of it, is not being read. The message ends with the next step. */
public record Problem(Code code, String message) {
    /** The names are public: a table's status carries them. */
    public enum Code {
        BROKER_UNREACHABLE,
        ACCESS_DENIED,
        TOPIC_MISSING,
        TOPIC_REPLACED,
        OFFSET_OUT_OF_RANGE,
        CLIENT_ERROR,
        COMMIT_FAILED,
        NO_CONSUMER
    }

    public static Problem replaced(TableName table, String topic) {
        return new Problem(
                Code.TOPIC_REPLACED,
                ("Topic %s was deleted and made again, or is on another cluster, so the stored offsets do not apply. "
                                + "POST /tables/%s/resumeConsumption with consumeFrom=smallest or largest.")
                        .formatted(topic, table.raw()));
    }

    static Problem outOfRange(TableName table, int partition, long offset) {
        return new Problem(
                Code.OFFSET_OUT_OF_RANGE,
                ("Partition %d has stopped, since the broker does not have offset %d: messages were deleted before "
                                + "they were read, or the log was cut back. To accept the gap, "
                                + "POST /tables/%s/resumeConsumption?consumeFrom=available.")
                        .formatted(partition, offset, table.raw()));
    }

    static Problem leaderless(Collection<Integer> partitions) {
        return new Problem(
                Code.BROKER_UNREACHABLE,
                "No broker answers for partitions %s. Check their leaders, and the brokers' advertised.listeners."
                        .formatted(partitions));
    }
}
