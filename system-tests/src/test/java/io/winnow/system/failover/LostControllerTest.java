package io.winnow.system.failover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The leader goes while a task is held in one of its states. It loses ZooKeeper before any held request can go on. */
class LostControllerTest extends OnSharedCluster {
    enum State {
        RECORDED,
        DISPATCHED_ONLY_IN_THE_LOG,
        DOWNLOADING,
        MERGING,
        UPLOADING,
        UPLOADED,
        COMMITTED_WITH_THE_REPLY_LOST
    }

    @ParameterizedTest
    @EnumSource
    void theTaskEndsAndTheNextRunNeedsNoHelp(State state) throws IOException {
        Api successor = cluster.startController().api();
        TestTable table = upsertTable().create();
        List<String> inputs = List.of(table.append("a,1,x"), table.append("b,1,x"));
        assertThat(table.visible()).hasSize(2);
        Gate gate = switch (state) {
            case RECORDED -> holdCommit(Moment.AFTER_PUT, ".proposal", "\"session\"");
            case DISPATCHED_ONLY_IN_THE_LOG -> holdCommit(Moment.AFTER_PUT, ".commit", "\"session\"");
            case DOWNLOADING ->
                cluster.store()
                        .holdFirst(
                                Moment.BEFORE_OPEN,
                                table.file(inputs.get(0)).getFileName().toString());
            case MERGING -> cluster.store().gate();
            case UPLOADING -> cluster.store().holdFirst(Moment.BEFORE_PUT, "/segments/");
            case UPLOADED -> cluster.store().holdFirst(Moment.BEFORE_PUT, ".sources");
            case COMMITTED_WITH_THE_REPLY_LOST -> holdCommit(Moment.AFTER_PUT, ".commit", "COMPLETED");
        };
        String task = table.startRewrite(inputs, context -> {
            if (state == State.MERGING) {
                gate.pass();
            }
            return ScriptedTask.copying(ScriptedTask.View.VALID_ROWS, rows -> rows)
                    .execute(context);
        });
        gate.awaitArrival();

        cluster.controller().restart(Map.of());
        gate.open();

        assertThat(TestTable.outputs(successor.awaitCompleted(task))).hasSize(1);
        assertThat(table.segments()).hasSize(3);
        table.append("c,1,x");
        table.mergeUntilAtRest();
        assertThat(table.segments()).hasSize(1);
        assertThat(table.visible()).containsExactlyInAnyOrder("a=x", "b=x", "c=x");
        try (Znodes znodes = new Znodes(cluster)) {
            znodes.awaitNoAttempts();
        }
    }

    @Test
    void firingsMissedWithNoLeaderCollapseIntoOneAndHistorySurvives() throws IOException {
        TestTable table = upsertTable().create();
        List<String> inputs = List.of(table.append("a,1,x"));
        JsonNode earlier = api().awaitCompleted(table.startRewrite(
                List.of(table.append("b,1,x")), ScriptedTask.copying(ScriptedTask.View.VALID_ROWS, rows -> rows)));
        // A failed run frees its input at once, so every firing would make a task.
        table.script(List.of(inputs), context -> {
            throw new IOException("On purpose");
        });
        int hour = cluster.clock()
                .instant()
                .plus(Duration.ofHours(12))
                .atZone(ZoneOffset.UTC)
                .getHour();
        table.withScripted("schedule", "0 0 " + hour + " * * ?")
                .withScripted("nonRetryableQuarantineInSeconds", 0)
                .withScripted("maxAttemptsPerTask", 1)
                .putConfig()
                .ok();
        cluster.controller().restart(Map.of());
        assertThat(api().task(earlier.get("taskId").asText())).isEqualTo(earlier);

        cluster.controller().close();
        cluster.clock().skip(Duration.ofDays(3));
        cluster.controller().restart(Map.of());
        Api.waitFor("the missed firing").until(() -> !fired(table).isEmpty());
        api().awaitTask(fired(table).get(0));
        Api.waitFor("no further firing")
                .during(Duration.ofSeconds(1))
                .until(() -> fired(table).size() == 1);

        table.withScripted("schedule", "* * * * * ?").putConfig().ok();
        Api.waitFor("the edited schedule to fire").until(() -> fired(table).size() > 1);
    }

    @Test
    void aMinionLostAmidAnAttemptIsReplaced() throws IOException {
        TestTable table = upsertTable().create();
        Gate gate = cluster.store().gate();
        String task = table.startRewrite(List.of(table.append("a,1,x")), context -> {
            gate.pass();
            return ScriptedTask.copying(ScriptedTask.View.VALID_ROWS, rows -> rows)
                    .execute(context);
        });
        gate.awaitArrival();

        cluster.stopMinion(TestCluster.MINION);
        gate.open();
        cluster.startMinion("Minion_1", Map.of());

        assertThat(api().awaitCompleted(task).at("/subtasks/0/minion").asText()).isEqualTo("Minion_1");
        assertThat(table.visible()).containsExactly("a=x");
    }

    private List<String> fired(TestTable table) {
        return Api.items(api().get("/tasks/" + ScriptedTask.TYPE).ok().json()).stream()
                .filter(task -> task.get("tableName").asText().equals(table.name() + "_REALTIME"))
                .filter(task -> task.get("triggeredBy").asText().equals("CRON_TRIGGER"))
                .map(task -> task.get("taskId").asText())
                .toList();
    }

    private Gate holdCommit(Moment moment, String file, String content) {
        Gate gate = cluster.store().gate();
        AtomicBoolean taken = new AtomicBoolean();
        cluster.store().on(moment, file, key -> {
            if (new String(cluster.store().read(key), UTF_8).contains(content) && !taken.getAndSet(true)) {
                gate.pass();
            }
        });
        return gate;
    }
}
