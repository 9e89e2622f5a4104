package io.winnow.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.controller.task.TaskConfigCheck;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableType;
import io.winnow.table.commit.Change;
import io.winnow.table.config.ConfigJson;
import io.winnow.table.config.FileSources;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.json.Json;
import io.winnow.table.state.Folds;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The tables and tasks of one history.
 *
 * @param tombstoneTtl 0 if tombstones never expire
 * @param incoming the folder from which files are loaded
 */
record Scenario(
        TableKind kind,
        int partitions,
        int tombstoneTtl,
        boolean sorted,
        Duration grace,
        List<Task> tasks,
        @Nullable Guest guest,
        Path incoming) {
    static final String NAME = "events";
    static final String LOG_ID = NAME + "-000000000000";
    static final TableName REALTIME = new TableName(NAME, TableType.REALTIME);
    static final TableName OFFLINE = new TableName(NAME, TableType.OFFLINE);
    static final String MERGE = "UpsertCompactMergeTask";
    static final String PURGE = "PurgeTask";

    private static final String SCHEMA = """
            {"schemaName": "events", "primaryKeyColumns": ["key"],
             "dimensionFieldSpecs": [
               {"name": "key", "dataType": "STRING"}, {"name": "seq", "dataType": "LONG"},
               {"name": "serial", "dataType": "LONG"}, {"name": "note", "dataType": "STRING"},
               {"name": "deleted", "dataType": "BOOLEAN"}],
             "metricFieldSpecs": [{"name": "amount", "dataType": "LONG"}],
             "dateTimeFieldSpecs": [
               {"name": "at", "dataType": "TIMESTAMP", "format": "TIMESTAMP", "granularity": "1:SECONDS"}]}""";

    /** No consumer runs. It is there so that appends are marked for folding. */
    private static final Map<String, String> STREAM = Map.of(
            "streamType", "kafka",
            "stream.kafka.topic.name", NAME,
            "stream.kafka.broker.list", "127.0.0.1:9",
            "stream.kafka.decoder.class.name", "org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder");

    record Guest(TaskPlugin plugin, Map<String, String> settings) {}

    record Task(TableName table, String type, Map<String, String> settings) {}

    /**
     * Each history has a few of the features, so that those few meet often.
     *
     * @param slow the chance of each feature that starts DuckDB, which makes a history some thirty times as slow
     */
    static Scenario draw(Dice dice, List<TableKind> kinds, double slow, @Nullable Guest guest, Path folder) {
        TableKind kind = dice.among(kinds);
        int partitions = dice.between(1, 3);
        Path incoming = folder.resolve("incoming");
        boolean verified = dice.chance(slow);
        List<Task> tasks = mainTasks(dice, kind, slow, verified);
        drawOthers(
                dice,
                kind,
                slow,
                partitions,
                (type, settings) -> tasks.add(new Task(REALTIME, type, settings(verified, settings))));
        if (kind != TableKind.PARTIAL_UPSERT && dice.chance(0.1)) {
            tasks.add(new Task(
                    REALTIME,
                    FileSources.TASK_TYPE,
                    Map.of("inputDirURI", incoming.toString(), "inputFormat", "json")));
        }
        if (guest != null) {
            tasks.removeIf(task -> task.type().equals("RefreshSegmentTask"));
            tasks.add(new Task(REALTIME, guest.plugin().taskType(), guest.settings()));
        }
        return new Scenario(
                kind,
                partitions,
                kind == TableKind.UPSERT && dice.chance(0.4) ? dice.between(1, 4) : 0,
                guest == null && tasks.size() == 1 && dice.chance(2 * slow),
                dice.chance(0.7) ? Duration.ZERO : Duration.ofHours(1),
                List.copyOf(tasks),
                guest,
                incoming);
    }

    private static List<Task> mainTasks(Dice dice, TableKind kind, double slow, boolean verified) {
        List<Task> tasks = new ArrayList<>();
        BiConsumer<String, String> add =
                (type, settings) -> tasks.add(new Task(REALTIME, type, settings(verified, settings)));
        if (kind.hasKeys()) {
            add.accept(MERGE, "bufferTimePeriod=0s maxNumSegmentsPerTask=" + dice.between(2, 5));
        } else if (kind == TableKind.KEYLESS) {
            add.accept("MergeRollupTask", "all.bucketTimePeriod=" + (dice.chance(slow) ? "1d" : "5d"));
        } else {
            String rollup = "day.mergeType=rollup day.bucketTimePeriod=1d day.roundBucketTimePeriod=1d";
            tasks.add(new Task(dice.chance(0.5) ? OFFLINE : REALTIME, "MergeRollupTask", settings(verified, rollup)));
            add.accept("RealtimeToOfflineSegmentsTask", "bufferTimePeriod=0s mergeType=rollup");
        }
        return tasks;
    }

    /** @param add takes a task type and its settings */
    private static void drawOthers(
            Dice dice, TableKind kind, double slow, int partitions, BiConsumer<String, String> add) {
        if (kind.hasKeys() && dice.chance(0.3)) {
            add.accept("UpsertCompactionTask", "bufferTimePeriod=0s invalidRecordsThresholdCount=1");
        }
        if (kind != TableKind.ROLLED_UP && dice.chance(0.3)) {
            add.accept(PURGE, dice.chance(slow) ? "predicate=prefix(key,'x')" : "purger=" + Rows.PURGER.name());
        }
        if (dice.chance(0.1)) {
            add.accept(
                    "RefreshSegmentTask",
                    dice.chance(5 * slow) ? "order_strategy=order order_by=amount" : "codec=snappy");
        }
        if (dice.chance(0.15)) {
            add.accept("RescaleTask", "numPartitions=" + (1 + (partitions + dice.between(0, 1)) % 3));
        }
        if (dice.chance(0.15)) {
            add.accept(Folds.TASK_TYPE, "numSegmentsPerFold=3");
        }
    }

    private static Map<String, String> settings(boolean verified, String text) {
        Map<String, String> settings = new TreeMap<>(Map.of("timeoutMs", "600000"));
        if (verified) {
            settings.put("verify", "content");
        }
        for (String setting : text.split(" ", -1)) {
            settings.put(setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
        }
        return settings;
    }

    boolean has(String taskType) {
        return tasks.stream().anyMatch(task -> task.type().equals(taskType));
    }

    List<TableName> tables() {
        return kind == TableKind.ROLLED_UP ? List.of(OFFLINE, REALTIME) : List.of(REALTIME);
    }

    List<Change> definitions(TaskConfigCheck check) {
        Schema schema = SchemaParser.parse(ConfigJson.read(SCHEMA.getBytes(UTF_8), ErrorCode.INVALID_SCHEMA), null)
                .value();
        List<Change> changes = new ArrayList<>(List.of(new Change.ConfigureSchema(schema)));
        for (TableName table : tables()) {
            changes.add(new Change.ConfigureTable(
                    table.type().name().toLowerCase(Locale.ROOT),
                    0,
                    check.check(TableConfigParser.parse(config(table), schema), schema)
                            .value()));
        }
        return changes;
    }

    private ObjectNode config(TableName table) {
        ObjectNode config = Json.MAPPER
                .createObjectNode()
                .put("tableName", NAME)
                .put("tableType", table.type().name());
        config.withObject("/tableIndexConfig/segmentPartitionConfig/columnPartitionMap/key")
                .put("functionName", "Murmur")
                .put("numPartitions", partitions);
        if (sorted) {
            config.withArray("/tableIndexConfig/sortedColumn").add("amount");
        }
        if (table.equals(REALTIME) && has(Folds.TASK_TYPE)) {
            new TreeMap<>(STREAM).forEach(config.withObject("/tableIndexConfig/streamConfigs")::put);
        }
        if (kind.hasKeys()) {
            ObjectNode upsert = config.withObject("/upsertConfig")
                    .put("comparisonColumn", "seq")
                    .put("deleteRecordColumn", "deleted")
                    .put("deletedKeysTTL", tombstoneTtl);
            if (kind == TableKind.PARTIAL_UPSERT) {
                upsert.put("mode", "PARTIAL")
                        .putObject("partialUpsertStrategies")
                        .put("amount", "INCREMENT");
            }
        }
        tasks.stream()
                .filter(task -> task.table().equals(table))
                .forEach(task -> new TreeMap<>(task.settings())
                        .forEach(config.withObject("/task/taskTypeConfigsMap/" + task.type())::put));
        return config;
    }

    @Override
    public String toString() {
        return "%s in %d partitions, tombstone TTL %d, with %s"
                .formatted(
                        kind,
                        partitions,
                        tombstoneTtl,
                        tasks.stream().map(Task::type).toList());
    }
}
