package io.winnow.stream;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.winnow.table.config.StreamConfig;
import io.winnow.table.config.StreamConfig.StartingPoint;
import io.winnow.table.secret.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** Kafka's own clients, each made when first needed. They join no group, and store no offset on the broker. */
public final class KafkaTopic implements Topic {
    private static final int TIMEOUT_MS = 5_000;
    private static final int FETCH_BYTES = 8 << 20;
    private static final int POLL_MESSAGES = 2_000;

    /** JMX wants each client of a process to have its own id. */
    private static final AtomicLong CLIENTS = new AtomicLong();

    private final StreamConfig config;
    private @Nullable Admin admin;
    private @Nullable KafkaConsumer<byte[], byte[]> consumer;

    public KafkaTopic(StreamConfig config) {
        this.config = config;
    }

    @Override
    public Description describe() {
        TopicDescription found = requireNonNull(call(() -> admin().describeTopics(List.of(config.topic()))
                        .allTopicNames()
                        .get())
                .get(config.topic()));
        return new Description(found.topicId().toString(), found.partitions().size());
    }

    @Override
    public Map<Integer, Long> offsets(Collection<Integer> partitions, StartingPoint point) {
        OffsetSpec spec = switch (point.kind()) {
            case SMALLEST -> OffsetSpec.earliest();
            case LARGEST -> OffsetSpec.latest();
            case TIMESTAMP -> OffsetSpec.forTimestamp(point.millis());
            case PERIOD, AVAILABLE -> throw new IllegalArgumentException("A broker cannot find " + point);
        };
        ListOffsetsOptions options = new ListOffsetsOptions(
                config.readCommitted() ? IsolationLevel.READ_COMMITTED : IsolationLevel.READ_UNCOMMITTED);
        return call(() -> {
            ListOffsetsResult result = admin().listOffsets(
                            partitions.stream().collect(Collectors.toMap(this::partition, any -> spec)), options);
            Map<Integer, Long> offsets = new TreeMap<>();
            for (int number : partitions) {
                try {
                    offsets.put(
                            number,
                            result.partitionResult(partition(number)).get().offset());
                } catch (ExecutionException e) {
                    if (!(e.getCause() instanceof RetriableException)) {
                        throw e;
                    }
                }
            }
            return offsets;
        });
    }

    @Override
    public void seek(Map<Integer, Long> offsets) {
        call(() -> {
            // This forgets what was fetched, and which partitions were out of range.
            consumer().unsubscribe();
            consumer().assign(offsets.keySet().stream().map(this::partition).toList());
            offsets.forEach((number, offset) -> consumer().seek(partition(number), offset));
            return true;
        });
    }

    @Override
    public Fetched poll(Duration wait) {
        return call(() -> {
            Map<Integer, Long> offsets = new HashMap<>();
            try {
                ConsumerRecords<byte[], byte[]> records = consumer().poll(wait);
                List<Message> messages = new ArrayList<>(records.count());
                for (ConsumerRecord<byte[], byte[]> one : records) {
                    messages.add(new Message(one.partition(), one.offset(), one.timestamp(), one.key(), one.value()));
                }
                records.nextOffsets().forEach((partition, next) -> offsets.put(partition.partition(), next.offset()));
                return new Fetched(messages, offsets, Map.of());
            } catch (OffsetOutOfRangeException e) {
                consumer().pause(e.partitions());
                e.offsetOutOfRangePartitions()
                        .forEach((partition, offset) -> offsets.put(partition.partition(), offset));
                return new Fetched(List.of(), Map.of(), offsets);
            }
        });
    }

    private TopicPartition partition(int number) {
        return new TopicPartition(config.topic(), number);
    }

    private Admin admin() {
        if (admin == null) {
            Map<String, Object> settings = settings();
            settings.put("request.timeout.ms", TIMEOUT_MS);
            settings.put("default.api.timeout.ms", TIMEOUT_MS);
            admin = Admin.create(settings);
        }
        return admin;
    }

    private KafkaConsumer<byte[], byte[]> consumer() {
        if (consumer == null) {
            Map<String, Object> settings = settings();
            settings.put("auto.offset.reset", "none");
            settings.put("enable.auto.commit", false);
            settings.put("allow.auto.create.topics", false);
            settings.put("isolation.level", config.readCommitted() ? "read_committed" : "read_uncommitted");
            settings.put("fetch.max.bytes", FETCH_BYTES);
            settings.put("max.poll.records", POLL_MESSAGES);
            consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        }
        return consumer;
    }

    private Map<String, Object> settings() {
        Map<String, Object> settings = new HashMap<>(config.connection().properties());
        settings.put("bootstrap.servers", config.connection().brokers());
        settings.put("client.id", "winnow-" + config.topic() + "-" + CLIENTS.incrementAndGet());
        settings.put("enable.metrics.push", false);
        return settings;
    }

    private interface Call<T> {
        T run() throws ExecutionException, InterruptedException;
    }

    private <T> T call(Call<T> call) {
        try {
            return call.run();
        } catch (ExecutionException e) {
            throw new TopicException(explain(requireNonNullElse(e.getCause(), e)), e);
        } catch (KafkaException e) {
            throw new TopicException(explain(e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TopicException(explain(e), e);
        }
    }

    private Problem explain(Throwable failure) {
        String brokers = config.connection().brokers();
        if (failure instanceof UnknownTopicOrPartitionException) {
            return new Problem(
                    Problem.Code.TOPIC_MISSING,
                    "There is no topic %s at %s. Create it, or correct stream.kafka.topic.name."
                            .formatted(config.topic(), brokers));
        }
        if (failure instanceof AuthenticationException || failure instanceof AuthorizationException) {
            return new Problem(
                    Problem.Code.ACCESS_DENIED,
                    "%s refused access (%s). Check the sasl.* and ssl.* keys, and that the user may describe and read %s."
                            .formatted(brokers, reason(failure), config.topic()));
        }
        if (failure instanceof RetriableException) {
            return new Problem(
                    Problem.Code.BROKER_UNREACHABLE,
                    "No broker at %s answered in %d s. Check that one runs, and check stream.kafka.broker.list, security.protocol and the brokers' advertised.listeners."
                            .formatted(brokers, TIMEOUT_MS / 1_000));
        }
        return new Problem(
                Problem.Code.CLIENT_ERROR,
                "The Kafka client for %s failed (%s). Check the stream's settings."
                        .formatted(brokers, reason(failure)));
    }

    /** The client wraps what went wrong in what it was doing, and either may be the useful part. */
    private static String reason(Throwable failure) {
        return Secrets.mask(Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(4)
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining(": ")));
    }

    /** Waits for no broker. */
    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        try {
            if (admin != null) {
                admin.close(Duration.ofMillis(1));
            }
            if (consumer != null) {
                consumer.close(CloseOptions.timeout(Duration.ZERO));
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
