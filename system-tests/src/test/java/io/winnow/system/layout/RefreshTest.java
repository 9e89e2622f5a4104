package io.winnow.system.layout;

import static io.winnow.system.support.TestTable.each;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RefreshTest extends OnSharedCluster {
    private static final String REFRESH = "RefreshSegmentTask";
    private static final String TASKS = "/task/taskTypeConfigsMap/";
    private static final String OWN = TASKS + REFRESH + "/";
    private static final String PARTITIONS = "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap";

    @Test
    void theManualsTableGetsItsLayoutAndStillKnowsItsKeys() throws IOException, SQLException {
        new ManualPage("refresh-segment.md").createFlights(api(), 0);
        ManualPage.appendFlights(api(), "flights", 3);
        List<JsonNode> all = api().rows("flights");
        Set<JsonNode> kept =
                all.stream().filter(row -> row.get("distance").asInt() >= 100).collect(Collectors.toSet());

        api().scheduleUntilAtRest("flights", REFRESH);

        assertThat(kept).hasSizeLessThan(all.size());
        assertSameRows(api().rows("flights"), kept);
        assertThat(TableFiles.query(api(), "flights", """
                WITH segments AS (
                    SELECT min(day) AS first_day, max(day) AS last_day, count(*) AS size,
                        min([origin, destination]) AS low, max([origin, destination]) AS high
                    FROM read_parquet(FILES) GROUP BY filename)
                SELECT first_day = last_day AND size BETWEEN 750 AND 1250
                    AND low > lag(high, 1, ['']) OVER (PARTITION BY first_day ORDER BY low)
                FROM segments""")).hasSize(6).containsOnly("true");
        ManualPage.appendFlights(api(), "flights", 1);
        assertSameRows(api().rows("flights"), Set.copyOf(all));
    }

    @Test
    void aFilterBringsNoOlderVersionBackAndKeepsTombstones() {
        TestTable table = upsertTable()
                .with(OWN + "filter", "nullif(payload, 'unknown') = 'good' -- why")
                .create();
        String older = table.append("a,1,good", "b,1,good", "c,1,good");
        String newer = table.append("a,2,bad", "b,5,DEL", "d,1,unknown");

        api().scheduleUntilAtRest(table.name(), REFRESH);
        table.append("b,3,good");

        assertThat(table.visible()).containsExactly("c=good");
        assertThat(table.segments()).contains(older).doesNotContain(newer);
    }

    @Test
    void aFilterThatEveryRowPassesLeavesARefreshRevertible() {
        TestTable table = keylessTable()
                .with(OWN + "filter", "payload = 'good'")
                .with(OWN + "codec", "snappy")
                .create();
        String input = table.append("a,1,good");
        api().scheduleUntilAtRest(table.name(), REFRESH);
        String route = "/segments/" + table.name();
        JsonNode entries = api().get(route + "/lineage").ok().json().get("lineageEntries");

        api().post(
                        route + "/revertReplaceSegments?segmentLineageEntryId="
                                + entries.fieldNames().next(),
                        "")
                .ok();

        assertThat(table.segments()).containsExactly(input);
    }

    @Test
    void onlyStaleSegmentsAreRewrittenForNewColumnsOrACodec() throws SQLException {
        TestTable table = keylessTable()
                .withColumn("{\"name\": \"n\", \"dataType\": \"INT\"}")
                .with(TASKS + REFRESH, Map.of())
                .create();
        api().append(table.name(), "{\"key\": \"a\", \"payload\": \"secret\", \"n\": 7}");
        String schema = table.schemaJson().replace("\"INT\"", "\"LONG\"").replace("\"payload\"", "\"note\"");
        api().put("/schemas/" + table.name() + "?force=true", schema).ok();
        String current = api().append(table.name(), "{\"key\": \"b\", \"n\": 8}")
                .at("/segments/0")
                .asText();

        assertThat(why(table))
                .singleElement()
                .asString()
                .contains("Column payload was dropped.", "Column n was widened.", "Column note was added.");
        api().scheduleUntilAtRest(table.name(), REFRESH);
        assertThat(table.segments()).hasSize(2).contains(current);

        table.with(OWN + "codec", "gzip").putConfig().ok();
        assertThat(why(table)).hasSize(2).containsOnly("codec is gzip, and the segment has zstd:1.");
        api().scheduleUntilAtRest(table.name(), REFRESH);
        assertThat(
                        TableFiles.query(
                                api(),
                                table.name(),
                                "SELECT DISTINCT concat_ws(' ', path_in_schema, type, compression) FROM parquet_metadata(FILES)"))
                .containsExactlyInAnyOrder(
                        "key BYTE_ARRAY GZIP",
                        "seq INT64 GZIP",
                        "note BYTE_ARRAY GZIP",
                        "deleted BOOLEAN GZIP",
                        "n INT64 GZIP");
        assertThat(api().rows(table.name())).map(row -> row.get("n").asInt()).containsExactlyInAnyOrder(7, 8);
    }

    @Test
    void aSegmentThatIsInOrderAlreadyIsOnlyMarked() {
        TestTable table = keylessTable()
                .with("/tableIndexConfig/sortedColumn", List.of("payload"))
                .with(TASKS + REFRESH, Map.of())
                .create();
        String inOrder = table.append("a,1,x", "b,1,y");
        table.append("c,1,y", "d,1,x");

        api().scheduleUntilAtRest(table.name(), REFRESH);

        assertThat(table.segments()).hasSize(2).contains(inOrder);
        assertThat(table.visible()).containsExactly("a=x", "b=y", "d=x", "c=y");
        assertThat(table.with(OWN + "order_strategy", "zorder")
                        .with(OWN + "order_by", "payload,seq")
                        .putConfig()
                        .error(400, "INVALID_TABLE_CONFIG"))
                .contains("sortedColumn");
    }

    @Test
    void cutsOutlastOtherTasksUntilTheyAreReleased() {
        TestTable table = upsertTable()
                .with(OWN + "partitionDimensions", "payload")
                .with(OWN + "targetRowsPerSegment", "10")
                .with(TASKS + "PurgeTask/predicate", "key = 'k0'")
                .create();
        table.append(each(0, 11, "k%1$d,1,p%1$d"));
        table.append(each(11, 21, "k%1$d,1,p%1$d"));

        rest(table, REFRESH, Api.MERGE, "PurgeTask");
        assertThat(table.segments()).hasSize(2);

        table.with(TASKS + REFRESH, Map.of("order_strategy", "zorder", "order_by", "key,seq"))
                .putConfig()
                .ok();
        assertThat(api().scheduleUntilAtRest(table.name(), REFRESH)).hasSize(1);
        assertThat(table.mergeUntilAtRest()).isEmpty();

        table.with(TASKS + REFRESH, Map.of("releaseCuts", "true")).putConfig().ok();
        rest(table, REFRESH, Api.MERGE);
        assertThat(table.segments()).hasSize(1);
        assertThat(table.visible()).containsExactlyInAnyOrderElementsOf(each(1, 21, "k%1$d=p%1$d"));
    }

    @Test
    void longBucketsRestBesideADailyRollupAndARescale() {
        TestTable table = withTime(keylessTable())
                .with(PARTITIONS + "/key", Map.of("functionName", "Murmur", "numPartitions", 1))
                .with(TASKS + "RescaleTask/numPartitions", "1")
                .with(OWN + "segmentGranularity", "P100Y")
                .with(OWN + "partitionDimensions", "key")
                .with(
                        TASKS + "MergeRollupTask",
                        Map.of("d.mergeType", "dedup", "d.bucketTimePeriod", "1d", "d.bufferTimePeriod", "0s"))
                .create();
        // The last day is not due for the rollup, and shares a segment's bucket with those that are.
        String rows = "key,payload,at\na,x,20010101\nd,x,20010101\nb,x,20010102\nc,x,20690101\n";
        for (int copy = 0; copy < 2; copy++) {
            api().append(table.name(), "text/csv", rows.getBytes(UTF_8));
        }

        rest(table, REFRESH, "MergeRollupTask");
        assertThat(table.segments()).hasSize(2);

        table.with(TASKS + "RescaleTask/numPartitions", "2").putConfig().ok();
        api().scheduleUntilAtRest(table.name(), "RescaleTask");
        Api.waitFor("the switch")
                .until(() -> api().files(table.name()).stream()
                        .anyMatch(file -> file.get("partition").asInt() == 1));
        assertThat(api().scheduleUntilAtRest(table.name(), REFRESH)).isEmpty();
        assertThat(api().scheduleUntilAtRest(table.name(), "MergeRollupTask")).isEmpty();
        assertThat(table.visible()).containsExactlyInAnyOrder("a=x", "d=x", "b=x", "c=x", "c=x");
    }

    @Test
    void anyTypeCanBeAnAxisAndRowsWithoutATimeGetASegmentOfTheirOwn() throws SQLException {
        TestTable table = withTime(keylessTable())
                .withColumn("{\"name\": \"list\", \"dataType\": \"INT\", \"singleValueField\": false}")
                .with(OWN + "segmentGranularity", "MONTH")
                .with(OWN + "order_strategy", "hilbert")
                .with(OWN + "order_by", "FLOAT,BIG_DECIMAL,TIMESTAMP,JSON,BYTES,UUID,deleted,key");
        for (String type : List.of("FLOAT", "BIG_DECIMAL", "TIMESTAMP", "JSON", "BYTES", "UUID")) {
            table.withColumn("{\"name\": \"%1$s\", \"dataType\": \"%1$s\"}".formatted(type));
        }
        api().append(table.create().name(), """
                {"key": "a", "at": "20240131", "FLOAT": 0.1, "BIG_DECIMAL": 12, "JSON": {"x": 1}, "list": [1, null]}
                {"key": "b", "at": "20240201", "TIMESTAMP": "1969-12-31T23:59:59.999999Z", "BYTES": "00ff", "list": []}
                {"key": "c", "at": "20240229", "UUID": "ffffffff-0000-0000-0000-000000000001", "deleted": true}
                {"key": "d", "FLOAT": "NaN"}""");
        Set<JsonNode> before = Set.copyOf(api().rows(table.name()));

        api().scheduleUntilAtRest(table.name(), REFRESH);

        assertSameRows(api().rows(table.name()), before);
        assertThat(TableFiles.query(
                        api(),
                        table.name(),
                        "SELECT string_agg(key, '' ORDER BY key) FROM read_parquet(FILES) GROUP BY filename"))
                .containsExactlyInAnyOrder("a", "bc", "d");
    }

    @Test
    void aSupersededRowDoesNotKeepASegmentInTwoBuckets() throws SQLException {
        TestTable table =
                withTime(upsertTable()).with(OWN + "segmentGranularity", "DAY").create();
        for (String rows : List.of("a,1,20240101\nb,1,20240102", "a,2,20240105")) {
            api().append(table.name(), "text/csv", ("key,seq,at\n" + rows).getBytes(UTF_8));
        }

        api().scheduleUntilAtRest(table.name(), REFRESH);

        assertThat(TableFiles.query(api(), table.name(), "SELECT \"at\" FROM read_parquet(FILES)"))
                .containsExactlyInAnyOrder("20240102", "20240105");
    }

    @Test
    void aCutIntoTooManySegmentsIsRefusedBeforeAnyIsWritten() {
        TestTable table = keylessTable().with(OWN + "maxRowsPerSegment", "1").create();
        String input = table.append(each(0, 10_001, "k%d,1,x"));

        JsonNode task = api().awaitTask(api().schedule(table.name(), REFRESH).orElseThrow());

        assertThat(task.findValuesAsText("error")).singleElement().asString().contains("10000", "maxRowsPerSegment");
        assertThat(table.segments()).containsExactly(input);
    }

    private static TestTable withTime(TestTable table) {
        return table.schemaWith("/dateTimeFieldSpecs", Api.json("""
                [{"name": "at", "dataType": "STRING", "format": "SIMPLE_DATE_FORMAT|yyyyMMdd", "granularity": "1:DAYS"}]"""));
    }

    /** Gives each type a turn, until none has work. */
    private void rest(TestTable table, String... taskTypes) {
        for (int round = 0; round < 10; round++) {
            List<JsonNode> tasks = new ArrayList<>();
            for (String taskType : taskTypes) {
                tasks.addAll(api().scheduleUntilAtRest(table.name(), taskType));
            }
            if (tasks.isEmpty()) {
                return;
            }
        }
        throw new AssertionError("The tasks keep undoing each other's work");
    }

    private List<String> why(TestTable table) {
        return api().awaitInformedPlan(table.name(), REFRESH).get("subtasks").findValuesAsText("why");
    }

    private static void assertSameRows(List<JsonNode> actual, Set<JsonNode> expected) {
        assertThat(actual).hasSameSizeAs(expected);
        assertThat(new HashSet<>(actual)).isEqualTo(expected);
    }
}
