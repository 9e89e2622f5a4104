package io.winnow.system.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The settings that choose segments hold for every task type, in a config, a request and a dry run. */
class ChoosingTest extends OnSharedCluster {
    @Test
    void theManualsTableWaitsUntilItIsIdleAndKeepsItsNewestHours() throws IOException {
        new ManualPage("choosing.md").createFlights(api(), 0);
        ManualPage.appendFlights(api(), "flights", 6);
        List<String> appended = api().segments("flights");
        List<JsonNode> rows = api().rows("flights");

        // The fourth batch ends at 11:50 on the second day, and the last at 23:59.
        JsonNode busy = api().awaitInformedPlan("flights", Api.MERGE);
        assertThat(busy.findValuesAsText("code"))
                .containsExactly("NOT_IDLE", "NOT_IDLE", "NOT_IDLE", "NOT_IDLE", "NEAR_LATEST", "NEAR_LATEST");
        cluster.clock().skip(Duration.ofHours(1));
        assertThat(Instant.parse(busy.at("/skipped/0/eligibleAt").asText()))
                .isBetween(
                        cluster.clock().instant().minusSeconds(600),
                        cluster.clock().instant());

        assertThat(api().scheduleUntilAtRest("flights", Api.MERGE)).hasSize(1);
        assertThat(api().segments("flights"))
                .hasSize(3)
                .startsWith(appended.subList(4, 6).toArray(String[]::new));
        assertThat(api().plan("flights", Api.MERGE).findValuesAsText("code")).doesNotContain("NOT_IDLE");
        assertThat(api().rows("flights")).containsExactlyInAnyOrderElementsOf(rows);

        JsonNode secondDay = plan("flights", Api.MERGE, "&skipOffsetFromLatest=&partitions=2001-01-02T12/2001-01-03");
        assertThat(Api.texts(secondDay.at("/subtasks/0/inputs"))).isEqualTo(appended.subList(4, 6));
    }

    @Test
    void whereChoosesByStatisticsAndAnEmptiedSegmentIsDroppedAnyway() {
        TestTable table = upsertTable().create();
        String emptied = table.append("a,1,x");
        List<String> chosen = List.of(table.append("a,10,x", "b,1,x"), table.append("c,20,x"));
        String other = table.append("d,9,x");
        api().awaitInformedPlan(table.name(), Api.MERGE);

        JsonNode plan = plan(table.name(), Api.MERGE, "&where=seq%3E=10");
        assertThat(Api.texts(plan.get("drop"))).containsExactly(emptied);
        assertThat(plan.get("skipped").findValuesAsText("code")).containsExactly("NO_MATCH");

        String task = execute(table, Api.MERGE, "{\"where\": \"seq >= 10\"}")
                .ok()
                .json()
                .elements()
                .next()
                .asText();
        assertThat(Api.texts(api().awaitCompleted(task).at("/subtasks/0/inputs")))
                .isEqualTo(chosen);
        assertThat(table.segments()).contains(other).doesNotContain(emptied);
    }

    @Test
    void aPluginGetsThemTooAndAnotherTasksRewriteDoesNotHideAWrite() {
        TestTable table = keylessTable().create();
        List<String> inputs = List.of(table.append("a,1,x"), table.append("b,2,x"));
        table.script(List.of(inputs), ScriptedTask.copying(ScriptedTask.View.VALID_ROWS, rows -> rows));
        JsonNode before = plan(table.name(), ScriptedTask.TYPE, "&partition_idle_time=1h");
        assertThat(before.findValuesAsText("code")).containsExactly("NOT_IDLE", "NOT_IDLE");

        api().awaitCompleted(table.scheduleScript());

        assertThat(plan(table.name(), ScriptedTask.TYPE, "&partition_idle_time=1h")
                        .findValuesAsText("eligibleAt"))
                .containsExactly(before.at("/skipped/0/eligibleAt").asText());
    }

    @Test
    void whatCannotBeHonouredIsRefusedWhenItIsGiven() {
        TestTable table = upsertTable().create();

        assertThat(table.withMerge("where", "lower(payload) = 'x'").putConfig().error(400, "INVALID_TABLE_CONFIG"))
                .contains("where", "cannot decide", "lower(payload)");
        assertThat(execute(table, Api.MERGE, "{\"partitions\": \"1\"}").error(400, "INVALID_REQUEST"))
                .contains("partitions has the id 1");
        assertThat(execute(table, "RescaleTask", "{\"numPartitions\": 2, \"partition_idle_time\": \"1h\"}")
                        .error(400, "INVALID_REQUEST"))
                .contains("a rescale needs every segment, so leave out partition_idle_time");
    }

    private JsonNode plan(String table, String taskType, String settings) {
        return api().get("/tables/" + table + "/plan?taskType=" + taskType + settings)
                .ok()
                .json();
    }

    private Reply execute(TestTable table, String taskType, String settings) {
        return api().post(
                        "/tasks/execute",
                        "{\"taskType\": \"%s\", \"tableName\": \"%s\", \"taskConfigs\": %s}"
                                .formatted(taskType, table.name(), settings));
    }
}
