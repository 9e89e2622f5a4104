package io.winnow.system.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cluster.ClusterAddress;
import io.winnow.system.support.Api;
import io.winnow.system.support.Cli;
import io.winnow.system.support.HookedStore;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A one-shot run ends, and says why it did or did not act. */
class RunCommandTest extends ModelTest {
    private static final String RUN_ALL = "run --mode scheduleAndExecute";

    @Test
    void itTakesAsManyRoundsAsTheBacklogNeeds() throws IOException {
        TestTable table = withTwoSegments(upsertTable().withMerge("maxNumSegmentsPerTask", 2));
        table.append("c,1,x");
        TestTable other = withTwoSegments(upsertTable());

        JsonNode report = winnow().run(RUN_ALL, "--table", table.name(), "--task-type", Api.MERGE, "--json")
                .ok()
                .json();

        assertThat(report.get("succeeded").asBoolean()).isTrue();
        assertThat(report.get("mode").asText()).isEqualTo("scheduleAndExecute");
        assertThat(report.at("/results/0/tasks").findValuesAsText("state")).containsExactly("COMPLETED", "COMPLETED");
        assertThat(report.at("/results/0/droppedSegments").asInt()).isEqualTo(4);
        assertThat(table.segments()).hasSize(1);
        assertThat(tasks(other)).isEmpty();
    }

    @Test
    void aTypeThatHadNoWorkTakesUpWhatAnotherLeaves() {
        TestTable table = keylessTable()
                .with(
                        "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap/key",
                        Map.of("functionName", "Murmur", "numPartitions", 1))
                .with("/task/taskTypeConfigsMap", Map.of("RescaleTask", Map.of("numPartitions", "3")))
                .with("/task/taskTypeConfigsMap/RefreshSegmentTask/codec", "gzip")
                .create();
        assertThat(winnow().run("tasks run --task-type RescaleTask --set numPartitions=2", table.name())
                        .ok()
                        .err())
                .contains("has 2 partitions");
        table.append("a,1,x");
        assertThat(winnow().run("plan --task-type RefreshSegmentTask", table.name())
                        .ok()
                        .out())
                .contains("codec is gzip, and the segment has zstd:1.");

        String report = winnow().run(RUN_ALL, "--table", table.name()).ok().out();

        assertThat(report).contains("AT_SCALE: The table has 3 partitions", "UP_TO_DATE");
        assertThat(table.metadata(table.segments().get(0)).toString()).contains("gzip");
        api().createTable("{\"tableName\": \"" + table.name() + "\", \"tableType\": \"OFFLINE\"}");
        assertThat(winnow().run("plan --task-type RescaleTask", table.name())
                        .ok()
                        .out())
                .startsWith("RescaleTask on " + table.name() + "_REALTIME");
    }

    @Test
    void havingNothingToDoIsASuccessAndANameThatMatchesNothingIsNot() {
        TestTable table = withTwoSegments(upsertTable().withMerge("bufferTimePeriod", "2d"));

        assertThat(winnow().run("run --mode execute").ok().out()).contains("nothing to execute");
        assertThat(winnow().run(RUN_ALL).ok().out()).contains("2 segments left alone, TOO_YOUNG");
        for (String mode : List.of("schedule", "execute")) {
            assertThat(winnow().run("run --mode", mode, "--table", "missing").error(1))
                    .contains("missing");
            assertThat(winnow().run("run --mode", mode, "--task-type", "Missing")
                            .error(1))
                    .contains("Missing");
        }
        assertThat(winnow().run(RUN_ALL, "--task", "x").error(2)).contains("--mode execute");
        assertThat(winnow().run(RUN_ALL, "--timeout", "soon").error(2)).contains("--timeout");
        assertThat(winnow().run(RUN_ALL, "--data-dir", "x").error(2)).contains("not both");
        assertThat(tasks(table)).isEmpty();
    }

    @Test
    void unknownCountsAreWaitedForAndNeverTakenForRest() throws IOException {
        TestTable table = withTwoSegments(upsertTable());
        cluster.stopServers();
        CompletableFuture<Cli.Result> patient = CompletableFuture.supplyAsync(() -> winnow().run(RUN_ALL));

        assertThat(winnow().run(RUN_ALL, "--timeout", "1s").exits(1).err()).contains("counts are still unknown");
        assertThat(patient).isNotDone();

        cluster.servers().get(0).start();
        patient.join().ok();
        assertThat(table.segments()).hasSize(1);
    }

    @Test
    void withoutAMinionItPlansAndExecutesOnlyWithOneOfItsOwn(@TempDir Path folder) throws IOException {
        TestTable table = withTwoSegments(upsertTable());
        cluster.stopMinion(TestCluster.MINION);

        winnow().run("run --mode schedule").ok();
        assertThat(winnow().run("run --mode execute").exits(1).err()).contains("No live minion");
        assertThat(winnow().run(RUN_ALL).exits(1).err()).contains("No live minion");

        Path properties = Files.write(
                folder.resolve("minion.properties"),
                List.of(
                        ClusterAddress.ZOOKEEPER.key() + "=" + cluster.zooKeeperAddress(),
                        "pinot.minion.port=0",
                        "dataDir=" + folder.resolve("minion")));
        assertThat(winnow().run("run --mode schedule -c", properties).error(2)).contains("Leave -c out");
        JsonNode instances = api().get("/instances").ok().json();
        winnow().run(RUN_ALL, "-c", properties).ok();
        assertThat(api().get("/instances").ok().json()).isEqualTo(instances);
        assertThat(table.segments()).hasSize(1);

        table.append("c,1,x");
        assertThat(winnow().run(RUN_ALL).exits(1).err()).contains("No live minion");
    }

    @Test
    void aSuspendedTableFailsTheRunAndDoesNotStopTheOthers() {
        TestTable suspended = withTwoSegments(upsertTable());
        TestTable other = withTwoSegments(upsertTable());
        winnow().run("tasks suspend", suspended.name()).ok();

        assertThat(winnow().run(RUN_ALL).exits(1).err()).contains("is suspended on " + suspended.name());
        assertThat(suspended.segments()).hasSize(2);
        assertThat(other.segments()).hasSize(1);

        winnow().run("tasks resume", suspended.name()).ok();
        winnow().run(RUN_ALL).ok();
        assertThat(suspended.segments()).hasSize(1);
    }

    @Test
    void failingWorkFailsTheRunAndIsNotTriedWithoutEnd() {
        TestTable table = withTwoSegments(
                upsertTable().withMerge("maxAttemptsPerTask", 1).withMerge("maxFailuresBeforeDeadLetter", 1));
        AtomicBoolean full = new AtomicBoolean(true);
        cluster.store().on(HookedStore.Moment.BEFORE_PUT, ".parquet", key -> {
            if (full.get()) {
                throw new IOException("The disk is full");
            }
        });
        table.withMerge("timeoutMs", 1_000).putConfig().ok();

        assertThat(winnow().run(RUN_ALL).exits(1).err()).contains(" ended as ");
        assertThat(winnow().run(RUN_ALL).exits(1).err()).contains("2 segments held back as DEAD_LETTER");
        assertThat(tasks(table)).hasSize(1);

        full.set(false);
        table.withMerge("timeoutMs", 60_000).putConfig().ok();
        assertThat(winnow().run("quarantine list", table.name()).ok().out()).contains(table.segments());
        assertThat(winnow().run("quarantine replay", table.name()).ok().out()).contains("2 segments");
        winnow().run(RUN_ALL).ok();
        assertThat(table.segments()).hasSize(1);
    }
}
