package io.winnow.system.layout;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.SteadyWriter;
import io.winnow.table.config.TableName;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Every task type that a table can take, each fired every second, while a writer appends late rows and fresh ones and
 * reads the table after each. Rows whose payload is "junk" are for the filter, and those with "forget" for the purge.
 */
class AllTaskTypesTest extends OnSharedCluster {
    private static final String SCHEMA = """
            {"schemaName": "%s", "primaryKeyColumns": ["key"],
             "dimensionFieldSpecs": [
               {"name": "key", "dataType": "STRING"}, {"name": "payload", "dataType": "STRING"},
               {"name": "deleted", "dataType": "BOOLEAN"}],
             "metricFieldSpecs": [{"name": "n", "dataType": "LONG"}],
             "dateTimeFieldSpecs": [
               {"name": "at", "dataType": "TIMESTAMP", "format": "TIMESTAMP", "granularity": "1:SECONDS"}]}""";
    private static final String TABLE = """
            {"tableName": "%s", "tableType": "%s", "upsertConfig": %s, "task": {"taskTypeConfigsMap": {%s}},
             "tableIndexConfig": {"segmentPartitionConfig": {"columnPartitionMap":
               {"key": {"functionName": "Murmur", "numPartitions": 1}}}}}""";
    private static final String RESCALE = "RescaleTask";
    private static final Map<String, String> SETTINGS = Map.of(
            "UpsertCompactMergeTask",
            "'bufferTimePeriod': '0s'",
            "UpsertCompactionTask",
            "'bufferTimePeriod': '0s', 'invalidRecordsThresholdCount': '1'",
            "MergeRollupTask",
            """
                    'day.mergeType': 'rollup', 'day.bucketTimePeriod': '1d', 'day.roundBucketTimePeriod': '1d',
                    'day.bufferTimePeriod': '2d', 'day.maxNumParallelBuckets': '10'""",
            "RealtimeToOfflineSegmentsTask",
            "'bufferTimePeriod': '30d', 'mergeType': 'rollup'",
            "RefreshSegmentTask",
            """
                    'codec': 'snappy', 'filter': 'payload NOT LIKE $$junk$$', 'order_strategy': 'zorder',
                    'order_by': 'key,n'""",
            "PurgeTask",
            "'predicate': 'payload = $$forget$$'",
            RESCALE,
            "'numPartitions': '1'");
    private static final List<Integer> DAYS_AGO = List.of(40, 5, 1);
    private static final int KEYS = 12;
    private static final Duration PACE = Duration.ofMillis(500);

    private final Map<String, List<String>> typesByTable = new TreeMap<>();
    private final Map<String, Long> expected = new TreeMap<>();
    private Instant today;

    @BeforeEach
    void letSubtasksRunSideBySide() {
        today = cluster.clock().instant().truncatedTo(ChronoUnit.DAYS);
        SETTINGS.keySet().forEach(type -> cluster.setClusterConfig(type + ".numConcurrentTasksPerInstance", 4));
    }

    @Test
    void onAnUpsertTable() {
        String table = "busyUpserts_REALTIME";
        api().createSchema(SCHEMA.formatted("busyUpserts"));
        create(
                table,
                "{\"comparisonColumns\": [\"n\"], \"deleteRecordColumn\": \"deleted\"}",
                List.of("UpsertCompactMergeTask", "UpsertCompactionTask", "RefreshSegmentTask", "PurgeTask", RESCALE));

        writeUntilAllHaveRun(table, () -> byKey("busyUpserts"), batch -> {
            List<String> rows = unwanted(batch);
            for (String key : List.of("k" + batch % KEYS, "k" + (batch * 5 + 1) % KEYS, "once" + batch)) {
                boolean deleted = key.equals("k1") && batch == 1;
                rows.add(row(key, "keep", deleted, batch + 1, batch));
                expected.compute(key, (same, before) -> deleted ? null : batch + 1L);
            }
            // Older than any other row of its key, so it must never show.
            rows.add(row("k" + batch % KEYS, "keep", false, 0, batch));
            return rows;
        });
    }

    @Test
    void onTablesWithoutKeys() {
        String table = "busyEvents_REALTIME";
        List<String> types = List.of("MergeRollupTask", "RefreshSegmentTask", "PurgeTask");
        api().createSchema(SCHEMA.formatted("busyEvents"));
        create("busyEvents_OFFLINE", "null", types);
        create(
                table,
                "null",
                Stream.concat(types.stream(), Stream.of("RealtimeToOfflineSegmentsTask", RESCALE))
                        .toList());

        writeUntilAllHaveRun(table, () -> sumsByKeyAndDay("busyEvents"), batch -> {
            List<String> rows = unwanted(batch);
            for (int index = 0; index < 3; index++) {
                String key = "k" + (batch + index) % KEYS;
                long amount = 1_000L * batch + index + 1;
                rows.add(row(key, "keep", false, amount, batch));
                expected.merge(key + " " + timeOf(batch).toString().substring(0, 10), amount, Long::sum);
            }
            return rows;
        });

        assertThat(api().rows("busyEvents_OFFLINE")).isNotEmpty().hasSizeLessThanOrEqualTo(KEYS);
    }

    private void writeUntilAllHaveRun(
            String table, Supplier<Map<String, Long>> actual, IntFunction<List<String>> rows) {
        try (SteadyWriter writer = new SteadyWriter(batch -> {
            api().append(table, String.join("\n", rows.apply(batch)));
            assertThat(actual.get()).as("after batch " + batch).isEqualTo(expected);
            // A steady pace, and a slower one if the machine cannot keep up with the tasks.
            Api.waitFor("the backlog to shrink").pollDelay(PACE).until(() -> unfinishedTasks() < 3);
        })) {
            writer.awaitMore(DAYS_AGO.size());
            JsonNode config = api().get("/tables/" + table).ok().json().get("REALTIME");
            ((ObjectNode) config.at("/task/taskTypeConfigsMap/" + RESCALE)).put("numPartitions", "2");
            api().put("/tables/" + table, config.toString()).ok();
            Api.waitFor("a task of every type")
                    .until(() -> writer.acknowledged() > 0 && idleTypes().isEmpty());
            writer.awaitMore(DAYS_AGO.size());
        }

        Api.waitFor("all plans to be empty at one version").until(() -> isAtRest(table));
        List<JsonNode> tasks = tasks();
        typesByTable.forEach((name, types) ->
                types.forEach(type -> assertThat(api().schedule(name, type)).isEmpty()));

        assertThat(tasks()).isEqualTo(tasks);
        assertThat(tasks)
                .allSatisfy(task -> assertThat(task.get("state").asText()).isEqualTo("COMPLETED"));
        assertThat(actual.get()).isEqualTo(expected);
        assertThat(api().rows(TableName.rawOf(table)))
                .allSatisfy(row -> assertThat(row.get("payload").asText()).isEqualTo("keep"));
        assertThat(api().files(table).stream().map(file -> file.get("partition").asInt()))
                .contains(0, 1);
    }

    private void create(String table, String upsertConfig, List<String> types) {
        typesByTable.put(table, types);
        String tasks = types.stream()
                .map(type -> "'%s': {'schedule': '* * * * * ?', %s}".formatted(type, SETTINGS.get(type)))
                .collect(Collectors.joining(","))
                .replace('\'', '"')
                .replace("$$", "'");
        api().createTable(TABLE.formatted(table, TableName.typeOf(table).orElseThrow(), upsertConfig, tasks));
    }

    private List<String> unwanted(int batch) {
        return new ArrayList<>(List.of(
                row("junk" + batch, "junk", false, 1, batch), row("forget" + batch, "forget", false, 1, batch)));
    }

    private String row(String key, String payload, boolean deleted, long amount, int batch) {
        return """
                {"key": "%s", "payload": "%s", "deleted": %s, "n": %d, "at": "%s"}""".formatted(key, payload, deleted, amount, timeOf(batch));
    }

    private Instant timeOf(int batch) {
        return today.minus(Duration.ofDays(DAYS_AGO.get(batch % DAYS_AGO.size())))
                .plusSeconds(batch);
    }

    /** A doubled key makes the collector throw. */
    private Map<String, Long> byKey(String table) {
        return kept(table)
                .collect(Collectors.toMap(
                        row -> row.get("key").asText(), row -> row.get("n").asLong()));
    }

    private Map<String, Long> sumsByKeyAndDay(String table) {
        return kept(table)
                .collect(Collectors.toMap(
                        row -> row.get("key").asText() + " "
                                + row.get("at").asText().substring(0, 10),
                        row -> row.get("n").asLong(),
                        Long::sum));
    }

    private Stream<JsonNode> kept(String table) {
        return api().rows(table).stream()
                .filter(row -> row.get("payload").asText().equals("keep"));
    }

    private List<JsonNode> tasks() {
        return SETTINGS.keySet().stream()
                .flatMap(type -> Api.items(api().get("/tasks/" + type).ok().json()).stream())
                .filter(task -> typesByTable.containsKey(task.get("tableName").asText()))
                .toList();
    }

    private long unfinishedTasks() {
        return tasks().stream()
                .filter(task -> Set.of("NOT_STARTED", "IN_PROGRESS")
                        .contains(task.get("state").asText()))
                .count();
    }

    private List<String> idleTypes() {
        Set<String> completed = tasks().stream()
                .filter(task -> task.get("state").asText().equals("COMPLETED"))
                .map(task -> task.get("taskId").asText().split("_")[1])
                .collect(Collectors.toSet());
        return typesByTable.values().stream()
                .flatMap(List::stream)
                .filter(type -> !completed.contains(type))
                .toList();
    }

    private boolean isAtRest(String table) {
        List<String> before = api().segments(TableName.rawOf(table));
        List<JsonNode> tasks = tasks();
        return typesByTable.entrySet().stream()
                        .flatMap(each -> each.getValue().stream().map(type -> api().plan(each.getKey(), type)))
                        .allMatch(plan -> plan.get("subtasks").isEmpty()
                                && plan.get("drop").isEmpty()
                                && Collections.disjoint(
                                        plan.get("skipped").findValuesAsText("code"),
                                        Set.of("CLAIMED", "VALID_ROWS_UNKNOWN", "RESCALING")))
                && tasks.equals(tasks())
                && before.equals(api().segments(TableName.rawOf(table)));
    }
}
