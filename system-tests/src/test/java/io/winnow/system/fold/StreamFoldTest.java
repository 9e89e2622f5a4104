package io.winnow.system.fold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.KafkaBroker;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The rows come over HTTP, so that each commit is known. To a fold, a topic's commits are the same. */
class StreamFoldTest extends OnSharedCluster {
    private static final String FOLD = "StreamFoldTask";
    private static final String SETTINGS = "/task/taskTypeConfigsMap/" + FOLD + "/";

    @Test
    void anUpsertTableIsFoldedWithNoTaskConfigAndItsSmallFilesGo() {
        TestTable table = withStream(upsertTable())
                .withMerge("bufferTimePeriod", "2d")
                .with("/tableIndexConfig/sortedColumn", List.of("payload"))
                .create();
        api().put(table.path() + "/tasks/" + FOLD + "/suspend", "").ok();
        List<Path> files = new ArrayList<>();
        files.add(table.file(table.append("gone,1,old", "k0,0,old")));
        files.add(table.file(table.append("gone,5,DEL")));
        for (int index = 0; index < 9; index++) {
            files.add(table.file(table.append("k%d,1,%d".formatted(index, 9 - index))));
        }
        table.append("k9,1,0");
        api().awaitInformedPlan(table.name(), FOLD);

        api().put(table.path() + "/tasks/" + FOLD + "/resume", "").ok();
        cluster.clock().skip(Duration.ofMinutes(1));
        awaitSegments(table.name(), 1);

        List<String> sorted = List.of("k9=0", "k8=1", "k7=2", "k6=3", "k5=4", "k4=5", "k3=6", "k2=7", "k1=8", "k0=9");
        assertThat(table.visible()).isEqualTo(sorted);
        assertThat(files).allMatch(Files::exists);
        cluster.clock().skip(Duration.ofMinutes(11));
        Api.waitFor("the sweep").until(() -> files.stream().noneMatch(Files::exists));

        table.append("gone,3,late", "tail,1,z");
        cluster.clock().skip(Duration.ofHours(6));
        awaitSegments(table.name(), 1);

        assertThat(table.visible()).hasSize(11).containsAll(sorted).endsWith("tail=z");
        assertThat(api().plan(table.name(), FOLD).findValuesAsText("code")).containsExactly("FINAL");
        assertThat(cluster.logs().lines()).noneMatch(line -> line.contains(FOLD));
    }

    @Test
    void withNoMinionTheStatusSaysSoAndNothingStaysClaimed() throws IOException {
        TestTable table = withStream(keylessTable())
                .with(SETTINGS + "numSegmentsPerFold", "2")
                .create();
        table.append("a,1,x");
        table.append("b,1,x");
        cluster.stopMinion(TestCluster.MINION);
        String waiting = api().post("/tasks/schedule?taskType=" + FOLD + "&tableName=" + table.name(), "")
                .ok()
                .json()
                .get(FOLD)
                .asText();

        cluster.clock().skip(Duration.ofMinutes(1));

        assertThat(api().awaitTask(waiting).get("state").asText()).isEqualTo("CANCELLED");
        Api.waitFor("the warning")
                .until(() -> cluster.logs().lines().stream().anyMatch(line -> line.contains(FOLD + " cannot fold")));
        assertThat(status(table).get("unfinishedTasks")).isEmpty();
        assertThat(Api.texts(status(table).get("notices")))
                .singleElement()
                .asString()
                .contains("No live minion");

        assertThat(api().get(table.path() + "/plan").ok().json())
                .as("the plan of the one type that the config names")
                .isEqualTo(api().plan(table.name(), ScriptedTask.TYPE));

        table.with(SETTINGS + "enabled", "false").putConfig().ok();
        assertThat(status(table).get("scheduleStatus").asText()).isEqualTo("SUSPENDED");
        assertThat(status(table).at("/skippedBy/DISABLED").asInt()).isEqualTo(2);

        cluster.startMinion(TestCluster.MINION, Map.of());
        table.with(SETTINGS + "enabled", "true").putConfig().ok();
        Api.waitFor("a fold").until(() -> {
            cluster.clock().skip(Duration.ofSeconds(10));
            return table.segments().size() == 1;
        });
        assertThat(table.visible()).containsExactly("a=x", "b=x");
    }

    @Test
    void theEndOfAFoldStartsTheNextAndSoDoesACommit() {
        TestTable table = withStream(keylessTable())
                .with(SETTINGS + "numSegmentsPerFold", "2")
                .with(SETTINGS + "triggerCommits", "1000")
                .with(SETTINGS + "triggerPeriod", "1h")
                .create();
        table.append("a,1,x", "b,1,x");
        table.append("c,1,x");
        table.append("d,1,x");

        api().schedule(table.name(), FOLD).orElseThrow();
        awaitSegments(table.name(), 1);

        table.with(SETTINGS + "triggerCommits", "1").putConfig().ok();
        table.append(TestTable.each(0, 4, "k%d,1,x"));
        awaitSegments(table.name(), 1);
        assertThat(table.visible()).containsExactly("a=x", "b=x", "c=x", "d=x", "k0=x", "k1=x", "k2=x", "k3=x");
    }

    @Test
    void uploadsAndOtherTasksOutputsAreLeftAloneSoTheirRevertsStillWork() {
        TestTable table = withStream(keylessTable())
                .schemaWith("/dateTimeFieldSpecs", Api.json("""
                        [{"name": "at", "dataType": "TIMESTAMP", "format": "TIMESTAMP", "granularity": "1:SECONDS"}]"""))
                .create();
        String realtime = table.name() + "_REALTIME";
        api().createTable("{\"tableName\": \"%s\", \"tableType\": \"OFFLINE\"}".formatted(table.name()));
        append(realtime, "moved,2001-01-01T00:00:00Z\nkept,2999-01-01T00:00:00Z");
        execute(realtime, "RealtimeToOfflineSegmentsTask", "{}");
        append(realtime, "rolled,2002-01-01T00:00:00Z");
        append(realtime, "up,2002-01-01T01:00:00Z");
        execute(realtime, "MergeRollupTask", "{\"day.bucketTimePeriod\": \"1d\", \"day.mergeType\": \"rollup\"}");
        api().post(
                        "/segments?tableType=REALTIME&segmentName=upload&tableName=" + table.name(),
                        "text/csv",
                        csv("upload,"))
                .ok();
        List<String> others = api().segments(realtime);
        List<String> entries = lineage(realtime);
        assertThat(others).hasSize(3);
        assertThat(entries).hasSize(2);

        append(realtime, "a,2003-01-01T00:00:00Z");
        append(realtime, "b,2003-01-01T00:00:00Z");
        cluster.clock().skip(Duration.ofHours(7));
        awaitSegments(realtime, 4);
        cluster.clock().skip(Duration.ofMinutes(11));
        Api.waitFor("the fold's lineage to go").until(() -> lineage(realtime).equals(entries));
        assertThat(api().segments(realtime)).containsAll(others);

        entries.forEach(
                id -> api().post("/segments/" + realtime + "/revertReplaceSegments?segmentLineageEntryId=" + id, "")
                        .ok());

        assertThat(api().rows(realtime))
                .extracting(row -> row.get("key").asText())
                .containsExactlyInAnyOrder("moved", "kept", "rolled", "up", "upload", "a", "b");
        assertThat(api().rows(table.name() + "_OFFLINE")).isEmpty();
    }

    @Test
    void theManualsConfigIsTakenWholeAndItsAnswerNamesTheTrigger() throws IOException {
        KafkaBroker.shared().createTopic("foldedFlights", 1);
        api().createSchema(Files.readString(Path.of("..", "examples", "flights", "schema.json")));
        String config = new ManualPage("stream-folding.md").json(0);
        assertThat(config).contains("localhost:9092");

        JsonNode answer = api().createTable(
                        config.replace("localhost:9092", KafkaBroker.shared().address())
                                .replace("topic.name\": \"flights", "topic.name\": \"foldedFlights"));

        assertThat(answer.get("unrecognizedProperties")).isEmpty();
        assertThat(answer.toString())
                .contains(FOLD, "after every 24 appends or every")
                .doesNotContain("no effect");
    }

    private static TestTable withStream(TestTable table) {
        KafkaBroker.shared().createTopic(table.name(), 1);
        return table.with(
                "/tableIndexConfig/streamConfigs", Api.json(KafkaBroker.shared().streamConfigs(table.name())));
    }

    private void awaitSegments(String table, int count) {
        Api.waitFor(count + " segments").until(() -> api().segments(table).size() == count);
    }

    private JsonNode status(TestTable table) {
        return Api.items(api().get(table.path() + "/compactionStatus")
                        .ok()
                        .json()
                        .get("latestStatus"))
                .stream()
                .filter(type -> type.get("taskType").asText().equals(FOLD))
                .findAny()
                .orElseThrow();
    }

    private void append(String table, String rows) {
        api().append(table, "text/csv", csv(rows));
    }

    private static byte[] csv(String rows) {
        return ("key,at\n" + rows).getBytes(UTF_8);
    }

    private void execute(String table, String taskType, String settings) {
        String request = "{\"taskType\": \"%s\", \"tableName\": \"%s\", \"taskConfigs\": %s}"
                .formatted(taskType, table, settings);
        api().awaitCompleted(api().post("/tasks/execute", request)
                .ok()
                .json()
                .get(table)
                .asText());
    }

    private List<String> lineage(String table) {
        return api().get("/segments/" + table + "/lineage").ok().json().get("lineageEntries").properties().stream()
                .map(Map.Entry::getKey)
                .toList();
    }
}
