package io.winnow.system.process;

import static io.winnow.system.process.Flights.PARTITIONS;
import static io.winnow.system.process.Flights.TABLE;
import static io.winnow.system.support.Api.MERGE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.system.support.Api;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** ZooKeeper, a controller, two servers and two minions, as six processes. They are slow to start, so one test has them. */
class SeparateRolesTest {
    private static final int BATCHES = 60;
    private static final String GUIDE_CONFIG = """
            {
              "tableName": "departures_REALTIME",
              "tableType": "REALTIME",
              "upsertConfig": {
                "mode": "FULL", // or "PARTIAL"
                "enableSnapshot": true
              },
              "task": {
                "taskTypeConfigsMap": {
                  "UpsertCompactMergeTask": {
                    "schedule": "0 */6 * ? * *",
                    "bufferTimePeriod": "2d",
                    "maxNumSegmentsPerTask": "10",
                    "maxNumRecordsPerTask": "50000000",
                    "maxNumRecordsPerSegment": "5000000",
                    "outputSegmentMaxSize": "200MB"
                  }
                }
              }
            }
            """;

    @RegisterExtension
    final Processes processes = new Processes();

    private final List<WinnowProcess> servers = new ArrayList<>();
    private final List<WinnowProcess> minions = new ArrayList<>();
    private Flights flights;
    private Api api;

    @Test
    void sixProcessesDoTheMainJob() throws Exception {
        flights = Flights.bundled();
        startCluster();

        theScheduleMergesAndDrops();
        aConfigFromPinotsGuideWorksAsPasted();
        readsOutliveAServer();
    }

    private void startCluster() throws IOException {
        String zooKeeper =
                processes.role("zookeeper", "clientPort=0", "dataDir=zookeeper").address();
        WinnowProcess controller = processes.role(
                "controller",
                "controller.zk.str=" + zooKeeper,
                "controller.port=0",
                "controller.data.dir=store",
                "controller.local.temp.dir=controller",
                "controller.task.scheduler.enabled=true",
                "controller.task.frequencyPeriod=1h");
        for (int index = 0; index < 2; index++) {
            servers.add(processes.role(
                    "server",
                    "pinot.zk.server=" + zooKeeper,
                    "pinot.server.adminapi.port=0",
                    "pinot.server.instance.dataDir=server-" + index));
            minions.add(processes.role(
                    "minion",
                    "pinot.zk.server=" + zooKeeper,
                    "pinot.minion.port=0",
                    "pinot.minion.max.concurrent.tasks.per.instance=1",
                    "dataDir=minion-" + index));
        }
        api = controller.api();
        servers.forEach(WinnowProcess::api);
        minions.forEach(WinnowProcess::api);
        assertThat(controller.complaints()).isEmpty();
        assertThat(servers).flatMap(WinnowProcess::complaints).isEmpty();
        assertThat(minions).flatMap(WinnowProcess::complaints).isEmpty();
    }

    private void theScheduleMergesAndDrops() {
        // No task yet: the periodic run would start one even without a schedule.
        flights.create(api, replicatedTable().without("task"));
        flights.load(api, TABLE, BATCHES);
        List<JsonNode> before = api.rows(TABLE);
        assertThat(Figures.of(before)).isEqualTo(flights.visible());
        assertThat(api.files(TABLE)).hasSize(BATCHES * PARTITIONS);
        assertThat(Figures.sum(api.files(TABLE), "rows")).isEqualTo(31_678);
        assertEachServerHoldsEverySegment();

        api.put("/tables/" + TABLE, replicatedTable().toString()).ok();
        Flights.awaitMerged(api);

        assertThat(api.segments(TABLE)).allMatch(name -> name.startsWith("compacted__"));
        List<JsonNode> after = api.rows(TABLE);
        assertThat(Figures.of(after)).isEqualTo(flights.visible());
        assertThat(sorted(after)).isEqualTo(sorted(before));
        assertEachServerHoldsEverySegment();
        List<JsonNode> tasks = Api.items(api.get("/tasks/" + MERGE).ok().json()).stream()
                .map(task -> api.awaitCompleted(task.get("taskId").asText()))
                .toList();
        assertThat(tasks).extracting(task -> task.get("triggeredBy").asText()).containsOnly("CRON_TRIGGER");
        assertThat(tasks.stream()
                        .flatMap(task -> task.findValuesAsText("minion").stream())
                        .distinct())
                .hasSameSizeAs(minions);
    }

    private void aConfigFromPinotsGuideWorksAsPasted() {
        ObjectNode schema = flights.example().schema().deepCopy();
        api.createSchema(schema.put("schemaName", "departures").toString());

        JsonNode answer = api.createTable(GUIDE_CONFIG);

        assertThat(answer.get("unrecognizedProperties")).isEmpty();
        assertThat(answer.path("warnings")).isEmpty();
        assertThat(answer.at("/schedules/0/inWords").asText()).isEqualTo("every 6 minutes");
        List<Instant> firings = Api.texts(answer.at("/schedules/0/nextFirings")).stream()
                .map(Instant::parse)
                .toList();
        assertThat(firings).hasSize(3);
        assertThat(Duration.between(firings.get(0), firings.get(1))).hasMinutes(6);
        assertThat(Duration.between(firings.get(1), firings.get(2))).hasMinutes(6);

        // The flights are older than the buffer of two days. The schedule may fire meanwhile; the result is the same.
        flights.load(api, "departures", 15);
        api.scheduleUntilAtRest("departures", MERGE);

        assertThat(api.segments("departures")).singleElement().asString().startsWith("compacted__");
        assertThat(Figures.sum(api.files("departures"), "rows"))
                .isEqualTo(flights.visible().rows());
        assertThat(Figures.of(api.rows("departures"))).isEqualTo(flights.visible());
    }

    /** ZooKeeper has yet to notice the death, and not even one 503 is allowed. */
    private void readsOutliveAServer() {
        servers.get(0).kill();

        for (int read = 0; read < 5; read++) {
            String rows = api.get("/tables/" + TABLE + "/rows").ok().text();
            assertThat(Figures.of(rows.lines().map(Api::json).toList())).isEqualTo(flights.visible());
        }
        api.append(TABLE, """
                {"departure":"2001-01-03 08:00:00","day":"2001-01-03","origin":"SFO","destination":"JFK","delay":1,"distance":2}
                """);
        assertThat(api.get("/tables/" + TABLE + "/rows").ok().text().lines().count())
                .isEqualTo(flights.visible().rows() + 1);
    }

    private void assertEachServerHoldsEverySegment() {
        Map<String, Long> expected = byName(api.files(TABLE), "segment", "validRows");
        for (WinnowProcess server : servers) {
            Api replica = server.api();
            Api.waitFor(replica.url() + " to hold every segment").untilAsserted(() -> {
                JsonNode counts = replica.post("/tables/" + TABLE + "_REALTIME/validDocIdsMetadata", "{}")
                        .ok()
                        .json();
                assertThat(byName(Api.items(counts), "segmentName", "totalValidDocs"))
                        .isEqualTo(expected);
            });
        }
    }

    private ObjectNode replicatedTable() {
        ObjectNode table = flights.scheduledTable();
        table.withObject("/segmentsConfig").put("replication", "2");
        return table;
    }

    private static Map<String, Long> byName(List<JsonNode> objects, String name, String count) {
        return objects.stream()
                .collect(Collectors.toMap(
                        object -> object.get(name).asText(),
                        object -> object.get(count).asLong()));
    }

    private static List<String> sorted(List<JsonNode> rows) {
        return rows.stream().map(JsonNode::toString).sorted().toList();
    }
}
