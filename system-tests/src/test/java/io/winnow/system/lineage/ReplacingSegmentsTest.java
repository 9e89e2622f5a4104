package io.winnow.system.lineage;

import static io.winnow.system.support.TestTable.each;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.spi.data.Marks;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskResult;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Programs;
import io.winnow.system.support.Reply;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplacingSegmentsTest extends OnSharedCluster {
    private static final String ROLLUP = "MergeRollupTask";
    private static final String PARTITIONS = "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap/key";

    @Test
    void theManualsCommandsPrintWhatTheirCommentsSay(@TempDir Path folder) throws Exception {
        Programs.need("curl");
        String script = String.join(
                "", matches("(?s)```sh\n(.*?)```", Files.readString(Path.of("..", "docs", "replacing-segments.md"))));
        Files.createSymbolicLink(
                folder.resolve("examples"), Path.of("..", "examples").toAbsolutePath());
        ProcessBuilder shell = new ProcessBuilder(
                        "sh",
                        "-ec",
                        script.replace("localhost:9000", api().url().toString()))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("printed").toFile());
        shell.environment().put("no_proxy", "*");

        Process process = shell.start();
        Api.waitFor("the commands to end").until(() -> !process.isAlive());

        String printed = Files.readString(folder.resolve("printed"));
        assertThat(process.exitValue()).as(printed).isZero();
        assertThat(printed).containsSubsequence(matches("  # (.*)", script)).doesNotContain("errorCode");
    }

    @Test
    void aReplacementSurvivesARestartAndKeepsTasksOffItsInputs() throws IOException {
        TestTable table = keylessTable().create();
        String old = table.append("a,1,old");
        String id = start(table, "{\"segmentsFrom\": [\"" + old + "\"], \"segmentsTo\": [\"new\", \"unsent\"]}")
                .ok()
                .json()
                .get("segmentLineageEntryId")
                .asText();
        upload(table, "new", List.of("a,2,new")).ok();

        cluster.controller().restart(Map.of());

        table.append("b,1,meanwhile");
        assertThat(api().plan(table.name(), ScriptedTask.TYPE).at("/skipped/0").toString())
                .contains(old, "BEING_REPLACED", id);
        assertThat(table.visible()).containsExactly("a=old", "b=meanwhile");
        assertThat(end(table, id, "").error(409, "COMMIT_REFUSED")).contains("unsent has not been uploaded");
        assertThat(end(table, id, "{\"segmentsTo\": [\"new\"]}").ok().body()).isEmpty();
        assertThat(table.visible()).containsExactly("b=meanwhile", "a=new");
    }

    @Test
    void anAbandonedReplacementIsRevertedByRetention() {
        TestTable table = keylessTable().create();
        start(table, "{\"segmentsFrom\": [\"" + table.append("a,1,old") + "\"]}")
                .ok();

        cluster.clock().skip(Duration.ofHours(25));

        Api.waitFor("the revert")
                .until(() -> lineage(table.name()).findValuesAsText("state").equals(List.of("REVERTED")));
        assertThat(table.visible()).containsExactly("a=old");
    }

    @Test
    void aTasksRewriteIsRevertedOnlyWhileItsInputsAreSound() throws IOException {
        TestTable table = keylessTable().create();
        assertThat(api().get("/segments/" + table.name() + "/lineage").ok().body())
                .isEmpty();
        upload(table, "first", List.of("a,1,x")).ok();
        List<String> inputs = List.of("first", table.append("b,1,x"));
        Path file = table.file("first");
        String task = table.startRewrite(inputs, context -> new TaskResult("merged", context.merge(OutputLimits.NONE)));
        List<String> outputs = TestTable.outputs(api().awaitCompleted(task));
        String id = lineage(table.name()).fieldNames().next();
        JsonNode entry = lineage(table.name()).get(id);
        assertThat(Api.texts(entry.get("segmentsFrom"))).isEqualTo(inputs);
        assertThat(Api.texts(entry.get("segmentsTo"))).isEqualTo(outputs);
        assertThat(entry.get("subtask").asText()).isEqualTo(task + "_0");
        assertThat(outcome(upload(table, "first", List.of("a,1,x")))).isEqualTo("UNCHANGED");

        byte[] sound = Files.readAllBytes(file);
        Files.writeString(file, "torn");
        assertThat(revert(table.name(), id).error(500, "DAMAGED_STORE")).contains("first");
        assertThat(table.segments()).isEqualTo(outputs);
        Files.write(file, sound);
        revert(table.name(), id).ok();

        assertThat(table.segments()).isEqualTo(inputs);
        assertThat(table.visible()).containsExactly("a=x", "b=x");
        Api.waitFor("a server to hold the input again")
                .until(() -> cluster.servers()
                                .get(0)
                                .api()
                                .get("/segments/" + table.name() + "_REALTIME/first/validDocIdsBitmap")
                                .status()
                        == 200);
    }

    @Test
    void aRollupIsRevertedWithLaterAppendsKeptAndAPurgeIsNot() throws IOException {
        api().createSchema(Files.readString(Path.of("..", "examples", "flights", "schema.json")));
        ObjectNode config = (ObjectNode) Api.json(new ManualPage("merge-rollup.md").json(0));
        config.withObject("/task/taskTypeConfigsMap/" + ROLLUP).remove("schedule");
        api().createTable(config.toString());
        ManualPage.appendFlights(api(), "flights", 2);
        List<JsonNode> expected = new ArrayList<>(api().rows("flights"));
        api().scheduleUntilAtRest("flights", ROLLUP);
        assertThat(api().rows("flights")).hasSize(6_335);
        api().append("flights", "{\"origin\": \"late\", \"departure\": \"2001-01-01T12:00:00Z\"}");
        expected.add(api().rows("flights").get(6_335));

        entriesNewestFirst("flights").forEach(id -> revert("flights", id).ok());

        assertThat(api().rows("flights")).hasSize(31_679).isEqualTo(expected);
        assertThat(api().plan("flights", ROLLUP).get("subtasks")).isNotEmpty();
        JsonNode purge = api().post("/tasks/execute", """
                {"taskType": "PurgeTask", "tableName": "flights", "taskConfigs": {"predicate": "origin = 'late'"}}""").ok().json();
        api().awaitCompleted(purge.get("flights_OFFLINE").asText());
        assertThat(revert("flights", entriesNewestFirst("flights").get(0)).error(409, "COMMIT_REFUSED"))
                .contains("A purge");
    }

    @Test
    void anUploadLiesInOnePartitionNowAndAfterAPendingRescale() {
        TestTable table = keylessTable()
                .with(PARTITIONS, Map.of("functionName", "Murmur", "numPartitions", 1))
                .create();
        String busy = table.append("a,1,x");
        Gate merging = cluster.store().gate();
        table.startRewrite(List.of(busy), context -> {
            merging.pass();
            return new TaskResult("merged", context.merge(OutputLimits.NONE));
        });
        api().post("/tasks/execute", """
                {"taskType": "RescaleTask", "tableName": "%s", "taskConfigs": {"numPartitions": "2"}}""".formatted(table.name())).ok();

        assertThat(upload(table, "wide", each(0, 20, "k%d,1,x")).error(400, "INVALID_FILE"))
                .contains("2 of the 2 partitions to which", "is being rescaled");
        upload(table, "narrow", List.of("b,1,x", "b,2,y")).ok();
        assertThat(table.metadata("narrow").get("custom.map").asText()).contains(Marks.RESCALED);
        merging.open();
        Api.waitFor("the switch")
                .until(() -> api().get(table.path())
                                .json()
                                .at("/REALTIME" + PARTITIONS + "/numPartitions")
                                .asInt()
                        == 2);

        assertThat(upload(table, "wide", each(0, 20, "k%d,1,x")).error(400, "INVALID_FILE"))
                .contains("2 of the 2 partitions of");
        assertThat(table.visible()).containsExactlyInAnyOrder("a=x", "b=x", "b=y");
    }

    @Test
    void pinotsHeadersAreHonouredOrRefused() {
        TestTable table = keylessTable().create();
        List<String> rows = List.of("a,2,new");
        api().send(request(table, "s", rows).header("REFRESH_ONLY", "true")).error(410, "SEGMENT_GONE");
        upload(table, "s", List.of("a,1,old")).ok();
        upload(table, "s&allowRefresh=false", rows).error(409, "ALREADY_EXISTS");
        api().send(request(table, "s", rows).header("If-Match", "1")).error(412, "PRECONDITION_FAILED");
        api().send(request(table, "s", rows).header("UPLOAD_TYPE", "URI")).error(400, "UNSUPPORTED_SETTING");

        Reply refresh = api().send(request(table, "s", rows)
                .header("If-Match", table.metadata("s").get("segment.crc").asText())
                .header(
                        "Pinot-SegmentZKMetadataCustomMapModifier",
                        "{\"mapModifyMode\": \"UPDATE\", \"map\": {\"shouldNotMerge\": \"true\"}}"));

        assertThat(outcome(refresh)).isEqualTo("REFRESHED");
        assertThat(refresh.json().get("status").asText())
                .isEqualTo("Successfully uploaded segment: s of table: " + table.name() + "_REALTIME");
        assertThat(table.metadata("s").get("custom.map").asText()).isEqualTo("{\"shouldNotMerge\":\"true\"}");
        assertThat(table.visible()).containsExactly("a=new");
    }

    @Test
    void badRequestsChangeNothing() {
        TestTable table = keylessTable().create();
        String kept = table.append("a,1,x");
        TestTable keyed = upsertTable().create();

        assertThat(upload(table, kept, List.of("a,one,x")).error(400, "INVALID_ROW"))
                .contains("seq");
        assertThat(upload(table, kept, List.of()).error(400, "INVALID_FILE")).contains("no rows");
        assertThat(form(table, "; filename=\"s.tar.gz\"").error(400, "INVALID_FILE"))
                .contains("Parquet");
        assertThat(form(table, "; filename=\"a b.parquet\"").error(400, "INVALID_REQUEST"))
                .contains("\"a b\"");
        assertThat(form(table, "; filename=\"s.csv\"").error(400, "INVALID_FILE"))
                .contains("header row");
        assertThat(form(table, "").error(400, "INVALID_REQUEST")).contains("segmentName");
        assertThat(api().post("/segments", "{}").error(400, "INVALID_REQUEST")).contains("is missing");
        assertThat(start(table, "{\"segmentFrom\": [], \"segmentsTo\": [\"b\"]}")
                        .error(400, "INVALID_REQUEST"))
                .contains("segmentsFrom");
        start(table, "{\"segmentsFrom\": \"" + kept + "\", \"segmentsTo\": [\"b\"]}")
                .error(400, "INVALID_REQUEST");
        end(table, "unknown", "").error(404, "NOT_FOUND");
        revert(table.name(), "").error(400, "INVALID_REQUEST");
        assertThat(upload(keyed, "s", List.of("a,1,x")).error(400, "INVALID_REQUEST"))
                .contains("upsert table");
        start(keyed, "{\"segmentsTo\": [\"b\"]}").error(400, "INVALID_REQUEST");

        assertThat(table.segments()).containsExactly(kept);
        assertThat(api().get("/segments/" + table.name() + "/lineage").ok().body())
                .isEmpty();
    }

    @Test
    void aManifestIsCompactedOnlyWhenThatIsMeant() {
        TestTable table = keylessTable().create();
        table.append("a,1,x");
        String route = table.path() + "/compactManifest";

        api().post(route + "?dry_run=true", "").error(400, "INVALID_REQUEST");
        assertThat(api().post(route + "?dryRun=true", "")
                        .ok()
                        .json()
                        .get("needed")
                        .asBoolean())
                .isTrue();
        JsonNode done = api().post(route, "").ok().json();

        assertThat(done.at("/before/manifests").asInt(-1)).isZero();
        assertThat(done.at("/after/manifests").asInt()).isEqualTo(2);
        table.append("b,1,x");
        assertThat(table.visible()).containsExactly("a=x", "b=x");
    }

    @Test
    void theManualsRetentionDropsFlightsOf2001() throws IOException {
        new ManualPage("retention.md").createFlights(api(), 0);
        api().append(
                        "flights",
                        "{\"origin\": \"new\", \"departure\": \""
                                + cluster.clock().instant() + "\"}");
        api().append("flights", "{\"origin\": \"old\", \"departure\": \"2001-01-01T00:00:00Z\"}");
        api().append("flights", "{\"origin\": \"timeless\"}");

        api().post("/periodictask/run?taskname=RetentionManager", "").ok();

        assertThat(api().rows("flights"))
                .extracting(row -> row.get("origin").asText())
                .containsExactly("new", "timeless");
    }

    private JsonNode lineage(String table) {
        return api().get("/segments/" + table + "/lineage").ok().json().get("lineageEntries");
    }

    private List<String> entriesNewestFirst(String table) {
        List<String> ids = new ArrayList<>();
        lineage(table).fieldNames().forEachRemaining(id -> ids.add(0, id));
        return ids;
    }

    private Reply revert(String table, String id) {
        return api().post("/segments/" + table + "/revertReplaceSegments?segmentLineageEntryId=" + id, "");
    }

    private Reply end(TestTable table, String id, String body) {
        return api().post("/segments/" + table.name() + "/endReplaceSegments?segmentLineageEntryId=" + id, body);
    }

    private Reply start(TestTable table, String body) {
        return api().post("/segments/" + table.name() + "/startReplaceSegments?type=REALTIME", body);
    }

    private Reply upload(TestTable table, String segment, List<String> rows) {
        return api().send(request(table, segment, rows));
    }

    private HttpRequest.Builder request(TestTable table, String segment, List<String> rows) {
        return api().request("/segments?tableName=" + table.name() + "&segmentName=" + segment)
                .header("Content-Type", "text/csv")
                .POST(BodyPublishers.ofString("key,seq,payload\n" + String.join("\n", rows)));
    }

    private Reply form(TestTable table, String fileName) {
        String body = "--cut\r\nContent-Disposition: form-data; name=\"segment\"" + fileName
                + "\r\n\r\nsome other kind of file\r\n--cut--\r\n";
        return api().post(
                        "/v2/segments?tableName=" + table.name(),
                        "multipart/form-data; boundary=cut",
                        body.getBytes(UTF_8));
    }

    private static String outcome(Reply reply) {
        return reply.ok().json().get("outcome").asText();
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
