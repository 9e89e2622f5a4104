package io.winnow.system.merge;

import static io.winnow.system.support.TestTable.each;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Noise;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Proxy;
import io.winnow.system.support.TestServer;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When the generator runs, what it asks of servers, and that it stops. */
class SchedulingTest extends OnSharedCluster {
    @Test
    void inputsStayWhileNoServerAnswersAndGoOnceOneDoes() throws IOException {
        TestTable table = upsertTable().create();
        List<String> inputs = List.of(table.append("a,1,x"), table.append("b,1,x"));
        List<String> outputs = table.merge();
        cluster.stopServers();

        assertThat(api().schedule(table.name(), Api.MERGE)).isEmpty();

        assertThat(table.segments()).hasSize(3).containsAll(inputs);
        JsonNode plan = api().plan(table.name(), Api.MERGE);
        assertThat(plan.get("drop")).isEmpty();
        assertThat(plan.get("problems")).isNotEmpty();
        assertThat(plan.get("skipped")).hasSize(3).allSatisfy(skip -> {
            assertThat(skip.get("code").asText()).isEqualTo("VALID_ROWS_UNKNOWN");
            assertThat(skip.get("reason").asText()).containsIgnoringCase("server");
        });
        assertThat(cluster.logs().lines())
                .anySatisfy(
                        line -> assertThat(line).contains(table.name(), "0 segments dropped", "VALID_ROWS_UNKNOWN=3"));

        cluster.servers().get(0).start();
        assertThat(table.scheduleMerge()).isEmpty();
        assertThat(table.segments()).isEqualTo(outputs);
        assertThat(table.visible()).containsExactly("a=x", "b=x");
    }

    @ParameterizedTest
    @CsvSource({"maxNumRecordsPerSegment, 100", "outputSegmentMaxSize, 128KB"})
    void segmentsOfHalfTheLimitPairUpAndThenRest(String limit, String value) {
        TestTable table = upsertTable().withMerge(limit, value).create();
        each(0, 5, "batch%d-").forEach(prefix -> table.append(Noise.rows(prefix, 50, 1_000)));
        List<String> before = table.visible();

        List<Boolean> hadWork = new ArrayList<>();
        for (int run = 0; run < 10; run++) {
            hadWork.add(table.scheduleMerge().map(api()::awaitCompleted).isPresent());
        }

        assertThat(hadWork.subList(0, 2)).containsOnly(true);
        assertThat(hadWork.subList(2, 10)).containsOnly(false);
        assertThat(api().files(table.name()))
                .map(file -> file.get("rows").asInt())
                .containsExactlyInAnyOrder(100, 100, 50);
        assertThat(table.visible()).containsExactlyInAnyOrderElementsOf(before);
    }

    @Test
    void countsAreFetchedInBatchesFromOneReplica() throws IOException {
        TestTable table =
                upsertTable().withMerge("numSegmentsBatchPerServerRequest", 500).create();
        ExecutorService writers = Executors.newFixedThreadPool(32);
        try {
            each(0, 1_200, "k%d,1,x").stream()
                    .map(row -> CompletableFuture.runAsync(() -> table.append(row), writers))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            writers.shutdownNow();
        }
        assertThat(api().files(table.name())).hasSize(1_200);
        api().awaitInformedPlan(table.name(), Api.MERGE);
        List<Proxy> proxies = new ArrayList<>();
        for (TestServer server : cluster.servers()) {
            proxies.add(server.behindProxy(Proxy.Rule.FORWARD));
        }

        assertThat(api().schedule(table.name(), Api.MERGE)).isPresent();

        assertThat(proxies.stream().flatMap(proxy -> proxy.calls("/validDocIdsMetadata").stream()))
                .map(call ->
                        Api.json(new String(call.body(), UTF_8)).get("segments").size())
                .containsExactly(500, 500, 200);
    }

    @Test
    void aCronScheduleRunsBothPhases() {
        TestTable table = upsertTable().withMerge("schedule", "* * * * * ?").create();
        table.append("a,1,x");
        table.append("b,1,x");

        awaitMergedUnasked(table);
    }

    @Test
    void theControllersPeriodRunsATableThatHasNoSchedule() throws IOException {
        TestTable table = upsertTable().create();
        table.append("a,1,x");
        table.append("b,1,x");

        cluster.controller()
                .restart(Map.of("controller.task.frequencyPeriod", "1s", "controller.task.scheduler.enabled", "false"));

        awaitMergedUnasked(table);
    }

    private void awaitMergedUnasked(TestTable table) {
        Api.waitFor("both phases").until(() -> table.segments().size() == 1);
        assertThat(table.visible()).containsExactly("a=x", "b=x");
        assertThat(api().get("/tasks/" + Api.MERGE).ok().json())
                .filteredOn(task -> task.get("tableName").asText().equals(table.name() + "_REALTIME"))
                .map(task -> task.get("triggeredBy").asText() + " "
                        + task.get("state").asText())
                .containsExactly("CRON_TRIGGER COMPLETED");
    }
}
