package io.winnow.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.table.config.StreamConfig.StartingPoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A topic in memory. A message's timestamp is its offset, and a fetch takes two offsets of each partition. */
final class FakeTopic {
    /** Takes an offset and is never delivered, like a transaction's marker or a message that was compacted away. */
    static final String GAP = "gap";

    final List<List<String>> logs = new ArrayList<>();
    final Map<Integer, Long> firstOffsets = new HashMap<>();
    String id = "first";
    Problem failure;

    FakeTopic(int partitions) {
        IntStream.range(0, partitions).forEach(partition -> logs.add(new ArrayList<>()));
    }

    void send(int partition, String... values) {
        logs.get(partition).addAll(Arrays.asList(values));
    }

    Topic client() {
        return new Client();
    }

    private long first(int partition) {
        return firstOffsets.getOrDefault(partition, 0L);
    }

    private final class Client implements Topic {
        private final Map<Integer, Long> positions = new TreeMap<>();

        @Override
        public Description describe() {
            if (failure != null) {
                throw new TopicException(failure, null);
            }
            return new Description(id, logs.size());
        }

        @Override
        public Map<Integer, Long> offsets(Collection<Integer> partitions, StartingPoint point) {
            Map<Integer, Long> offsets = new TreeMap<>();
            for (int partition : partitions) {
                long end = logs.get(partition).size();
                offsets.put(
                        partition,
                        switch (point.kind()) {
                            case SMALLEST -> first(partition);
                            case LARGEST -> end;
                            default -> point.millis() < end ? Math.max(point.millis(), first(partition)) : -1;
                        });
            }
            return offsets;
        }

        @Override
        public void seek(Map<Integer, Long> offsets) {
            positions.clear();
            positions.putAll(offsets);
        }

        @Override
        public Fetched poll(Duration wait) {
            Fetched fetched = new Fetched(new ArrayList<>(), new TreeMap<>(), new TreeMap<>());
            positions.forEach((partition, from) -> {
                List<String> log = logs.get(partition);
                if (from < first(partition) || from > log.size()) {
                    fetched.outOfRange().put(partition, from);
                    return;
                }
                for (long offset = from; offset < Math.min(from + 2, log.size()); offset++) {
                    String value = log.get((int) offset);
                    if (!GAP.equals(value)) {
                        byte[] bytes = value == null ? null : value.getBytes(UTF_8);
                        fetched.messages().add(new Message(partition, offset, offset, null, bytes));
                    }
                    fetched.next().put(partition, offset + 1);
                }
            });
            positions.putAll(fetched.next());
            positions.keySet().removeAll(fetched.outOfRange().keySet());
            return fetched;
        }

        @Override
        public void close() {}
    }
}
