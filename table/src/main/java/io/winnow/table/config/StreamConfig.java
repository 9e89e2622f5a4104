package io.winnow.table.config;

import io.winnow.table.secret.Secrets;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The topic that a table consumes.
 *
 * @param commitIntervalMs how long a batch stays open after its first message
 */
public record StreamConfig(
        String topic,
        Connection connection,
        StartingPoint startFrom,
        boolean readCommitted,
        long commitIntervalMs,
        DecoderConfig decoder,
        FlushThresholds flush) {

    /** @param properties for the Kafka client, under its own names, by which answers mask them */
    public record Connection(String brokers, Map<String, String> properties) {
        public Connection {
            properties = Collections.unmodifiableMap(new TreeMap<>(properties));
        }

        @Override
        public String toString() {
            return brokers + " " + Secrets.mask(properties);
        }
    }

    /** @param millis the length of a period, or the epoch time of a timestamp; otherwise 0 */
    public record StartingPoint(Kind kind, long millis) {
        public static final StartingPoint SMALLEST = new StartingPoint(Kind.SMALLEST, 0);
        public static final StartingPoint LARGEST = new StartingPoint(Kind.LARGEST, 0);
        public static final StartingPoint AVAILABLE = new StartingPoint(Kind.AVAILABLE, 0);

        public enum Kind {
            SMALLEST,
            LARGEST,
            PERIOD,
            TIMESTAMP,
            /** The stored offsets, or the nearest that the broker still has. Only a resume asks for this. */
            AVAILABLE
        }

        public static StartingPoint at(Instant time) {
            return new StartingPoint(Kind.TIMESTAMP, Math.max(0, time.toEpochMilli()));
        }

        /** A period becomes the time at which it starts. */
        public StartingPoint asOf(Instant now) {
            return kind == Kind.PERIOD ? at(now.minusMillis(millis)) : this;
        }
    }
}
