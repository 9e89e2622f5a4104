package io.winnow.system.pinot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Instances, their tags and their states. */
class InstancesTest extends OperatorTest {
    private static final String SHARED = "/instances/" + MINION;

    private final Gate gate = new Gate();

    @Test
    void everyRoleIsListedWithoutItsInternalTags() {
        String controller = "Controller_127.0.0.1_" + api().url().getPort();
        int port = cluster.minion(MINION).url().getPort();

        assertThat(names("/instances")).contains(controller, "Server_0", "Server_1", MINION);
        assertThat(names("/liveinstances")).containsExactly(controller, MINION, "Server_0", "Server_1");
        assertThat(get(SHARED)).isEqualTo(json("""
                {'instanceName':'Minion_0','hostName':'127.0.0.1','enabled':true,'port':'%d','tags':['minion_untagged'],
                'pools':null,'adminPort':%<d,'grpcPort':-1}""", port));
        assertThat(get("/instances/Server_0").get("tags")).isEmpty();
        assertThat(get("/instances/" + controller).get("adminPort").asInt())
                .isEqualTo(api().url().getPort());
        assertThat(get("/minions/status?status=online")).isEqualTo(json("""
                {'currentMinionCount':1,'minionStatus':[{'instanceId':'Minion_0','host':'127.0.0.1','port':%d,
                'runningTaskCount':0,'status':'ONLINE'}]}""", port));
    }

    @Test
    void badRequestsChangeNothing() {
        JsonNode before = get(SHARED);

        api().get("/instances/Minion_none").error(404, "NOT_FOUND");
        api().put("/instances/Minion_none/updateTags?tags=a", "").error(404, "NOT_FOUND");
        api().put(SHARED + "/updateTags", "").error(400, "INVALID_REQUEST");
        api().put(SHARED + "/updateTags?tags=a,winnow_server", "").error(400, "INVALID_REQUEST");
        api().put(SHARED + "/state?state=pause", "").error(400, "INVALID_REQUEST");
        api().put("/instances/Server_0/state?state=drain", "").error(400, "INVALID_REQUEST");
        assertThat(api().delete(SHARED).error(409, "IN_USE")).contains("still live");

        assertThat(get(SHARED)).isEqualTo(before);
        assertThat(names("/instances")).doesNotContain("Minion_none");
    }

    @Test
    void aTagRoutesWorkToItsMinionWhichCanBeDroppedOnceItHasStopped() throws IOException {
        cluster.startMinion("Minion_big", Map.of());
        assertThat(put("/instances/Minion_big/updateTags?tags=big,fast"))
                .isEqualTo("Updated tags: [big, fast] for instance: Minion_big");
        assertThat(names("/instances?tag=fast")).containsExactly("Minion_big");

        String tagged = withSubtasks(
                        keylessTable().withScripted("minionInstanceTag", "big").create(), 2, COPY)
                .scheduleScript();
        String untagged = withSubtasks(keylessTable().create(), 2, COPY).scheduleScript();

        assertThat(api().awaitCompleted(tagged).findValuesAsText("minion")).containsOnly("Minion_big");
        assertThat(api().awaitCompleted(untagged).findValuesAsText("minion")).containsOnly(MINION);

        cluster.stopMinion("Minion_big");
        assertThat(get("/minions/status?status=OFFLINE").findValuesAsText("instanceId"))
                .contains("Minion_big");
        assertThat(get("/tasks/subtask/" + tagged + "/progress")
                        .get(tagged + "_0")
                        .asText())
                .isEqualTo("No status from worker: Minion_big. Got status: COMPLETED from Helix");
        assertThat(delete("/instances/Minion_big")).isEqualTo("Successfully dropped instance");
        assertThat(names("/instances")).doesNotContain("Minion_big");
    }

    @Test
    void aDrainedMinionFinishesItsSubtaskAndGetsItsTagsBackWhenEnabled() {
        put(SHARED + "/updateTags?tags=minion_untagged,spare");
        String task = startTwoSubtasks();

        assertThat(put(SHARED + "/state?state=drain")).isEqualTo("Request to drain instance 'Minion_0' is successful");
        put(SHARED + "/state?state=DRAIN");

        assertThat(Api.texts(get(SHARED).get("tags"))).containsExactly("minion_drained");
        JsonNode drained = get("/minions/status?status=DRAINED&includeTaskCounts=true");
        assertThat(drained.findValuesAsText("instanceId")).containsExactly(MINION);
        assertThat(drained.findValuesAsText("runningTaskCount")).containsExactly("1");
        onlyTheFirstRunsUntilEnabled(task);
        assertThat(Api.texts(get(SHARED).get("tags"))).containsExactly("minion_untagged", "spare");
    }

    @Test
    void aDisabledMinionGetsNoNewSubtask() {
        String task = startTwoSubtasks();

        put(SHARED + "/state?state=disable");

        assertThat(get(SHARED).get("enabled").asBoolean()).isFalse();
        onlyTheFirstRunsUntilEnabled(task);
    }

    @Test
    void aServerKeepsServingWhenItsTagsAreReplaced() {
        try {
            put("/instances/Server_0/updateTags?tags=north_REALTIME");
            put("/instances/Server_1/updateTags?tags=north_REALTIME");
            TestTable table = upsertTable().create();
            table.append("a,1,x");

            assertThat(table.visible()).containsExactly("a=x");
            assertThat(names("/instances?tag=north_REALTIME")).containsExactly("Server_0", "Server_1");
        } finally {
            put("/instances/Server_0/updateTags?tags=");
            put("/instances/Server_1/updateTags?tags=");
        }
    }

    @Test
    void aDisabledServerIsNoLongerAskedUntilItIsEnabled() {
        TestTable table = upsertTable().create();
        table.append("a,1,x");

        // Each in turn, since either may be the first to be asked. The second turn needs the first server back.
        for (List<String> pair : List.of(List.of("Server_0", "Server_1"), List.of("Server_1", "Server_0"))) {
            try {
                put("/instances/" + pair.get(0) + "/state?state=disable");
                awaitCountsFrom(table, pair.get(1));
                assertThat(table.visible()).containsExactly("a=x");
            } finally {
                put("/instances/" + pair.get(0) + "/state?state=enable");
            }
        }
    }

    private void awaitCountsFrom(TestTable table, String server) {
        Api.waitFor(server + " to be the first replica")
                .until(() -> api().get(table.path() + "/validDocIdsMetadata")
                        .json()
                        .at("/0/instanceId")
                        .asText()
                        .equals(server));
    }

    private String startTwoSubtasks() {
        String task =
                withSubtasks(keylessTable().create(), 2, copyingAfter(gate)).scheduleScript();
        gate.awaitArrival();
        return task;
    }

    private void onlyTheFirstRunsUntilEnabled(String task) {
        gate.open();
        Api.waitFor("the first subtask to complete while the second finds no minion")
                .until(() -> {
                    JsonNode now = api().task(task);
                    return now.at("/subtasks/0/state").asText().equals("COMPLETED")
                            && now.get("waitingFor").asText().contains("No live minion");
                });
        assertThat(get("/tasks/subtask/" + task + "/state")).isEqualTo(json("{'%s_0':'COMPLETED','%<s_1':null}", task));

        put(SHARED + "/state?state=enable");
        assertThat(api().awaitCompleted(task).findValuesAsText("attempts")).containsExactly("1", "1");
    }

    private List<String> names(String path) {
        return Api.texts(get(path).get("instances"));
    }
}
