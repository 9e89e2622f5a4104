package io.winnow.stream;

import io.winnow.table.config.StreamConfig.StartingPoint;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One topic on its brokers, for one thread. Every call ends within seconds, and may throw {@link TopicException}. */
public interface Topic extends AutoCloseable {
    record Description(String id, int partitions) {
        public List<Integer> numbers() {
            return IntStream.range(0, partitions).boxed().toList();
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Message(int partition, long offset, long timestampMs, byte @Nullable [] key, byte @Nullable [] value) {
        long size() {
            return (key == null ? 0L : key.length) + (value == null ? 0L : value.length);
        }
    }

    /**
     * @param next the next offset of each partition that moved, which markers and gaps do without any message
     * @param outOfRange partitions that are not read again until the next seek, with the offset that they lack
     */
    record Fetched(List<Message> messages, Map<Integer, Long> next, Map<Integer, Long> outOfRange) {}

    Description describe();

    /**
     * Leaves out a partition whose leader does not answer.
     *
     * @param point smallest, largest or a timestamp; -1 stands for no message that late
     */
    Map<Integer, Long> offsets(Collection<Integer> partitions, StartingPoint point);

    /** Reads these partitions, and no others, from these offsets. */
    void seek(Map<Integer, Long> offsets);

    Fetched poll(Duration wait);

    @Override
    void close();
}
