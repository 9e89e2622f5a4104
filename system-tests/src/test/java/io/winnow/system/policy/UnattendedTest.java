package io.winnow.system.policy;

import static io.winnow.system.policy.FailuresTest.appendEach;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Schedules that fire while part of the cluster is away. */
class UnattendedTest extends OnSharedCluster {
    @Test
    void aNightlyFiringThatFindsNoServerIsMadeUpWhenOneIsBack() throws IOException {
        int hour = cluster.clock()
                .instant()
                .plus(Duration.ofHours(12))
                .atZone(cluster.clock().getZone())
                .getHour();
        TestTable table =
                upsertTable().withMerge("schedule", "0 " + hour + " * * *").create();
        appendEach(table, 2);
        cluster.stopServers();

        cluster.clock().skip(Duration.ofHours(13));
        Api.waitFor("a run that knows no counts")
                .until(() -> cluster.logs().lines().stream().anyMatch(line -> line.contains("VALID_ROWS_UNKNOWN=2")));
        cluster.rebuildServers();

        Api.waitFor("the merge").until(() -> table.segments().size() == 3);
    }

    @Test
    void withNoMinionOnlyAFewTasksPileUp() {
        cluster.stopMinion(TestCluster.MINION);
        TestTable table = upsertTable().withMerge("maxNumSegmentsPerTask", 2).create();
        appendEach(table, 20);
        api().awaitInformedPlan(table.name(), Api.MERGE);
        for (int count = 0; count < 8; count++) {
            api().post("/tasks/schedule?taskType=" + Api.MERGE, "").ok();
        }

        table.withMerge("schedule", "* * * * * ?").putConfig().ok();

        Api.waitFor("a firing to hold back")
                .until(() ->
                        cluster.logs().lines().stream().anyMatch(line -> line.contains("8 tasks are already waiting")));
        assertThat(Api.items(api().get("/tasks?tableName=" + table.name()).ok().json()))
                .hasSize(8);
    }

    @Test
    void statusStillAnswersWhenAGeneratorFails() {
        TestTable table = upsertTable().create();
        String segment = table.append("a,1,x");
        table.script(List.of(List.of(segment), List.of(segment)), new Workers());

        JsonNode types =
                api().get(table.path() + "/compactionStatus").ok().json().get("latestStatus");

        assertThat(types.findValuesAsText("taskType")).contains(ScriptedTask.TYPE, Api.MERGE);
        assertThat(types.at("/0/notices").toString()).contains("ScriptedTask planned work on " + segment);
    }

    @Test
    void anAdHocRunOnASuspendedTableSaysWhyNot() {
        TestTable table = upsertTable().create();
        api().put(table.path() + "/tasks/" + Api.MERGE + "/suspend", "").ok();

        Reply reply = api().post(
                        "/tasks/execute",
                        "{\"taskType\": \"%s\", \"tableName\": \"%s\"}".formatted(Api.MERGE, table.name()));

        assertThat(reply.error(409, "IN_USE")).contains("suspended");
    }
}
