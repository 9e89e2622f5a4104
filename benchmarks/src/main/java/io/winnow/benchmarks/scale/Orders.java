package io.winnow.benchmarks.scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.table.config.ConfigJson;
import io.winnow.table.error.ErrorCode;
import java.time.Instant;
import java.util.SplittableRandom;

/**
 * An upsert table as a stream leaves it: each flush adds one small segment to every partition. After the first flush, a
 * tenth of a segment's rows overwrite an earlier order, chosen at random.
 *
 * @param rows in each segment; a multiple of ten
 */
record Orders(int segments, int rows) {
    static final String NAME = "orders";
    static final String TASK = "UpsertCompactMergeTask";
    static final int PARTITIONS = 16;

    private static final long START = Instant.parse("2024-01-01T00:00:00Z").toEpochMilli();

    static JsonNode schema() {
        return json("""
                {"schemaName": "orders", "primaryKeyColumns": ["id"],
                 "dimensionFieldSpecs": [{"name": "id", "dataType": "LONG"}, {"name": "status", "dataType": "STRING"}],
                 "metricFieldSpecs": [{"name": "cents", "dataType": "LONG"}],
                 "dateTimeFieldSpecs":
                   [{"name": "at", "dataType": "TIMESTAMP", "format": "TIMESTAMP", "granularity": "1:MILLISECONDS"}]}
                """);
    }

    /** @param tasks the members of its taskTypeConfigsMap */
    static JsonNode config(String tasks) {
        return json("""
                {"tableName": "orders", "tableType": "REALTIME", "upsertConfig": {"mode": "FULL"},
                 "tableIndexConfig": {"segmentPartitionConfig":
                   {"columnPartitionMap": {"id": {"functionName": "Modulo", "numPartitions": %d}}}},
                 "task": {"taskTypeConfigsMap": {%s}}}
                """.formatted(PARTITIONS, tasks));
    }

    int flushes() {
        return (segments + PARTITIONS - 1) / PARTITIONS;
    }

    long validRows() {
        return (long) segments * newKeys() + (long) Math.min(segments, PARTITIONS) * (rows - newKeys());
    }

    /** One flush as JSON Lines. The last may reach fewer partitions. */
    byte[] flush(int flush) {
        SplittableRandom random = new SplittableRandom(flush);
        StringBuilder lines = new StringBuilder();
        long earlierKeys = flush == 0 ? 0 : rows + (long) (flush - 1) * newKeys();
        for (int partition = 0; partition < Math.min(PARTITIONS, segments - flush * PARTITIONS); partition++) {
            for (int row = 0; row < rows; row++) {
                boolean isNew = flush == 0 || row < newKeys();
                long key = isNew ? earlierKeys + row : random.nextLong(earlierKeys);
                lines.append(line(
                        key * PARTITIONS + partition,
                        isNew ? "placed" : "shipped",
                        random.nextInt(100_000),
                        (long) flush * rows + row));
            }
        }
        return lines.toString().getBytes(UTF_8);
    }

    /** One row, newer than every flush, for a key that the first flush brought. Neighbours go to different partitions. */
    byte[] update(int number) {
        int id = number % (Math.min(segments, PARTITIONS));
        return line(id, "returned", 0, (long) flushes() * rows + number).getBytes(UTF_8);
    }

    private int newKeys() {
        return rows - rows / 10;
    }

    private static String line(long id, String status, int cents, long second) {
        return "{\"id\":" + id + ",\"status\":\"" + status + "\",\"cents\":" + cents + ",\"at\":"
                + (START + second * 1000) + "}\n";
    }

    private static JsonNode json(String text) {
        return ConfigJson.read(text.getBytes(UTF_8), ErrorCode.INVALID_REQUEST);
    }
}
