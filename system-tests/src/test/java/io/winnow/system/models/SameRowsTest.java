package io.winnow.system.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.TestTable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One table and one set of merge settings give the same rows, and come to the same rest, whatever starts the work. */
class SameRowsTest extends ModelTest {
    private static final Duration PERIOD = Duration.ofMinutes(10);
    private static final List<List<String>> BATCHES = List.of(
            List.of("a,1,old", "b,1,old", "c,5,kept"),
            List.of("a,2,new", "c,4,late", "d,1,old"),
            List.of("b,2,DEL", "d,2,new", "e,1,old"),
            List.of("e,1,tie", "f,1,new", "a,1,late"));

    @Test
    void cron() {
        inBackground(upsertTable().withMerge("schedule", "* * * * * ?"), "CRON_TRIGGER");
    }

    @Test
    void continuous() {
        inBackground(upsertTable().withMerge("continuous", true), "CONTINUOUS_TRIGGER");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NUM_COMMITS", "NUM_COMMITS_AFTER_LAST_REQUEST"})
    void byCommitCount(String strategy) {
        TestTable table = upsertTable().withMerge("triggerCommits", 2).withMerge("triggerStrategy", strategy);
        inBackground(table, "COMMIT_TRIGGER");
        assertThat(tasks(table)).hasSize(2);
    }

    @Test
    void byCommitCountOrTime() {
        inBackground(upsertTable().withMerge("triggerCommits", 2).withMerge("triggerPeriod", "10m"), "COMMIT_TRIGGER");
    }

    @ParameterizedTest
    @CsvSource({"TIME_ELAPSED,", "NUM_AND_TIME, 2", "NUM_OR_TIME, 100"})
    void byElapsedTime(String strategy, Integer commits) {
        TestTable table = upsertTable().withMerge("triggerPeriod", "10m").withMerge("triggerStrategy", strategy);
        Optional.ofNullable(commits).ifPresent(count -> table.withMerge("triggerCommits", count));
        load(table, "COMMIT_TRIGGER", () -> {
            int before = tasks(table).size();
            staysTrue("no task before its time", () -> tasks(table).size() == before);
            cluster.clock().skip(PERIOD);
            awaitOneSegment(table);
        });
    }

    @Test
    void inline() {
        TestTable table = upsertTable().withMerge("triggerCommits", 2).withMerge("executionMode", "INLINE");
        load(table, "COMMIT_TRIGGER", () -> assertThat(table.segments()).hasSize(1));
    }

    @Test
    void planNowAndExecuteLater() {
        TestTable table = upsertTable().withMerge("triggerCommits", 2).withMerge("executionMode", "DEFERRED");
        load(table, "COMMIT_TRIGGER", () -> {
            Api.waitFor("a plan")
                    .until(() -> tasks(table).stream()
                            .anyMatch(task -> task.get("deferred").asBoolean()));
            staysTrue(
                    "the task to wait",
                    () -> tasks(table).get(0).get("state").asText().equals("NOT_STARTED"));
            winnow().run("run --mode execute").ok();
            awaitOneSegment(table);
        });
    }

    @Test
    void oneShotInSeparateSteps() {
        TestTable table = upsertTable();
        load(table, "MANUAL_TRIGGER", () -> {
            List<String> before = table.segments();
            assertThat(winnow().run("run --mode schedule").ok().out()).contains("1 task planned");
            staysTrue("nothing to run", () -> table.segments().equals(before));
            winnow().run(
                            "run --mode execute --task",
                            tasks(table).get(0).get("taskId").asText())
                    .ok();
            assertThat(table.segments()).hasSize(before.size() + 1);
            assertThat(winnow().run("run --mode schedule").ok().out())
                    .contains("0 tasks planned, " + before.size() + " segments dropped");
        });
    }

    @Test
    void oneShot() {
        TestTable table = upsertTable();
        load(
                table,
                "MANUAL_TRIGGER",
                () -> winnow().run("run --mode scheduleAndExecute").ok());
    }

    private void inBackground(TestTable table, String trigger) {
        load(table, trigger, () -> awaitOneSegment(table));
    }

    private static void awaitOneSegment(TestTable table) {
        Api.waitFor("both phases").until(() -> table.segments().size() == 1);
    }

    private void load(TestTable table, String trigger, Runnable afterEachPair) {
        table.create();
        for (int batch = 0; batch < BATCHES.size(); batch += 2) {
            table.append(BATCHES.get(batch));
            api().awaitInformedPlan(table.name(), Api.MERGE);
            table.append(BATCHES.get(batch + 1));
            afterEachPair.run();
        }
        assertThat(table.visible()).containsExactlyInAnyOrder("a=new", "c=kept", "d=new", "e=tie", "f=new");
        // The five rows and the tombstone.
        assertThat(api().files(table.name()))
                .map(file -> file.get("rows").asInt())
                .containsExactly(6);
        JsonNode plan = api().awaitInformedPlan(table.name(), Api.MERGE);
        assertThat(plan.get("subtasks")).isEmpty();
        assertThat(plan.get("drop")).isEmpty();
        assertThat(tasks(table))
                .map(task -> task.get("triggeredBy").asText() + " "
                        + task.get("state").asText())
                .containsOnly(trigger + " COMPLETED");
    }
}
