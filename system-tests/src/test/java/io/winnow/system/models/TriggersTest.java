package io.winnow.system.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What an append waits for, and when a trigger stays quiet. */
class TriggersTest extends ModelTest {
    @Test
    void anInlineAppendIsAnsweredAfterItsTaskHasCommittedAndNamesIt() {
        TestTable table = inlineTable();
        assertThat(append(table, "a").has("tasks")).isFalse();
        Gate gate = holdMerges(table);

        CompletableFuture<JsonNode> answer = CompletableFuture.supplyAsync(() -> append(table, "b"));
        gate.awaitArrival();
        staysTrue("the append to wait", () -> !answer.isDone());
        gate.open();

        JsonNode ran = answer.join().at("/tasks/0");
        assertThat(ran.get("state").asText()).isEqualTo("COMPLETED");
        assertThat(table.segments())
                .isEqualTo(TestTable.outputs(api().task(ran.get("taskId").asText())));
    }

    @Test
    void anInlineAppendSucceedsWithoutAMinionAndItsTaskRunsLater() throws IOException {
        TestTable table = inlineTable();
        append(table, "a");
        cluster.stopMinion(TestCluster.MINION);

        assertThat(append(table, "b").at("/tasks/0/notice").asText()).contains("No live minion");

        cluster.startMinion(TestCluster.MINION, Map.of());
        Api.waitFor("both phases").until(() -> table.segments().size() == 1);
    }

    @Test
    void anInlineAppendStopsWaitingWhenTheLastMinionLeaves() {
        TestTable table = inlineTable();
        append(table, "a");
        Gate gate = holdMerges(table);
        CompletableFuture<JsonNode> answer = CompletableFuture.supplyAsync(() -> append(table, "b"));
        gate.awaitArrival();

        cluster.stopMinion(TestCluster.MINION);

        assertThat(answer.join().at("/tasks/0/notice").asText()).contains("No live minion");
    }

    @Test
    void aTriggerIsNotUsedUpWhileCountsAreUnknown() throws IOException {
        TestTable table = inlineTable();
        append(table, "a");
        cluster.stopServers();
        assertThat(append(table, "b").at("/tasks/0/notice").asText()).contains("No server");

        cluster.servers().get(0).start();
        api().awaitInformedPlan(table.name(), Api.MERGE);

        assertThat(append(table, "c").at("/tasks/0/state").asText()).isEqualTo("COMPLETED");
    }

    @Test
    void whatATriggeredTaskEmptiesIsDroppedOnceAServerIsBack() throws IOException {
        TestTable table = upsertTable().withMerge("triggerCommits", 2).create();
        append(table, "a");
        Gate gate = holdMerges(table);
        append(table, "b");
        gate.awaitArrival();
        cluster.stopServers();
        gate.open();
        api().awaitCompleted(tasks(table).get(0).get("taskId").asText());
        staysTrue("uncounted inputs to stay", () -> table.segments().size() == 3);

        cluster.servers().get(0).start();
        api().awaitInformedPlan(table.name(), Api.MERGE);
        cluster.clock().skip(Duration.ofMinutes(1));

        Api.waitFor("the drop").until(() -> table.segments().size() == 1);
    }

    @Test
    void anAsynchronousAppendDoesNotWaitForAHeldTask() {
        TestTable table = upsertTable().withMerge("triggerCommits", 2).create();
        append(table, "a");
        Gate gate = holdMerges(table);

        append(table, "b");
        gate.awaitArrival();
        append(table, "c");

        assertThat(append(table, "d").has("tasks")).isFalse();
        assertThat(table.visible()).hasSize(4);
        assertThat(tasks(table)).map(task -> task.get("state").asText()).contains("IN_PROGRESS");
    }

    @Test
    void onAnIdleTableOnlyTimeFiresAndOnlyOnceAPeriod() {
        TestTable byTime = upsertTable().withMerge("triggerPeriod", "10m").create();
        TestTable byCount = upsertTable().withMerge("triggerCommits", 2).create();
        TestTable byBoth = upsertTable()
                .withMerge("triggerCommits", 2)
                .withMerge("triggerPeriod", "10m")
                .withMerge("triggerStrategy", "NUM_AND_TIME")
                .create();
        append(byCount, "a");
        append(byBoth, "a");

        cluster.clock().skip(Duration.ofMinutes(35));
        JsonNode first = Api.waitFor("a run").until(() -> lastRun(byTime), time -> !time.isNull());
        cluster.clock().skip(Duration.ofMinutes(5));

        staysTrue(
                "no other run",
                () -> lastRun(byTime).equals(first)
                        && lastRun(byCount).isNull()
                        && lastRun(byBoth).isNull());
    }

    private JsonNode lastRun(TestTable table) {
        return api().get(table.path() + "/compactionStatus")
                .ok()
                .json()
                .get("latestStatus")
                .valueStream()
                .filter(status -> status.get("taskType").asText().equals(Api.MERGE))
                .findFirst()
                .orElseThrow()
                .get("lastRunAt");
    }

    private TestTable inlineTable() {
        return upsertTable()
                .withMerge("triggerCommits", 2)
                .withMerge("executionMode", "INLINE")
                .create();
    }

    /** Lets the next append store its segment, and holds the file after it, which is a merge's output. */
    private Gate holdMerges(TestTable table) {
        api().awaitInformedPlan(table.name(), Api.MERGE);
        Gate gate = cluster.store().gate();
        AtomicInteger files = new AtomicInteger();
        cluster.store().on(HookedStore.Moment.BEFORE_PUT, ".parquet", key -> {
            if (files.incrementAndGet() == 2) {
                gate.pass();
            }
        });
        return gate;
    }

    private JsonNode append(TestTable table, String key) {
        return api().append(table.name(), "{\"key\": \"%s\", \"seq\": 1}".formatted(key));
    }
}
