package io.winnow.system.policy;

import static io.winnow.system.policy.FailuresTest.appendEach;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.controller.ControllerSettings;
import io.winnow.system.support.Api;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Nobody has to ask why a table was not compacted. */
class ExplanationsTest extends OnSharedCluster {
    @Test
    void aWhatIfChangesThePlanAndNothingElse() {
        TestTable table = upsertTable().withMerge("bufferTimePeriod", "2d").create();
        List<String> segments = appendEach(table, 3);
        JsonNode plan = api().awaitInformedPlan(table.name(), Api.MERGE);
        assertThat(plan.findValuesAsText("code")).containsExactly("TOO_YOUNG", "TOO_YOUNG", "TOO_YOUNG");
        assertThat(Instant.parse(plan.at("/skipped/0/eligibleAt").asText()))
                .isAfter(cluster.clock().instant().plus(Duration.ofHours(47)));

        String whatIf = table.path() + "/plan?taskType=" + Api.MERGE;
        JsonNode tried = api().get(whatIf + "&bufferTimePeriod=0s&excludeSegments=.*__0__0__.*")
                .ok()
                .json();

        assertThat(Api.texts(tried.at("/subtasks/0/inputs"))).isEqualTo(segments.subList(1, 3));
        assertThat(tried.findValuesAsText("code")).containsExactly("EXCLUDED");
        assertThat(api().get(whatIf + "&bufferTime_period=0s").error(400, "INVALID_REQUEST"))
                .contains("Did you mean bufferTimePeriod?");
        assertThat(api().get(whatIf + "&colour=red").error(400, "INVALID_REQUEST"))
                .contains("colour", "no such setting");
        assertThat(table.scheduleMerge()).isEmpty();
    }

    @Test
    void statusAddsUpTheBacklogAndShowsEachPartitionsSnapshot() {
        TestTable table =
                upsertTable().withMerge("excludeSegments", ".*__0__0__.*").create();
        appendEach(table, 3);
        api().awaitInformedPlan(table.name(), Api.MERGE);
        List<Long> bytes = api().files(table.name()).stream()
                .map(file -> file.get("bytes").asLong())
                .toList();

        JsonNode before = mergeStatus(table);
        assertThat(counts(before)).containsExactly(2, 0, 1);
        assertThat(before.get("bytesAwaitingCompaction").asLong()).isEqualTo(bytes.get(1) + bytes.get(2));
        assertThat(before.get("bytesSkipped").asLong()).isEqualTo(bytes.get(0));
        assertThat(before.get("intervalCountAwaitingCompaction").asInt()).isPositive();
        assertThat(before.get("scheduleStatus").asText()).isEqualTo("NOT_ENABLED");
        assertThat(before.get("notices").toString()).contains("no schedule or other trigger");

        table.mergeUntilAtRest();
        assertThat(counts(mergeStatus(table))).containsExactly(0, 1, 1);
        JsonNode partition =
                api().get(table.path() + "/compactionStatus").ok().json().at("/partitions/0");
        assertThat(partition.get("segments").asInt()).isEqualTo(2);
        assertThat(partition.get("snapshotVersion").asLong()).isPositive();
        assertThat(partition.get("snapshotAgeMs").asLong(-1)).isNotNegative();
        assertThat(partition.get("commitsSinceSnapshot").asInt(-1)).isZero();
    }

    @Test
    void anExcludedTableSaysSoEverywhere() {
        TestTable table = upsertTable().create();
        appendEach(table, 2);
        api().post("/cluster/configs", "{\"controller.task.excludeTables\": \"(\"}")
                .error(400, "INVALID_PROPERTY");
        assertThat(api().post("/cluster/configs", "{\"controller.task.excludeTable\": \"x\"}")
                        .error(400, "INVALID_PROPERTY"))
                .contains("Did you mean controller.task.excludeTables?");
        cluster.setClusterConfig("controller.task.excludeTables", "tmp_.*|table.*");

        assertThat(api().plan(table.name(), Api.MERGE).get("blockedBy").asText())
                .contains("excludeTables");
        assertThat(mergeStatus(table).get("scheduleStatus").asText()).isEqualTo("SUSPENDED");
        assertThat(api().post("/tasks/schedule", "")
                        .ok()
                        .json()
                        .get("schedulingErrors")
                        .asText())
                .contains("excludeTables");
        assertThat(api().get("/tasks/" + Api.MERGE).ok().text()).doesNotContain(table.name() + "_REALTIME");
    }

    @Test
    void everyTriggerIsEchoedAndAScheduleThatCannotFireIsWarnedOf() throws IOException {
        cluster.controller()
                .restart(Map.of(
                        ControllerSettings.CRON_ENABLED.key(), "false", ControllerSettings.TASK_PERIOD.key(), "1h"));
        JsonNode answer = upsertTable()
                .create()
                .withMerge("schedule", "0 */6 * ? * *")
                .withMerge("triggerCommits", 5)
                .putConfig()
                .ok()
                .json();

        assertThat(Api.items(answer.get("schedules")).stream()
                        .filter(trigger -> trigger.get("taskType").asText().equals(Api.MERGE))
                        .map(trigger -> trigger.get("inWords").asText()))
                .containsExactly("every 6 minutes", "every 1 hour", "after every 5 appends");
        assertThat(answer.get("warnings").toString()).contains("controller.task.scheduler.enabled");
    }

    @Test
    void configHistoryTellsWhoChangedWhatAndOutlivesTheTable() {
        TestTable table = upsertTable().create().withMerge("bufferTimePeriod", "3h");
        api().send(api().request(table.path())
                        .header("Winnow-Author", "on-call")
                        .header("Winnow-Comment", "late data")
                        .PUT(BodyPublishers.ofString(table.configJson())))
                .ok();
        api().delete(table.path()).ok();

        List<JsonNode> history =
                Api.items(api().get(table.path() + "/configHistory").ok().json());

        assertThat(history.stream().map(edit -> edit.get("table").asText()))
                .containsExactly("REALTIME", "REALTIME", "REALTIME", "null");
        assertThat(history.get(0).get("config").isNull()).isTrue();
        assertThat(history.get(1).get("audit"))
                .isEqualTo(
                        Api.json("{\"author\": \"on-call\", \"comment\": \"late data\", \"address\": \"127.0.0.1\"}"));
        assertThat(history.get(1).get("config").findValuesAsText("bufferTimePeriod"))
                .containsExactly("3h");
        assertThat(api().get(table.path() + "/configHistory?count=1").ok().json())
                .hasSize(1);
        assertThat(api().get(table.path() + "/configHistory?interval=2001-01-01/2002-01-01")
                        .ok()
                        .json())
                .isEmpty();
    }

    @Test
    void anAdHocRunNeedsNoTaskInTheConfigAndKeepsItsName() {
        TestTable table =
                upsertTable().with("/task/taskTypeConfigsMap", Map.of()).create();
        appendEach(table, 2);
        table.replicas().agreedBitmaps();
        String request = """
                {"taskType": "%s", "tableName": "%s", "taskName": "one off", "taskConfigs": {"bufferTimePeriod": "0d"}}""".formatted(Api.MERGE, table.name());
        api().awaitInformedPlan(table.name(), Api.MERGE);

        String id = api().post("/tasks/execute", request)
                .ok()
                .json()
                .get(table.name() + "_REALTIME")
                .asText();

        assertThat(id).isEqualTo("Task_" + Api.MERGE + "_one off");
        assertThat(api().awaitCompleted(id.replace(" ", "%20"))
                        .get("triggeredBy")
                        .asText())
                .isEqualTo("ADHOC_TRIGGER");
        api().post("/tasks/execute", request).error(409, "ALREADY_EXISTS");
        assertThat(api().post("/tasks/execute", request.replace("one off", "again"))
                        .ok()
                        .json())
                .isEmpty();
        assertThat(table.segments()).hasSize(1);
        api().post("/tasks/execute", request.replace(Api.MERGE, "Nothing")).error(404, "NOT_FOUND");
    }

    private JsonNode mergeStatus(TestTable table) {
        return Api.items(api().get(table.path() + "/compactionStatus")
                        .ok()
                        .json()
                        .get("latestStatus"))
                .stream()
                .filter(status -> status.get("taskType").asText().equals(Api.MERGE))
                .findAny()
                .orElseThrow();
    }

    private static List<Integer> counts(JsonNode status) {
        return Stream.of("AwaitingCompaction", "Compacted", "Skipped")
                .map(name -> status.get("segmentCount" + name).asInt())
                .toList();
    }
}
