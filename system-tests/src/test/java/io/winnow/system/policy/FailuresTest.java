package io.winnow.system.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.controller.ControllerSettings;
import io.winnow.minion.MinionSettings;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.system.support.Api;
import io.winnow.system.support.Damage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestServer;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What follows when subtasks fail: honest status, quarantine, dead letters, and the rest carrying on. */
class FailuresTest extends OnSharedCluster {
    private static final TaskExecutor COPY = ScriptedTask.copying(ScriptedTask.View.VALID_ROWS, rows -> rows);

    @Test
    void aDamagedSegmentBacksItsTableOffWhileAnotherFinishesOnTheOneSlot() throws IOException {
        cluster.startMinion(TestCluster.MINION, Map.of(MinionSettings.SLOTS.key(), "1"));
        TestTable bad = upsertTable().create();
        TestTable sound = upsertTable().create();
        List<String> segments = appendEach(bad, 4);
        appendEach(sound, 4);
        damageEverywhere(bad, segments.get(0));

        Stream.of(bad, sound)
                .forEach(table ->
                        table.withMerge("schedule", "* * * * * ?").putConfig().ok());
        Api.waitFor("the sound table to be merged").until(() -> sound.segments().size() == 1);
        Api.waitFor("the rest of the damaged table to be merged")
                .until(() -> bad.segments().size() == 2);

        assertThat(bad.segments()).contains(segments.get(0));
        assertThat(tasksOf(bad, "FAILED")).hasSize(1);
        JsonNode skip = skipOf(bad, segments.get(0));
        assertThat(skip.get("code").asText()).isEqualTo("QUARANTINED");
        assertThat(skip.get("reason").asText()).contains(segments.get(0), "CRC");
        assertThat(Instant.parse(skip.get("eligibleAt").asText()))
                .isAfter(cluster.clock().instant().plusSeconds(200));
    }

    @Test
    void oneBadCrcAmongThreeSubtasksFailsTheTaskAndCommitsTheOtherTwo() throws IOException {
        TestTable table = upsertTable()
                .withMerge("maxNumSegmentsPerTask", 2)
                .withMerge("maxNumGroupsPerPartition", 3)
                .create();
        List<String> segments = appendEach(table, 6);
        damageEverywhere(table, segments.get(3));

        JsonNode task = api().awaitTask(table.scheduleMerge().orElseThrow());

        assertThat(task.get("state").asText()).isEqualTo("FAILED");
        Map<String, List<JsonNode>> byState = Api.items(task.get("subtasks")).stream()
                .collect(Collectors.groupingBy(subtask -> subtask.get("state").asText()));
        assertThat(byState.get("COMPLETED"))
                .hasSize(2)
                .allMatch(subtask ->
                        table.segments().contains(subtask.at("/outputs/0").asText()));
        assertThat(byState.get("FAILED"))
                .singleElement()
                .satisfies(subtask -> assertThat(subtask.get("error").asText()).contains(segments.get(3)));
    }

    @Test
    void aTaskWithAMisspeltTagSaysWhatItWaitsForAndRunsOnceThatIsCorrected() {
        TestTable table =
                upsertTable().withMerge("minionInstanceTag", "minion_untaged").create();
        appendEach(table, 2);
        api().awaitInformedPlan(table.name(), Api.MERGE);

        JsonNode answer =
                api().post("/tasks/schedule?taskType=" + Api.MERGE, "").ok().json();
        String id = answer.get(Api.MERGE).asText();

        assertThat(answer.get("schedulingErrors").asText()).contains("tag minion_untaged");
        JsonNode task =
                Api.waitFor("a reason").until(() -> api().task(id), waiting -> waiting.hasNonNull("waitingFor"));
        assertThat(task.get("state").asText()).isEqualTo("NOT_STARTED");
        assertThat(task.get("waitingFor").asText())
                .contains("No live minion has the tag minion_untaged", "have minion_untagged");
        assertThat(api().get(table.path() + "/compactionStatus").ok().text()).contains("tag minion_untaged");

        table.withMerge("minionInstanceTag", "minion_untagged").putConfig().ok();
        api().awaitCompleted(id);
    }

    @Test
    void repeatedFailuresMakeADeadLetterThatARequestOrARestartReplays() throws IOException {
        TestTable table = upsertTable()
                .withScripted("maxAttemptsPerTask", 2)
                .withScripted("maxFailuresBeforeDeadLetter", 2)
                .create();
        List<String> segments = appendEach(table, 1);
        AtomicInteger attempts = new AtomicInteger();
        table.script(List.of(segments), context -> {
            throw new IllegalStateException("attempt " + attempts.incrementAndGet());
        });

        failUntilDeadLetter(table);
        assertThat(attempts).hasValue(4);
        cluster.clock().skip(Duration.ofHours(1));
        assertThat(api().schedule(table.name(), ScriptedTask.TYPE)).isEmpty();
        assertThat(api().plan(table.name(), ScriptedTask.TYPE)
                        .at("/skipped/0/code")
                        .asText())
                .isEqualTo("DEAD_LETTER");
        assertThat(Api.texts(api().post(table.path() + "/quarantine/replay", "")
                        .ok()
                        .json()
                        .get("replayed")))
                .isEqualTo(segments);

        failUntilDeadLetter(table);
        cluster.controller().restart(Map.of(ControllerSettings.REPLAY_DEAD_LETTERS.key(), "false"));
        assertThat(quarantine(table)).hasSize(1);
        cluster.controller().restart(Map.of());
        Api.waitFor("the dead letter to be replayed")
                .until(() -> quarantine(table).isEmpty());
        api().awaitCompleted(table.script(List.of(segments), COPY).scheduleScript());
    }

    @Test
    void aTimeoutStopsTheWorkUsesAnAttemptAndQuarantinesBriefly() {
        cluster.setClusterConfig(ScriptedTask.TYPE + ".timeoutMs", 60_000);
        cluster.setClusterConfig(ScriptedTask.TYPE + ".minion_untagged.maxAttemptsPerTask", 2);
        TestTable table = upsertTable().create();
        Workers workers = new Workers();
        String id = table.startRewrite(appendEach(table, 1), workers);

        for (int attempt = 1; attempt <= 2; attempt++) {
            workers.awaitStarted(attempt);
            cluster.clock().skip(Duration.ofSeconds(61));
            workers.awaitInterrupted(attempt);
        }

        JsonNode task = api().awaitTask(id);
        assertThat(task.get("state").asText()).isEqualTo("TIMEOUT");
        assertThat(task.at("/subtasks/0/error").asText()).contains("after 1 minute", "timeoutMs");
        assertThat(Instant.parse(quarantine(table).get(0).get("until").asText()))
                .isBefore(cluster.clock().instant().plusSeconds(31));
    }

    @Test
    void aCancelledTaskStopsItsWorkAndFreesItsInputs() {
        TestTable table = upsertTable().create();
        List<String> segments = appendEach(table, 2);
        Workers workers = new Workers();
        String id =
                table.script(segments.stream().map(List::of).toList(), workers).scheduleScript();
        workers.awaitStarted(1);

        api().put("/tasks/task/" + id + "/cancel", "").ok();

        workers.awaitInterrupted(1);
        assertThat(api().task(id).findValuesAsText("state")).containsExactly("CANCELLED", "CANCELLED", "CANCELLED");
        assertThat(table.segments()).isEqualTo(segments);
        assertThat(table.merge()).hasSize(1);
    }

    private void failUntilDeadLetter(TestTable table) {
        api().awaitTask(table.scheduleScript());
        assertThat(quarantine(table).get(0).get("deadLetter").asBoolean()).isFalse();
        assertThat(api().schedule(table.name(), ScriptedTask.TYPE)).isEmpty();
        cluster.clock().skip(Duration.ofSeconds(301));
        api().awaitTask(table.scheduleScript());
        assertThat(quarantine(table).get(0).get("deadLetter").asBoolean()).isTrue();
    }

    private List<JsonNode> quarantine(TestTable table) {
        return Api.items(api().get(table.path() + "/quarantine").ok().json());
    }

    private JsonNode skipOf(TestTable table, String segment) {
        return Api.items(api().plan(table.name(), Api.MERGE).get("skipped")).stream()
                .filter(skip -> skip.get("segment").asText().equals(segment))
                .findAny()
                .orElseThrow();
    }

    private List<JsonNode> tasksOf(TestTable table, String state) {
        return Api.items(api().get("/tasks/" + Api.MERGE).ok().json()).stream()
                .filter(task -> task.get("tableName").asText().equals(table.name() + "_REALTIME")
                        && task.get("state").asText().equals(state))
                .toList();
    }

    private void damageEverywhere(TestTable table, String segment) throws IOException {
        table.replicas().agreedBitmaps();
        Path file = table.file(segment);
        Damage.flipByte(file);
        for (TestServer server : cluster.servers()) {
            Damage.flipByte(server.copyOf(file));
        }
    }

    static List<String> appendEach(TestTable table, int count) {
        return TestTable.each(0, count, "k%d,1,x").stream().map(table::append).toList();
    }
}
