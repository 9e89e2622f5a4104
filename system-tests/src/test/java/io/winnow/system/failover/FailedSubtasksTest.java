package io.winnow.system.failover;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.Noise;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class FailedSubtasksTest extends OnSharedCluster {
    private static final int SUBTASKS_PER_RUN = 100;

    /** {@code .ci/run} asks for 2,000, which take minutes. */
    private static final int RUNS = Integer.getInteger("failed.subtasks", 400) / SUBTASKS_PER_RUN;

    @Test
    void aSubtaskIsRetriedWhileOneThatWasSentWithItStillRuns() throws IOException {
        cluster.startMinion(TestCluster.MINION, Map.of("pinot.minion.max.concurrent.tasks.per.instance", "2"));
        cluster.setClusterConfig(ScriptedTask.TYPE + ".numConcurrentTasksPerInstance", 2);
        TestTable table = keylessTable().create();
        String held = table.append("a,1,x");
        Gate gate = cluster.store().gate();
        AtomicBoolean failedOnce = new AtomicBoolean();
        table.script(List.of(List.of(held), List.of(table.append("b,1,x"))), context -> {
            if (context.inputs().get(0).name().equals(held)) {
                gate.pass();
            } else if (!failedOnce.getAndSet(true)) {
                throw new IOException("On purpose");
            }
            return ScriptedTask.copying(ScriptedTask.View.VALID_ROWS, rows -> rows)
                    .execute(context);
        });

        String task = table.scheduleScript();
        Api.waitFor("the retry to commit")
                .until(() -> api().task(task).at("/subtasks/1/state").asText().equals("COMPLETED"));
        gate.open();

        assertThat(api().awaitCompleted(task).findValuesAsText("attempts")).containsExactly("1", "2");
    }

    @Test
    void manyLongErrorsLeaveZooKeeperSmall() throws IOException {
        cluster.startMinion(TestCluster.MINION, Map.of("pinot.minion.max.concurrent.tasks.per.instance", "40"));
        cluster.setClusterConfig(ScriptedTask.TYPE + ".numConcurrentTasksPerInstance", 40);
        TestTable table = keylessTable()
                .withScripted("maxAttemptsPerTask", 1)
                .withScripted("nonRetryableQuarantineInSeconds", 0)
                .withScripted("maxFailuresBeforeDeadLetter", RUNS + 1)
                .create();
        String error = String.join("", Noise.rows("error", 1, 75_000));
        table.script(
                TestTable.each(0, SUBTASKS_PER_RUN, "k%d,1,x").stream()
                        .map(row -> List.of(table.append(row)))
                        .toList(),
                context -> {
                    throw new IOException(error);
                });

        List<Integer> counts = new ArrayList<>();
        int largest = 0;
        long began = System.nanoTime();
        try (Znodes znodes = new Znodes(cluster)) {
            for (int run = 1; run <= RUNS; run++) {
                String task = table.scheduleScript();
                largest = Math.max(largest, Collections.max(znodes.sizes().values()));
                // The task's full view repeats every error, which is too much to poll.
                Api.waitFor(task + " to fail")
                        .until(() -> api().get("/tasks/task/" + task + "/state")
                                .ok()
                                .text()
                                .contains("FAILED"));
                assertThat(api().awaitTask(task).get("subtasks"))
                        .hasSize(SUBTASKS_PER_RUN)
                        .allSatisfy(subtask -> {
                            assertThat(subtask.get("state").asText()).isEqualTo("FAILED");
                            assertThat(subtask.get("error").asText()).contains(error.substring(0, 100));
                        });
                largest = Math.max(largest, Collections.max(znodes.sizes().values()));
                if (run == 1 || run == RUNS / 2 || run == RUNS) {
                    znodes.awaitNoAttempts();
                    counts.add(znodes.sizes().size());
                    LoggerFactory.getLogger(getClass())
                            .warn(
                                    "After {} failed subtasks and {} s: {} znodes, the largest so far of {} bytes",
                                    run * SUBTASKS_PER_RUN,
                                    TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - began),
                                    counts,
                                    largest);
                }
            }
        }

        assertThat(largest).isLessThan(64 * 1024);
        assertThat(Collections.max(counts)).as("%s", counts).isLessThanOrEqualTo(counts.get(0) + 10);
        assertThat(cluster.logs().lines()).allSatisfy(line -> assertThat(line).hasSizeLessThan(4_000));
    }
}
