package io.winnow.system.upsert;

import static io.winnow.system.upsert.Counters.adding;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.TestController;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Appends that read the rows that they replace. */
class ResolvedRowsTest extends OnSharedCluster {
    @Test
    void theManualsRowsAreMergedAsItSays() {
        ManualPage page = new ManualPage("upserts.md");
        api().createSchema(page.json(0));
        assertThat(api().createTable(page.json(1)).path("warnings")).isEmpty();

        page.json(2).lines().forEach(row -> api().append("visitors", row));

        assertThat(api().rows("visitors")).containsExactly(Api.json(page.json(3)));

        String withDefault = page.json(0).replace("\"firstPage\",", "\"firstPage\", \"defaultNullValue\": \"none\",");
        assertThat(Api.texts(
                        api().put("/schemas/visitors", withDefault).ok().json().get("warnings")))
                .singleElement()
                .asString()
                .contains("visitors_REALTIME", "defaultNullValue of firstPage");
    }

    @Test
    void severalComparisonColumnsHoldThroughAMergeAndARebuild() throws IOException {
        TestTable table = upsertTable()
                .withColumn("{\"name\": \"other\", \"dataType\": \"STRING\"}")
                .with("/upsertConfig/comparisonColumns", List.of("seq", "other"))
                .create();
        String header = "key,seq,other,payload,deleted\n";
        appendCsv(table, header + "a,10,,first,\nb,,m,,true\nc,1,,x,");
        appendCsv(table, header + "a,,m,second,\na,9,,late,\nb,,l,late,");
        assertThat(table.visible()).containsExactlyInAnyOrder("a=second", "c=x");

        table.mergeUntilAtRest();
        cluster.rebuildServers();
        table.with("/upsertConfig/dropOutOfOrderRecord", true).putConfig().ok();

        assertThat(appendCsv(table, header + "a,9,,late,\na,,l,late,\nb,,l,late,"))
                .isZero();
        assertThat(table.segments()).hasSize(1);
        assertThat(appendCsv(table, header + "b,0,,back,\nb,,l,late,")).isOne();
        assertThat(table.visible()).containsExactlyInAnyOrder("a=second", "b=back", "c=x");
    }

    @Test
    void aMergeBetweenTheReadAndTheCommitCostsNoSecondTry() {
        TestTable table = Counters.of(upsertTable()).create();
        api().append(table.name(), adding(5, "a"));
        api().append(table.name(), adding(1, "b"));

        Runnable finish = holdAfterItsRead(table, adding(1, "a"));
        table.mergeUntilAtRest();
        assertThat(table.segments()).singleElement().asString().startsWith("compacted__");
        List<String> written = cluster.store().watch(Moment.AFTER_PUT, "/segments/");
        finish.run();

        assertThat(written).hasSize(1);
        assertThat(Counters.read(api(), table)).isEqualTo(Map.of("a", 6, "b", 1));
    }

    @Test
    void aRowThatIsPurgedAfterItWasReadDoesNotComeBack() {
        TestTable table = Counters.of(upsertTable())
                .with("/task/taskTypeConfigsMap/PurgeTask/predicate", "payload = 'secret'")
                .create();
        table.append("a,1,secret", "b,1,x");

        Runnable finish = holdAfterItsRead(table, adding(1, "a"));
        api().awaitInformedPlan(table.name(), "PurgeTask");
        api().awaitCompleted(api().schedule(table.name(), "PurgeTask").orElseThrow());
        finish.run();

        assertThat(table.visible()).containsExactlyInAnyOrder("a=null", "b=x");
    }

    @Test
    void anAppendThatMeetsANewColumnAndARescaleIsResolvedAgainInTheNewPartitions() {
        TestTable table = Counters.of(upsertTable()).create();
        List<String> keys = TestTable.each(0, 20, "k%d");
        api().append(table.name(), adding(5, keys));

        Runnable finish = holdAfterItsRead(table, adding(1, keys));
        table.withColumn("{\"name\": \"added\", \"dataType\": \"INT\", \"defaultNullValue\": 7}")
                .putSchema()
                .ok();
        table.with("/upsertConfig/partialUpsertStrategies/added", "INCREMENT")
                .putConfig()
                .ok();
        api().post("/tasks/execute", """
                {"taskType": "RescaleTask", "tableName": "%s", "taskConfigs": {"numPartitions": "2"}}""".formatted(table.name())).ok();
        Api.waitFor("the switch")
                .until(() -> api().get(table.path()).ok().text().contains("numPartitions"));
        finish.run();

        assertThat(api().rows(table.name()))
                .extracting(row -> row.get("count") + " " + row.get("added"))
                .hasSize(20)
                .containsOnly("6 7");
    }

    @Test
    void aWholeRowThatIsUnderWayDoesNotEraseTheIncrementsAfterAChangeToPartial() {
        TestTable table = upsertTable()
                .withColumn("{\"name\": \"count\", \"dataType\": \"INT\"}")
                .create();

        Runnable finish = holdAfterItsRead(table, adding(1, "a"));
        table.with("/upsertConfig/mode", "PARTIAL")
                .with("/upsertConfig/partialUpsertStrategies/count", "INCREMENT")
                .putConfig()
                .ok();
        api().append(table.name(), adding(5, "a"));

        assertThatThrownBy(finish::run).hasMessageContaining("upsertConfig.mode");
        assertThat(Counters.read(api(), table)).isEqualTo(Map.of("a", 5));
    }

    @Test
    void aFileOfIncrementsCountsOnceAndOneThatOverflowsNotAtAll() throws IOException {
        Path folder = Files.createTempDirectory(cluster.incoming(), "in-");
        TestTable table = Counters.of(upsertTable()).create();
        api().append(table.name(), "{\"key\": \"a\", \"seq\": 1, \"payload\": \"kept\", \"count\": 5}");
        String load = """
                {"taskType": "SegmentGenerationAndPushTask", "tableName": "%s",
                 "taskConfigs": {"inputDirURI": "%s"}}""".formatted(table.name(), folder.toUri());
        Map<String, String> files = Map.of("1.csv", "a,1,1\na,1,2\nb,1,4", "2.csv", "b,1,1\na,1,2147483647");
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.setLastModifiedTime(
                    Files.writeString(folder.resolve(file.getKey()), "key,seq,count\n" + file.getValue()),
                    FileTime.fromMillis(0));
        }

        api().post("/tasks/execute", load).ok();
        JsonNode refused = Api.waitFor("the second file's refusal")
                .until(() -> api().get(table.path() + "/quarantine").ok().json(), held -> !held.isEmpty());

        assertThat(refused.at("/0/error").asText()).contains("2.csv", "INCREMENT adds 2147483647 to 8");
        assertThat(api().post("/tasks/execute", load).ok().json()).isEmpty();
        assertThat(Counters.read(api(), table)).isEqualTo(Map.of("a", 8, "b", 4));
        assertThat(table.visible()).containsExactlyInAnyOrder("a=kept", "b=null");
    }

    @Test
    void aRepeatedIncrementCountsOnceAcrossALostLeaderUntilItsKeyIsForgotten() throws IOException {
        TestController second = cluster.startController();
        Api successor = second.api();
        TestTable table = Counters.of(upsertTable()).create();
        api().append(table.name(), adding(1, "a"));
        // Resolved a second time, this would overflow.
        String batch = adding(Integer.MAX_VALUE - 1, "a");

        Gate answer = cluster.store().gate();
        AtomicBoolean taken = new AtomicBoolean();
        cluster.store().on(Moment.AFTER_PUT, ".commit", file -> {
            if (new String(cluster.store().read(file), UTF_8).contains("annotate-receipt") && !taken.getAndSet(true)) {
                answer.pass();
            }
        });
        Api lost = api();
        CompletableFuture<Reply> first = CompletableFuture.supplyAsync(() -> sendWithKey(lost, table, batch));
        answer.awaitArrival();
        cluster.controller().restart(Map.of("controller.idempotency.retentionPeriod", "1h"));
        answer.open();
        first.exceptionally(noAnswer -> null).join();

        Reply repeat = Api.waitFor("the successor")
                .until(() -> sendWithKey(successor, table, batch), reply -> reply.status() != 503)
                .ok();
        assertThat(repeat.json().get("rows").asInt()).isOne();
        assertThat(Counters.read(successor, table)).isEqualTo(Map.of("a", Integer.MAX_VALUE));

        second.close();
        sweepAfter(Duration.ofMinutes(55));
        assertThat(sendWithKey(api(), table, batch).ok().json()).isEqualTo(repeat.json());
        sweepAfter(Duration.ofMinutes(10));
        assertThat(sendWithKey(api(), table, batch).error(400, "INVALID_ROW"))
                .startsWith(
                        "The row with key \"a\", seq \"1\", column \"count\": INCREMENT adds 2147483646 to 2147483647");
    }

    private void sweepAfter(Duration time) {
        cluster.clock().skip(time);
        api().getWhenReady("/periodictask/run?taskname=DeepStoreSweeper");
    }

    private static Reply sendWithKey(Api api, TestTable table, String rows) {
        return api.send(api.request(table.path() + "/rows")
                .header("Content-Type", Api.JSON_LINES)
                .header("Idempotency-Key", "batch-1")
                .POST(BodyPublishers.ofString(rows)));
    }

    /** Returns what lets the append go on, and waits for its answer. */
    private Runnable holdAfterItsRead(TestTable table, String rows) {
        Gate storing = cluster.store().holdFirst(Moment.BEFORE_PUT, "/segments/");
        CompletableFuture<?> append = CompletableFuture.runAsync(() -> api().append(table.name(), rows));
        storing.awaitArrival();
        return () -> {
            storing.open();
            append.join();
        };
    }

    /** Returns how many rows were stored. */
    private int appendCsv(TestTable table, String csv) {
        return api().append(table.name(), "text/csv", csv.getBytes(UTF_8))
                .get("rows")
                .asInt();
    }
}
