package io.winnow.table.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.winnow.spi.data.TableType;
import io.winnow.spi.settings.Units;
import io.winnow.table.config.StreamConfig.StartingPoint;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads Pinot's map of stream settings, from either of its two places. */
final class StreamParser {
    private static final String OLD_PLACE = "streamConfigs";
    private static final String NEW_PLACE = "streamConfigMaps";
    private static final String TOPIC = "stream.kafka.topic.name";
    private static final String BROKERS = "stream.kafka.broker.list";
    private static final String FACTORY = "stream.kafka.consumer.factory.class.name";
    private static final String OFFSET_RESET = "stream.kafka.consumer.prop.auto.offset.reset";

    /** Leaves a second for the commit itself, so that a row is visible within five. */
    private static final Duration DEFAULT_COMMIT_INTERVAL = Duration.ofSeconds(4);

    private static final Duration MAX_COMMIT_INTERVAL = Duration.ofHours(1);
    private static final Pattern TOPIC_NAME = Pattern.compile("(?!\\.{1,2}$)[A-Za-z0-9._-]{1,249}");
    private static final Pattern BROKER = Pattern.compile("(?:[A-Za-z_]+://)?((?:[\\w.-]+|\\[[\\w:.%]+]):(\\d{1,5}))");

    private StreamParser() {}

    static @Nullable StreamConfig parse(
            Section streams, Section indexes, TableType type, Schema schema, @Nullable UpsertRules upsert) {
        streams.keys().stream()
                .filter(key -> !key.equals(NEW_PLACE))
                .forEach(key -> streams.ignoreUnless(key, "rows are committed with their offsets, in order", "true"));
        if (type == TableType.OFFLINE) {
            String reason = "only a REALTIME table consumes a stream";
            streams.ignore(reason, NEW_PLACE);
            indexes.ignore(reason, OLD_PLACE);
            return null;
        }
        Section stream = find(streams, indexes);
        if (stream == null) {
            return null;
        }
        checkKafka(stream);
        return new StreamConfig(
                topic(stream),
                new StreamConfig.Connection(brokers(stream), KafkaClientKeys.parse(stream)),
                requireNonNullElse(stream.parsed(OFFSET_RESET, StreamParser::startingPoint), StartingPoint.LARGEST),
                readCommitted(stream),
                requireNonNullElse(
                                stream.parsed("stream.commit.interval", StreamParser::commitInterval),
                                DEFAULT_COMMIT_INTERVAL)
                        .toMillis(),
                DecoderConfig.parse(stream, schema, upsert),
                FlushThresholds.parse(stream));
    }

    private static @Nullable Section find(Section streams, Section indexes) {
        List<Section> maps = streams.sections(NEW_PLACE);
        if (maps.size() > 1) {
            throw streams.unsupported(NEW_PLACE, "a table consumes one topic; give each topic its own table");
        }
        if (!indexes.isSet(OLD_PLACE)) {
            return maps.isEmpty() ? null : maps.get(0);
        }
        if (!maps.isEmpty()) {
            throw indexes.invalid(OLD_PLACE, "the table also has " + NEW_PLACE + "; keep one of the two");
        }
        return indexes.section(OLD_PLACE);
    }

    private static void checkKafka(Section stream) {
        if (!stream.requiredText("streamType", "kafka").equalsIgnoreCase("kafka")) {
            throw stream.unsupported("streamType", "write kafka, or send rows to POST /tables/{name}/rows");
        }
        String factory = stream.text(FACTORY);
        if (factory != null && !factory.endsWith(".KafkaConsumerFactory")) {
            throw stream.unsupported(FACTORY, "remove it; Winnow reads with Kafka's own client");
        }
        stream.refuse("remove it; a row is made of its message's value alone", "stream.kafka.metadata.populate");
        stream.ignoreUnless("stream.kafka.consumer.type", "offsets are kept by partition", "lowlevel", "simple");
        stream.ignoreUnless("stream.kafka.fetch.timeout.millis", "a fetch never holds up a commit", "5000");
        stream.ignore(
                "offsets are kept with the table's rows, not in ZooKeeper or a consumer group",
                "stream.kafka.zk.broker.url",
                "stream.kafka.hlc.zk.connect.string",
                "stream.kafka.hlc.group.id",
                "stream.kafka.consumer.prop.group.id",
                "group.id",
                "enable.auto.commit");
        stream.ignore(OFFSET_RESET + " says where to start", "auto.offset.reset");
        stream.ignore("a topic is read as fast as its rows can be stored", "topic.consumption.rate.limit");
    }

    private static String topic(Section stream) {
        String topic = stream.requiredText(TOPIC, "the name of a topic").strip();
        if (!TOPIC_NAME.matcher(topic).matches()) {
            throw stream.invalid(TOPIC, "expected one topic's name: up to 249 letters, digits, '.', '_' and '-'");
        }
        return topic;
    }

    private static String brokers(Section stream) {
        String expected = "host:port, or several with commas between them";
        String key = !stream.has(BROKERS) && stream.has("bootstrap.servers") ? "bootstrap.servers" : BROKERS;
        List<String> brokers = new ArrayList<>();
        for (String written : stream.requiredText(key, expected).split(",", -1)) {
            Matcher broker = BROKER.matcher(written.strip());
            if (!broker.matches() || Integer.parseInt(broker.group(2)) > 65_535) {
                throw stream.invalid(key, "expected " + expected);
            }
            brokers.add(requireNonNull(broker.group(1)));
        }
        stream.ignoreUnless("bootstrap.servers", BROKERS + " comes first", stream.requiredText(key, expected));
        return String.join(",", brokers);
    }

    /** Pinot's key, or the client's own, which Pinot passes on too. Either can ask for committed messages only. */
    private static boolean readCommitted(Section stream) {
        boolean committed = false;
        for (String prefix : List.of("stream.kafka.", KafkaClientKeys.PREFIX, "")) {
            committed |= stream.choice(prefix + "isolation.level", "READ_UNCOMMITTED", "READ_COMMITTED")
                    .equals("READ_COMMITTED");
        }
        return committed;
    }

    private static StartingPoint startingPoint(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        if (word.equals("smallest") || word.equals("earliest")) {
            return StartingPoint.SMALLEST;
        }
        if (word.equals("largest") || word.equals("latest")) {
            return StartingPoint.LARGEST;
        }
        try {
            StartingPoint point = word.matches("\\d[\\ddhms]*")
                    ? new StartingPoint(
                            StartingPoint.Kind.PERIOD, Units.parsePeriod(word).toMillis())
                    : new StartingPoint(
                            StartingPoint.Kind.TIMESTAMP,
                            OffsetDateTime.parse(text.strip()).toInstant().toEpochMilli());
            return new StartingPoint(point.kind(), Math.max(0, point.millis()));
        } catch (IllegalArgumentException | DateTimeParseException | ArithmeticException e) {
            throw new IllegalArgumentException(
                    "expected smallest, largest, a period such as 2d, or a time such as 2026-01-31T00:00:00Z", e);
        }
    }

    private static Duration commitInterval(String text) {
        String expected = "expected a period such as 4s, or plain milliseconds, from 10 milliseconds to 1h";
        return Periods.parse(text, Duration.ofMillis(10), MAX_COMMIT_INTERVAL, expected);
    }
}
