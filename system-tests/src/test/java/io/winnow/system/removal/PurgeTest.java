package io.winnow.system.removal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore.Moment;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestServer;
import io.winnow.system.support.TestTable;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PurgeTest extends OnSharedCluster {
    private static final String PURGE = "PurgeTask";
    private static final String PREDICATE = "/task/taskTypeConfigsMap/PurgeTask/predicate";
    private static final String SECRETS = "payload LIKE 'secret%'";

    @Test
    void matchingRowsAndEveryVersionOfAPurgedKeyLeaveTheFilesAndNeverComeBack() throws Exception {
        TestTable table = purging(upsertTable(), SECRETS + " OR key = 'erased'").create();
        String noMatchButAnOlderVersion = table.append("purged,1,harmless", "kept,1,x");
        table.append("moved,1,secret-1", "moved,2,x", "purged,2,secret-2", "erased,5,DEL", "deleted,5,DEL");
        table.append("whole,1,secret-3");
        String untouched = table.append("other,1,x");
        Path untouchedFile = table.file(untouched);
        table.replicas().agreedBitmaps();
        ParquetFolder store = ParquetFolder.around(untouchedFile);
        assertThat(store.bytes()).contains("secret-1", "secret-3", "harmless");

        api().awaitInformedPlan(table.name(), PURGE);
        api().awaitCompleted(api().schedule(table.name(), PURGE).orElseThrow());

        assertThat(table.segments()).contains(noMatchButAnOlderVersion);
        cluster.rebuildServers();
        assertThat(table.visible()).containsExactlyInAnyOrder("kept=x", "moved=x", "other=x");

        String appendedSince = table.append("deleted,4,late", "purged,1,late");
        api().scheduleUntilAtRest(table.name(), PURGE);

        assertThat(table.segments()).hasSize(4).contains(untouched, appendedSince);
        assertThat(table.file(untouched)).isEqualTo(untouchedFile);
        assertThat(table.visible()).containsExactlyInAnyOrder("kept=x", "moved=x", "other=x", "purged=late");
        table.replicas().agreedBitmaps();
        List<ParquetFolder> everywhere = new ArrayList<>(List.of(store));
        for (TestServer server : cluster.servers()) {
            everywhere.add(ParquetFolder.around(server.copyOf(untouchedFile)));
        }
        for (ParquetFolder folder : everywhere) {
            assertThat(folder.onceItHasOnly(table.segments()).rows())
                    .containsExactlyInAnyOrder(
                            "kept,1,x", "moved,2,x", "deleted,5,DEL", "other,1,x", "deleted,4,late", "purged,1,late");
            assertThat(folder.bytes()).doesNotContain("secret", "harmless");
        }
    }

    @Test
    void writesDuringAPurgeStandAndItComesToRestBesideTheMerge() throws Exception {
        TestTable table = purging(upsertTable(), SECRETS).create();
        Path first = table.file(table.append("cleaned,1,secret", "again,1,secret", "late,5,secret", "spoilt,1,x"));
        Gate commit = cluster.store().hold(Moment.BEFORE_PUT, "/moves/");
        api().awaitInformedPlan(table.name(), PURGE);
        String task = api().schedule(table.name(), PURGE).orElseThrow();
        commit.awaitArrival();

        table.append("cleaned,2,x", "again,2,secret", "late,4,x", "spoilt,2,secret");
        commit.open();
        api().awaitCompleted(task);

        assertThat(table.visible()).containsExactlyInAnyOrder("cleaned=x", "again=secret", "spoilt=secret");

        table.append("new,1,x");
        Api.waitFor("both tasks to have nothing to do").until(() -> {
            Stream.of(Api.MERGE, PURGE)
                    .flatMap(type -> api().schedule(table.name(), type).stream())
                    .toList()
                    .forEach(api()::awaitCompleted);
            return Stream.of(Api.MERGE, PURGE)
                    .map(type -> api().awaitInformedPlan(table.name(), type))
                    .allMatch(plan ->
                            plan.get("subtasks").isEmpty() && plan.get("drop").isEmpty());
        });

        assertThat(table.visible()).containsExactlyInAnyOrder("cleaned=x", "new=x");
        assertThat(table.segments()).hasSize(1);
        assertThat(ParquetFolder.around(first).onceItHasOnly(table.segments()).rows())
                .containsExactlyInAnyOrder("cleaned,2,x", "new,1,x");
    }

    @Test
    void theManualsConfigPurgesATableWithoutKeysInOneRun() throws IOException {
        new ManualPage("purge.md").createFlights(api(), 0);
        ManualPage.appendFlights(api(), "flights", 1);
        String row = "{\"departure\": \"2001-01-03 00:00:00\", \"day\": \"2001-01-03\", \"origin\": \"%s\"}";
        api().append("flights", row.formatted("LAS"));
        String nullForThePredicate =
                api().append("flights", row.formatted("SFO")).at("/segments/0").asText();
        Map<Boolean, List<JsonNode>> byMatch = api().rows("flights").stream()
                .collect(Collectors.partitioningBy(flight -> flight.toString().contains("\"LAS\"")));
        List<Path> before = api().files("flights").stream()
                .map(file -> Path.of(URI.create(file.get("uri").asText())))
                .toList();

        assertThat(api().scheduleUntilAtRest("flights", PURGE)).hasSize(1);

        assertThat(byMatch.get(true)).hasSizeGreaterThan(1_000);
        assertThat(counted(api().rows("flights"))).isEqualTo(counted(byMatch.get(false)));
        assertThat(api().segments("flights")).hasSize(2).contains(nullForThePredicate);
        assertThat(api().plan("flights", PURGE).findValuesAsText("code")).containsExactly("PURGED", "PURGED");
        Api.waitFor("the two inputs' files to go")
                .until(() -> before.stream().filter(Files::exists).toList().equals(before.subList(2, 3)));
    }

    @Test
    void aPredicateIsOneConditionOnTheTablesColumns(@TempDir Path folder) throws IOException {
        Path readable = Files.writeString(folder.resolve("keys.csv"), "a\n");
        Path written = folder.resolve("written.csv");
        TestTable table = purging(keylessTable(), SECRETS).create();

        for (String predicate : List.of(
                " ",
                "payload =",
                "nosuch = 1",
                "seq + 1",
                "count(*) > 0",
                "\"winnow$source\" > 0",
                "true) OR (true",
                "true UNION SELECT 1",
                "key IN (SELECT * FROM read_csv('" + readable + "'))",
                "EXISTS (FROM '" + readable + "')",
                "true; COPY (SELECT 1) TO '" + written + "'",
                "true); COPY (SELECT 1) TO '" + written + "'; SELECT (true")) {
            assertThat(table.with(PREDICATE, predicate).putConfig().error(400, "INVALID_TABLE_CONFIG"))
                    .contains("predicate", "expected one condition");
        }

        assertThat(written).doesNotExist();
        table.with("/task/taskTypeConfigsMap/PurgeTask", Map.of());
        assertThat(table.putConfig().error(400, "INVALID_TABLE_CONFIG")).contains("set predicate to a SQL condition");
        table.with("/task/taskTypeConfigsMap/PurgeTask/purger", "Absent");
        assertThat(table.putConfig().error(400, "INVALID_TABLE_CONFIG")).contains("no purger Absent");
    }

    @Test
    void aPredicateThatFailsOnAValueRemovesNothing() {
        TestTable table =
                purging(keylessTable(), "payload::INT = 7 -- a comment").create();
        String segment = table.append("a,1,7", "b,1,seven");

        JsonNode task = api().awaitTask(api().schedule(table.name(), PURGE).orElseThrow());

        assertThat(task.get("state").asText()).isEqualTo("FAILED");
        assertThat(task.at("/subtasks/0/error").asText()).contains("Conversion Error");
        assertThat(table.segments()).containsExactly(segment);
        assertThat(table.visible()).containsExactly("a=7", "b=seven");
    }

    @Test
    void aServerDeletesItsCopyOfADroppedSegmentThoughALaterDownloadFails() throws IOException {
        TestTable table = upsertTable().create();
        String dropped = table.append("a,1,secret");
        table.replicas().agreedBitmaps();
        TestServer server = cluster.servers().get(0);
        Path copy = server.copyOf(table.file(dropped));
        Set<String> available = ConcurrentHashMap.newKeySet();
        cluster.store().on(Moment.BEFORE_OPEN, "/segments/", key -> {
            if (available.stream().noneMatch(key::endsWith)) {
                throw new WinnowException(ErrorCode.NOT_READY, "The test holds this file back.");
            }
        });
        String before = table.append("b,1,x");
        api().delete("/segments/" + table.name() + "/" + dropped).ok();
        String after = table.append("c,1,x");

        available.add(table.file(before).getFileName().toString());
        Api.waitFor("the server to fold the drop")
                .ignoreException(AssertionError.class)
                .until(() -> table.replicas().bitmapsNow(server).keySet().equals(Set.of(before)));
        available.add(table.file(after).getFileName().toString());

        Api.waitFor("the copy to go").until(() -> Files.notExists(copy));
        assertThat(table.visible()).containsExactly("b=x", "c=x");
    }

    private static TestTable purging(TestTable table, String predicate) {
        return table.with(PREDICATE, predicate).with("/segmentsConfig/deletedSegmentsRetentionPeriod", "0s");
    }

    private static Map<JsonNode, Long> counted(List<JsonNode> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }
}
