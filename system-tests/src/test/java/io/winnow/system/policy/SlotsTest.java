package io.winnow.system.policy;

import static io.winnow.system.policy.FailuresTest.appendEach;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.minion.MinionSettings;
import io.winnow.system.support.Api;
import io.winnow.system.support.Noise;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Who gets a minion's slots, and when. */
class SlotsTest extends OnSharedCluster {
    private static final String PER_MINION = ScriptedTask.TYPE + ".numConcurrentTasksPerInstance";

    private final Workers workers = new Workers();

    @Test
    void priorityComesFirstAndEqualTablesTakeTurns() {
        TestTable first = scripted(upsertTable(), 3);
        TestTable second = scripted(upsertTable(), 2);
        TestTable urgent = scripted(upsertTable().withScripted("taskPriority", 75), 2);
        List<String> tasks = new ArrayList<>(List.of(first.scheduleScript()));
        workers.awaitStarted(1);
        tasks.addAll(List.of(second.scheduleScript(), urgent.scheduleScript()));

        first.append("written,1,meanwhile");
        assertThat(first.visible()).contains("written=meanwhile");
        workers.letAllRun();
        tasks.forEach(api()::awaitCompleted);

        assertThat(workers.started())
                .isEqualTo(Stream.of(first, urgent, urgent, second, first, second, first)
                        .map(TestTable::name)
                        .toList());
    }

    @Test
    void theLimitPerMinionHoldsAcrossTasksAndActsAtOnce() throws IOException {
        cluster.setClusterConfig(PER_MINION, 2);
        List<String> tasks = Stream.of(1, 2, 3)
                .map(number -> scripted(upsertTable(), 2).scheduleScript())
                .toList();
        workers.awaitStarted(2);
        assertThat(awaitReason(tasks.get(2))).contains(PER_MINION);
        assertThat(workers.mostAtOnce()).isEqualTo(2);

        cluster.startMinion("Minion_1", Map.of(MinionSettings.SLOTS.key(), "1"));
        workers.awaitStarted(3);
        cluster.setClusterConfig(PER_MINION, 3);
        workers.awaitStarted(4);

        List<String> minions = tasks.stream()
                .flatMap(id -> api().task(id).findValuesAsText("minion").stream())
                .filter(id -> !id.equals("null"))
                .toList();
        assertThat(minions).containsExactlyInAnyOrder("Minion_0", "Minion_0", "Minion_0", "Minion_1");
        workers.letAllRun();
        tasks.forEach(api()::awaitCompleted);
    }

    @Test
    void slotsAreCappedPerTableAndPerType() {
        cluster.setClusterConfig(PER_MINION, 4);
        cluster.setClusterConfig(ScriptedTask.TYPE + ".maxTaskSlots", 3);
        String capped =
                scripted(upsertTable().withScripted("maxTaskSlots", 1), 3).scheduleScript();
        assertThat(awaitReason(capped)).contains("table uses all of its maxTaskSlots");
        String other = scripted(upsertTable(), 3).scheduleScript();
        assertThat(awaitReason(other)).contains("uses the 3 slots");
        workers.awaitStarted(3);

        workers.letAllRun();
        Stream.of(capped, other).forEach(api()::awaitCompleted);
        assertThat(workers.mostAtOnce()).isEqualTo(3);
    }

    @Test
    void suspendingStopsOneTablesWorkAndResumingRerunsItForFree() {
        TestTable table = scripted(upsertTable().withScripted("maxAttemptsPerTask", 1), 1);
        String id = table.scheduleScript();
        workers.awaitStarted(1);

        api().put(table.path() + "/tasks/ScriptedTask/suspend", "").ok();
        workers.awaitInterrupted(1);
        workers.letAllRun();
        api().awaitCompleted(scripted(upsertTable(), 1).scheduleScript());

        assertThat(awaitReason(id)).contains("suspended");
        JsonNode refused = api().post("/tasks/schedule?taskType=ScriptedTask&tableName=" + table.name(), "")
                .ok()
                .json();
        assertThat(refused.has(ScriptedTask.TYPE)).isFalse();
        assertThat(refused.get("schedulingErrors").asText()).contains("suspended");
        api().put(table.path() + "/tasks/ScriptedTask/resume", "").ok();
        assertThat(api().awaitCompleted(id).at("/subtasks/0/attempts").asInt()).isEqualTo(1);
    }

    /** At this rate the inputs would take hours, so only a limit that works leaves the subtask downloading. */
    @Test
    void aReadRateHoldsDownloadsBackAndDoesNotHoldUpACancel() throws IOException {
        cluster.startMinion(TestCluster.MINION, Map.of(MinionSettings.READ_RATE.key(), "10"));
        cluster.setClusterConfig(Api.MERGE + ".numConcurrentTasksPerInstance", 2);
        TestTable slow = upsertTable().create();
        slow.append(Noise.rows("a", 100, 1_000));
        slow.append(Noise.rows("b", 100, 1_000));
        String held = slow.scheduleMerge().orElseThrow();
        Api.waitFor("the subtask to start")
                .until(() -> api().task(held).get("state").asText().equals("IN_PROGRESS"));

        cluster.startMinion("Minion_1", Map.of(MinionSettings.READ_RATE.key(), "10MB"));
        TestTable quick = upsertTable().create();
        quick.append(Noise.rows("a", 100, 1_000));
        quick.append(Noise.rows("b", 100, 1_000));
        quick.merge();

        assertThat(quick.visible()).hasSize(200);
        assertThat(api().task(held).at("/subtasks/0/progress/percent").asInt(-1))
                .isZero();
        api().put("/tasks/task/" + held + "/cancel", "").ok();
        Api.waitFor("the attempt to end")
                .until(() -> cluster.logs().lines().stream().anyMatch(line -> line.contains(held + "_0 ends early")));
    }

    private TestTable scripted(TestTable table, int subtasks) {
        return table.script(
                appendEach(table.create(), subtasks).stream().map(List::of).toList(), workers);
    }

    private String awaitReason(String id) {
        return Api.waitFor("a reason")
                .until(() -> api().task(id), task -> task.hasNonNull("waitingFor"))
                .get("waitingFor")
                .asText();
    }
}
