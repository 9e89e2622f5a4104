package io.winnow.system.observe;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WatermarksTest extends OnSharedCluster {
    private static final String ROLLUP = "MergeRollupTask";
    private static final String TO_OFFLINE = "RealtimeToOfflineSegmentsTask";
    private static final String DELAY =
            "pinot_controller_mergeRollupTaskDelayInNumBuckets_Value{table=\"flights\",tableType=\"OFFLINE\",taskType=\"1day\"}";
    private static final String OFFLINE = """
            {"tableName": "flights", "tableType": "OFFLINE", "task": {"taskTypeConfigsMap": {%s}}}""";
    private static final long FIRST_DAY = Instant.parse("2001-01-01T00:00:00Z").toEpochMilli();
    private static final long DAY = Duration.ofDays(1).toMillis();

    @BeforeEach
    void createSchema() throws IOException {
        api().createSchema(Files.readString(Path.of("..", "examples", "flights", "schema.json")));
    }

    @Test
    void aRollupsWatermarkFollowsItsWorkAndGoesBackForALateRow() {
        api().createTable(OFFLINE.formatted(
                "\"MergeRollupTask\": {\"1day.bucketTimePeriod\": \"1d\", \"1day.mergeType\": \"rollup\"}"));
        append("flights", 1);
        append("flights", 3);

        assertThat(metadata(ROLLUP, "flights_OFFLINE")).isEqualTo(Api.json(new ManualPage("scheduling.md").json(0)));
        api().awaitCompleted(api().schedule("flights", ROLLUP).orElseThrow());
        Samples.of(api())
                .has(DELAY, 2)
                .has(
                        "winnow_watermark_seconds{level=\"1day\",table=\"flights\",tableType=\"OFFLINE\",taskType=\"MergeRollupTask\"}",
                        FIRST_DAY / 1_000.0);
        assertThat(watermark(ROLLUP, "flights_OFFLINE", "watermarkMs_1day")).isEqualTo(FIRST_DAY + 2 * DAY);

        api().scheduleUntilAtRest("flights", ROLLUP);
        assertThat(api().schedule("flights", ROLLUP)).isEmpty();
        Samples.of(api()).has(DELAY, 0);
        append("flights", 2);
        assertThat(watermark(ROLLUP, "flights_OFFLINE", "watermarkMs_1day")).isEqualTo(FIRST_DAY + DAY);

        api().put("/tables/flights", OFFLINE.formatted("")).ok();
        assertThat(Samples.of(api()).mentioning("1day")).isEmpty();
    }

    @Test
    void aTypeThatOnlyRanAdHocHasOneToo() {
        api().createTable(OFFLINE.formatted(""));
        api().createTable(OFFLINE.formatted("").replace("OFFLINE", "REALTIME"));
        append("flights_REALTIME", 1);
        assertThat(metadata(TO_OFFLINE, "flights_REALTIME")).isEmpty();

        api().awaitCompleted(api().post(
                        "/tasks/execute",
                        "{\"taskType\": \"%s\", \"tableName\": \"flights_REALTIME\"}".formatted(TO_OFFLINE))
                .ok()
                .json()
                .get("flights_REALTIME")
                .asText());
        append("flights_REALTIME", 3);

        assertThat(watermark(TO_OFFLINE, "flights_REALTIME", "watermarkMs")).isEqualTo(FIRST_DAY + 2 * DAY);
        assertThat(metadata(TO_OFFLINE, "flights_OFFLINE")).isEmpty();
    }

    private void append(String table, int day) {
        api().append(
                        table,
                        "{\"departure\": \"2001-01-0%d 10:00:00\", \"day\": \"d\", \"origin\": \"A\", \"destination\": \"B\"}"
                                .formatted(day));
    }

    private JsonNode metadata(String taskType, String table) {
        return api().get("/tasks/" + taskType + "/" + table + "/metadata").ok().json();
    }

    private long watermark(String taskType, String table, String key) {
        return Long.parseLong(
                metadata(taskType, table).at("/simpleFields/" + key).textValue());
    }
}
