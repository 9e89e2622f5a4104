package io.winnow.system.layout;

import static io.winnow.system.support.TestTable.each;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskResult;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.ScriptedTask;
import io.winnow.system.support.SteadyWriter;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RescaleTest extends OnSharedCluster {
    private static final String RESCALE = "RescaleTask";
    private static final String PARTITIONS = "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap";

    @Test
    void theManualsTableKeepsItsRowsAndStillKnowsItsKeys() throws IOException {
        new ManualPage("rescale.md").createFlights(api(), 0);
        ManualPage.appendFlights(api(), "flights", 2);

        api().awaitInformedPlan("flights", RESCALE);
        api().awaitCompleted(api().schedule("flights", RESCALE).orElseThrow());
        awaitPartitions("flights", "origin", 3);

        assertThat(partitionsWithFiles("flights")).containsExactly(0, 1, 2);
        assertThat(rowsAndDelay()).containsExactly(6_335, 124_392);
        // A row that was left in a partition that its key no longer goes to would now be visible twice.
        ManualPage.appendFlights(api(), "flights", 1);
        assertThat(rowsAndDelay()).containsExactly(6_335, 124_392);
        assertThat(codes(api().awaitInformedPlan("flights", RESCALE))).containsOnly("AT_SCALE");
    }

    @Test
    void noWriteIsLostGoingUpOrDownAndNoDeletedKeyComesBack() throws Exception {
        TestTable table = upsertTable().create();
        table.append(each(0, 60, "k%d,5,first"));
        table.append(each(50, 60, "k%d,9,DEL"));
        List<String> expected = new ArrayList<>();

        try (SteadyWriter writer = new SteadyWriter(batch ->
                table.append("k%d,%d,later".formatted(batch % 10, 10 + batch), "new%d,1,x".formatted(batch)))) {
            for (int count : List.of(3, 2)) {
                rescale(table, count).ifPresent(api()::awaitCompleted);
                awaitPartitions(table.name(), "key", count);
                writer.awaitMore(5);
            }
            expected.addAll(each(0, writer.stop(), "new%d=x"));
        }
        cluster.rebuildServers();
        table.append(each(0, 60, "k%d,4,late"));

        expected.addAll(each(0, 10, "k%d=later"));
        expected.addAll(each(10, 50, "k%d=first"));
        assertThat(table.visible()).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(partitionsWithFiles(table.name())).containsExactly(0, 1);
    }

    @Test
    void anAppendThatWasStagedBeforeTheSwitchLandsInTheNewPartitions() {
        TestTable table = byKey(keylessTable()).create();
        Gate storing = cluster.store().holdFirst(HookedStore.Moment.BEFORE_PUT, "/segments/");
        CompletableFuture<String> append = CompletableFuture.supplyAsync(() -> table.append(each(0, 40, "k%d,1,x")));
        storing.awaitArrival();

        assertThat(rescale(table, 4)).isEmpty();
        awaitPartitions(table.name(), "key", 4);
        storing.open();
        append.join();

        assertThat(partitionsWithFiles(table.name())).containsExactly(0, 1, 2, 3);
        assertThat(table.visible()).containsExactlyInAnyOrderElementsOf(each(0, 40, "k%d=x"));
    }

    @Test
    void aSegmentThatAnotherTaskHasHoldsTheSwitchBackUntilItIsCalledOffOrDone() {
        TestTable table = byKey(keylessTable()).create();
        String busy = table.append(each(0, 20, "k%d,1,x"));
        table.append(each(20, 40, "k%d,1,x"));
        Gate merging = cluster.store().gate();
        String other = table.startRewrite(List.of(busy), context -> {
            merging.pass();
            return new TaskResult("merged", context.merge(OutputLimits.NONE));
        });
        merging.awaitArrival();

        api().awaitCompleted(rescale(table, 2).orElseThrow());
        assertThat(codes(api().plan(table.name(), ScriptedTask.TYPE))).containsOnly("CLAIMED", "RESCALING");
        assertThat(codes(api().plan(table.name(), RESCALE))).containsOnly("CLAIMED", "DIVIDED");
        assertThat(partitionsWithFiles(table.name())).containsExactly(0);

        assertThat(rescale(table, 1)).isEmpty();
        assertThat(codes(api().plan(table.name(), ScriptedTask.TYPE))).doesNotContain("RESCALING");

        // What was divided by the first column is divided again by the second.
        byColumn(table, "payload").putConfig().ok();
        api().awaitCompleted(rescale(table, 2).orElseThrow());
        assertThat(rescale(table, 2)).isEmpty();
        merging.open();
        api().awaitCompleted(other);
        awaitPartitions(table.name(), "payload", 2);
        assertThat(partitionsWithFiles(table.name())).hasSize(1);

        assertThat(table.visible()).containsExactlyInAnyOrderElementsOf(each(0, 40, "k%d=x"));
        assertThat(table.putConfig().text()).contains("UNSAFE_CHANGE", RESCALE);
    }

    @Test
    void aTableWithNothingToPartitionByIsRefused() {
        TestTable table = keylessTable().create();

        Reply refusal = table.with("/task/taskTypeConfigsMap/RescaleTask/numPartitions", "2")
                .putConfig();

        assertThat(refusal.status()).isEqualTo(400);
        assertThat(refusal.text()).contains("has no column to partition by");
    }

    @Test
    void aCountAtWhichAnotherTaskWouldStopWorkingIsRefused() {
        TestTable table = keylessTable()
                .with(PARTITIONS + "/key", Map.of("functionName", "Murmur", "numPartitions", 3))
                .withScripted("partitions", 2)
                .create();

        assertThat(requestRescale(table, 2).error(400, "INVALID_TABLE_CONFIG"))
                .contains("with 2 partitions", ScriptedTask.TYPE, "partitions has the id 2");
    }

    private static TestTable byKey(TestTable table) {
        return byColumn(table, "key");
    }

    private static TestTable byColumn(TestTable table, String column) {
        return table.with(PARTITIONS, Map.of(column, Map.of("functionName", "Murmur", "numPartitions", 1)));
    }

    /** An ad hoc run. Returns its task's id, if it had segments to divide. */
    private Optional<String> rescale(TestTable table, int count) {
        api().getWhenReady(table.path() + "/files");
        JsonNode answer = requestRescale(table, count).ok().json();
        return Api.texts(answer).stream().filter(id -> id.startsWith("Task_")).findAny();
    }

    private Reply requestRescale(TestTable table, int count) {
        String request = """
                {"taskType": "RescaleTask", "tableName": "%s", "taskConfigs": {"numPartitions": "%d"}}""";
        return api().post("/tasks/execute", request.formatted(table.name(), count));
    }

    private void awaitPartitions(String table, String column, int count) {
        Api.waitFor(table + " to have " + count + " partitions")
                .until(() -> api().get("/tables/" + table)
                                .ok()
                                .json()
                                .at("/REALTIME" + PARTITIONS + "/" + column + "/numPartitions")
                                .asInt()
                        == count);
    }

    private List<Integer> partitionsWithFiles(String table) {
        return api().files(table).stream()
                .map(file -> file.get("partition").asInt())
                .distinct()
                .sorted()
                .toList();
    }

    private List<Integer> rowsAndDelay() {
        List<JsonNode> rows = api().rows("flights");
        return List.of(
                rows.size(),
                rows.stream().mapToInt(row -> row.get("delay").asInt()).sum());
    }

    private static List<String> codes(JsonNode plan) {
        return plan.get("skipped").findValuesAsText("code");
    }
}
