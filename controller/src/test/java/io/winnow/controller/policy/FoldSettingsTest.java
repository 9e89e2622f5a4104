package io.winnow.controller.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.table.config.ConfigJson;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.state.Folds;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldSettingsTest {
    private static final Schema SCHEMA = SchemaParser.parse(json("""
            {"schemaName": "events", "dimensionFieldSpecs": [{"name": "id", "dataType": "LONG"}]}"""), null).value();

    @ParameterizedTest
    @CsvSource(textBlock = """
            rows,         1200, 1, 0, maxNumRecordsPerSegment, 150
            rows,         1200, 1, 3, maxNumRecordsPerSegment, 400
            rows,         1200, 2, 4, maxNumRecordsPerSegment, 300
            rows,         1200, 3, 2, maxNumRecordsPerSegment, 150
            rows,         3,    1, 1, maxNumRecordsPerSegment, 1
            segment.rows, 1200, 1, 1, maxNumRecordsPerSegment, 1200
            segment.size, 2K,   1, 1, desiredSegmentSize,      2048
            """)
    void rowsAreSharedAmongTheEightPartitionsThatAServerMayHave(
            String threshold, String value, int replicas, int servers, String setting, String expected) {
        assertThat(FoldSettings.withThresholds(
                        Folds.TASK_TYPE, Map.of(), table(threshold, value, replicas), () -> servers))
                .isEqualTo(Map.of(setting, expected, "maxOpenPeriod", "21600s"));
    }

    @Test
    void whatIsGivenWinsAndARuleKeepsTheTriggers() {
        TableConfig table = table("rows", "1200", 1);
        TaskConfigs configs = new TaskConfigs(TableRule.all(
                Map.of("StreamFoldTask.including_tables", ".*", "StreamFoldTask.table_options.triggerCommits", "30")));

        assertThat(configs.on(table))
                .isEqualTo(Map.of(Folds.TASK_TYPE, Map.of("triggerCommits", "30", "triggerPeriod", "1m")));
        assertThat(FoldSettings.withThresholds(Folds.TASK_TYPE, Map.of("maxOpenPeriod", "1h"), table, () -> 1))
                .containsEntry("maxOpenPeriod", "1h");
    }

    @Test
    void aScheduleTakesThePlaceOfTheTriggers() {
        TableConfig table = table("rows", "1200", 1).withOnlyTask(Folds.TASK_TYPE, Map.of("schedule", "0 * * * *"));

        assertThat(new TaskConfigs(List.of()).on(table)).isEqualTo(table.tasks());
    }

    private static TableConfig table(String threshold, String value, int replicas) {
        return TableConfigParser.parse(json("""
                {"tableName": "events", "tableType": "REALTIME", "segmentsConfig": {"replication": %d},
                 "tableIndexConfig": {
                   "segmentPartitionConfig": {"columnPartitionMap": {"id": {"functionName": "Murmur", "numPartitions": 8}}},
                   "streamConfigs": {
                     "streamType": "kafka", "stream.kafka.topic.name": "events", "stream.kafka.broker.list": "127.0.0.1:9092",
                     "stream.kafka.decoder.class.name": "org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder",
                     "realtime.segment.flush.threshold.%s": "%s"}}}
                """.formatted(replicas, threshold, value)), SCHEMA)
                .value();
    }

    private static JsonNode json(String text) {
        return ConfigJson.read(text.getBytes(UTF_8), ErrorCode.INVALID_REQUEST);
    }
}
