package io.winnow.chaos;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The tables under test. What a reader sees of each comes down to one number for each key. */
enum Table {
    /** The amount of the row with the highest seq, unless that is a delete. */
    ORDERS("""
            "upsertConfig": {"comparisonColumn": "seq", "deleteRecordColumn": "deleted"},
            "task": {"taskTypeConfigsMap": {
              "UpsertCompactMergeTask": {%1$s, "bufferTimePeriod": "0s", "maxNumSegmentsPerTask": "50", "verify": "content"},
              "UpsertCompactionTask": {%1$s, "bufferTimePeriod": "0s", "invalidRecordsThresholdCount": "40"}}}"""),
    /** The sum of the amounts, by partial upserts. */
    COUNTERS("""
            "upsertConfig": {"mode": "PARTIAL", "comparisonColumn": "at", "partialUpsertStrategies": {"amount": "INCREMENT"}},
            "task": {"taskTypeConfigsMap": {
              "UpsertCompactMergeTask": {%s, "bufferTimePeriod": "0s", "maxNumSegmentsPerTask": "50"}}}"""),
    /** The sum of the amounts, in a table without keys that is rolled up. */
    EVENTS("""
            "task": {"taskTypeConfigsMap": {"MergeRollupTask": {%s, "day.mergeType": "rollup",
              "day.bucketTimePeriod": "1d", "day.eraseDimensionValues": "seq"}}}""");

    private static final String EAGER = """
            "schedule": "0/5 * * * * ?", "timeoutMs": "60000", "retryableQuarantineInSeconds": "0",
            "nonRetryableQuarantineInSeconds": "0", "maxFailuresBeforeDeadLetter": "1000"
            """;

    record Row(String key, long seq, long amount, boolean deleted) {
        String json() {
            return "{\"key\":\"%s\",\"seq\":%d,\"amount\":%d,\"deleted\":%b,\"at\":\"2020-01-01T00:00:00Z\"}\n"
                    .formatted(key, seq, amount, deleted);
        }
    }

    private final String rest;

    Table(String rest) {
        this.rest = rest;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    String mainTask() {
        return this == EVENTS ? "MergeRollupTask" : "UpsertCompactMergeTask";
    }

    String schema() {
        return """
                {"schemaName": "%s", "primaryKeyColumns": ["key"],
                 "dimensionFieldSpecs": [{"name": "key", "dataType": "STRING"}, {"name": "seq", "dataType": "LONG"},
                                         {"name": "deleted", "dataType": "BOOLEAN"}],
                 "metricFieldSpecs": [{"name": "amount", "dataType": "LONG"}],
                 "dateTimeFieldSpecs": [{"name": "at", "dataType": "TIMESTAMP", "format": "TIMESTAMP", "granularity": "1:SECONDS"}]}
                """.formatted(id());
    }

    String config() {
        return """
                {"tableName": "%s", "tableType": "REALTIME", "segmentsConfig": {"replication": "2"},
                 "tableIndexConfig": {"segmentPartitionConfig": {"columnPartitionMap":
                   {"key": {"functionName": "Murmur", "numPartitions": 2}}}},
                 %s}""".formatted(id(), rest.formatted(EAGER));
    }

    /** The row that holds a key after this one was written. */
    Row after(@Nullable Row held, Row row) {
        if (held == null) {
            return row;
        }
        if (this == ORDERS) {
            return row.seq() >= held.seq() ? row : held;
        }
        return new Row(row.key(), row.seq(), held.amount() + row.amount(), false);
    }
}
