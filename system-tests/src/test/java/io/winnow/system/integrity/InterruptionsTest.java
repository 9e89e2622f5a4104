package io.winnow.system.integrity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class InterruptionsTest extends OnSharedCluster {
    @Test
    void aCommitWhoseReplyIsLostSucceedsAlikeOnTheNextController() throws IOException {
        TestTable table = upsertTable().create();
        table.append("a,1,x", "b,1,x");
        table.append("b,2,y");
        AtomicBoolean cutOff = new AtomicBoolean();
        cluster.store().on(Moment.BEFORE_PUT, table.name() + "-", key -> {
            // The pointer has moved by now. From here on this controller gets nothing done, and answers "unknown".
            if (cutOff.get() || (key.endsWith(".commit") && proposes(key, "\"kind\":\"move\""))) {
                cutOff.set(true);
                throw new IOException("cut off");
            }
        });
        String task = table.scheduleMerge().orElseThrow();
        Api.waitFor("the commit").untilTrue(cutOff);

        cluster.controller().close();
        cluster.store().removeHooks();
        cluster.controller().restart(Map.of());

        JsonNode done = api().awaitCompleted(task);
        assertThat(done.at("/subtasks/0/attempts").asInt()).isOne();
        Api.waitFor("the minion to hear of its success")
                .until(() -> cluster.minion(TestCluster.MINION)
                        .get("/tasks/subtask/state/progress?subTaskState=SUCCEEDED")
                        .text()
                        .contains(task));
        table.mergeUntilAtRest();
        sweep(table);
        assertThat(table.segments()).isEqualTo(TestTable.outputs(done));
        assertThat(table.visible()).containsExactly("a=x", "b=y");
    }

    @Test
    void aSweepSparesAHeldTasksFilesAndOneThatIsCutOffLeaksNothing() throws IOException {
        TestTable table = upsertTable()
                .with("/segmentsConfig/deletedSegmentsRetentionPeriod", "0s")
                .withMerge("timeoutMs", Duration.ofDays(30).toMillis())
                .create();
        Path segments = table.file(table.append("a,1,x", "b,1,x")).getParent();
        table.append("b,2,y");
        Gate commit = cluster.store().holdFirst(Moment.BEFORE_PUT, "/moves/");
        String task = table.scheduleMerge().orElseThrow();
        commit.awaitArrival();
        sweep(table);
        assertThat(segments.toFile().list()).hasSize(3);
        commit.open();
        String output = TestTable.outputs(api().awaitCompleted(task)).get(0);

        Gate deleting = cluster.store()
                .holdFirst(Moment.AFTER_DELETE, segments.getParent().getFileName() + "/segments/");
        table.mergeUntilAtRest();
        deleting.awaitArrival();
        cluster.controller().restart(Map.of());

        Api.waitFor("the files to match the log")
                .untilAsserted(() -> assertThat(segments.toFile().listFiles())
                        .containsExactly(table.file(output).toFile()));
        assertThat(table.visible()).containsExactly("a=x", "b=y");
    }

    @Test
    void noReaderSeesHalfAChange() throws Exception {
        TestTable table = upsertTable()
                .with("/segmentsConfig/deletedSegmentsRetentionPeriod", "0s")
                .create();
        table.append(TestTable.each(0, 1_000, "k%d,0,x"));
        Gate slow = cluster.store().holdFirst(Moment.BEFORE_LOCAL_READ, "/segments/");
        CompletableFuture<List<String>> export = CompletableFuture.supplyAsync(table::visible);
        slow.awaitArrival();
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Set<Integer>> sizes = CompletableFuture.supplyAsync(() -> {
            Set<Integer> seen = new HashSet<>();
            while (!done.get()) {
                seen.add(table.visible().size());
            }
            return seen;
        });

        try {
            for (int round = 1; round <= 3; round++) {
                table.append(TestTable.each(0, 600, "k%d," + round + ",y"));
                table.append(TestTable.each(400, 1_000, "k%d," + round + ",z"));
                if (round == 2) {
                    cluster.servers().get(0).rebuild();
                }
                table.mergeUntilAtRest();
            }
            sweep(table);
        } finally {
            done.set(true);
        }
        slow.open();

        assertThat(sizes.get()).containsExactly(1_000);
        assertThat(export.get()).isEqualTo(TestTable.each(0, 1_000, "k%d=x"));
    }

    private boolean proposes(String winner, String text) throws IOException {
        Path file = Path.of(cluster.store().uri(winner));
        try (DirectoryStream<Path> proposals = Files.newDirectoryStream(
                file.getParent(), file.getFileName().toString().replace(".commit", "-*.proposal"))) {
            return Files.readString(proposals.iterator().next()).contains(text);
        }
    }

    private void sweep(TestTable table) {
        List<String> begun = cluster.store().watch(Moment.BEFORE_LIST, table.name() + "-");
        Api.waitFor("a whole sweep")
                .until(() ->
                        begun.stream().filter(key -> key.endsWith("/segments")).count() >= 2);
    }
}
