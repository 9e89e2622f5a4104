package io.winnow.system.failover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.zk.Coordination;
import io.winnow.controller.task.ManualRuns;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Three controllers, whose leader stalls amid a commit until another has taken over. */
class PausedLeaderTest extends OnSharedCluster {
    private static final String SESSION_TIMEOUT = "zk.session.timeout";

    @Test
    void noSegmentIsInTwoLiveTasksAndTheDeposedLeaderCommitsNothing() throws IOException {
        ExecutorService callers = Executors.newCachedThreadPool();
        try (PausableLink link = new PausableLink(cluster.address().zooKeeper());
                Coordination zooKeeper = Coordination.connect(cluster.address(), null)) {
            restartLeaderBehind(link);
            List<Api> all = List.of(
                    api(),
                    cluster.startController().api(),
                    cluster.startController().api());
            Api standby = all.get(1);
            TestTable table =
                    upsertTable().withScripted("schedule", "* * * * * ?").create();
            List<String> inputs = List.of(table.append("a,1,x"), table.append("b,1,x"));
            Gate merging = cluster.store().gate();

            // Whichever generator run comes first stalls with its claim written, but not yet pointed to.
            Gate claiming = cluster.store().gate();
            AtomicReference<String> staleProposal = new AtomicReference<>();
            cluster.store().on(Moment.AFTER_PUT, ".proposal", key -> {
                if (new String(cluster.store().read(key), UTF_8).contains("_TRIGGER")
                        && staleProposal.compareAndSet(null, key)) {
                    claiming.pass();
                }
            });
            table.script(List.of(inputs), context -> {
                merging.pass();
                return ScriptedTask.copying(ScriptedTask.View.VALID_ROWS, rows -> rows)
                        .execute(context);
            });
            claiming.awaitArrival();
            String staleTask = Pattern.compile("Task_ScriptedTask_[\\w-]+")
                    .matcher(new String(cluster.store().read(staleProposal.get()), UTF_8))
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group();
            String schedule = "/tasks/schedule?taskType=ScriptedTask&tableName=" + table.name();
            List<CompletableFuture<Reply>> calls = IntStream.range(0, 20)
                    .mapToObj(call -> CompletableFuture.supplyAsync(
                            () -> all.get(call % 3).post(schedule, ""), callers))
                    .toList();
            awaitManualRuns(20);
            link.pause();

            Api.waitFor("another leader").until(() -> !zooKeeper.leader().equals(api().url()));
            // Both standbys stop waiting: the one that has taken over, and the other.
            IntStream.range(0, 20)
                    .filter(call -> call % 3 != 0)
                    .forEach(call -> calls.get(call).join().error(503, "OUTCOME_UNKNOWN"));
            merging.awaitArrival();
            link.resume();
            claiming.open();
            calls.forEach(CompletableFuture::join);
            IntStream.range(0, 20)
                    .mapToObj(call -> CompletableFuture.supplyAsync(
                            () -> all.get(call % 3).post(schedule, ""), callers))
                    .toList()
                    .forEach(CompletableFuture::join);

            List<String> tasks = Api.items(
                            standby.get("/tasks/ScriptedTask").ok().json())
                    .stream()
                    .filter(task -> task.get("tableName").asText().equals(table.name() + "_REALTIME"))
                    .map(task -> task.get("taskId").asText())
                    .toList();
            assertThat(tasks).hasSize(1).doesNotContain(staleTask);
            table.script(List.of(), context -> {
                throw new AssertionError("Only the running attempt was to execute");
            });
            merging.open();
            standby.awaitCompleted(tasks.get(0));
            api().awaitHealthy();
            assertThat(zooKeeper.leader()).isNotEqualTo(api().url());
            assertThat(table.visible()).containsExactly("a=x", "b=x");
            cluster.controller().close();
        } finally {
            callers.shutdownNow();
        }
    }

    private void restartLeaderBehind(PausableLink link) throws IOException {
        System.setProperty(SESSION_TIMEOUT, "5000");
        try {
            cluster.controller().restart(Map.of("controller.zk.str", link.address()));
        } finally {
            System.clearProperty(SESSION_TIMEOUT);
        }
    }

    /** A call that came after the pause would be refused at the fence, and never wait for the stalled commit. */
    private static void awaitManualRuns(int count) {
        Api.waitFor("every call to be inside the leader")
                .until(() -> Thread.getAllStackTraces().values().stream()
                                .filter(stack -> Stream.of(stack)
                                        .anyMatch(frame -> frame.getClassName().equals(ManualRuns.class.getName())))
                                .count()
                        == count);
    }
}
