package io.winnow.system.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.spi.data.RowPredicate;
import io.winnow.spi.execute.TaskResult;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore;
import io.winnow.system.support.IcebergClient;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublishingTest extends OnIceberg {
    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void everyKeptVersionReadsAsItWasWhileFilesAreMergedAndSwept(int format) throws IOException {
        TestTable table = published(published(upsertTable(), "formatVersion", format), "maxSnapshots", 4)
                .with("/segmentsConfig/deletedSegmentsRetentionPeriod", "0s")
                .create();
        Random random = new Random(format);
        Map<String, List<String>> history = new HashMap<>();
        for (int round = 0; round < 12; round++) {
            table.append(Stream.generate(() -> "k%d,%d,%s"
                            .formatted(
                                    random.nextInt(40),
                                    random.nextInt(100),
                                    random.nextInt(5) == 0 ? "DEL" : random.nextInt()))
                    .limit(15)
                    .toList());
            if (round % 4 == 3) {
                table.mergeUntilAtRest();
            }
            history.put(api().publish(table.name()), table.visible());
            assertThat(tags(table)).hasSize(Math.min(round + 1, 4));
            for (String tag : tags(table)) {
                assertThat(shown(iceberg.rows(table.name(), tag)))
                        .containsExactlyInAnyOrderElementsOf(history.get(tag));
            }
        }
    }

    @Test
    void aKeptSnapshotHoldsItsFilesAndAnExpiredOneLetsThemGo() throws IOException {
        TestTable table = published(upsertTable(), "snapshotRetentionPeriod", "1h")
                .with("/segmentsConfig/deletedSegmentsRetentionPeriod", "0s")
                .create();
        Path named = table.file(table.append("a,1,old", "b,1,old", "b,2,old"));
        String first = api().publish(table.name());
        long firstTime = iceberg.table(table.name()).currentSnapshot().timestampMillis();
        JsonNode listed = api().get(table.path() + "/iceberg").ok().json();
        assertThat(Instant.parse(listed.findValue("publishedAt").asText()))
                .isAfterOrEqualTo(Instant.ofEpochMilli(firstTime));
        Path unnamed = table.file(table.append("a,3,new", "b,3,new"));
        table.append("c,1,new");
        table.mergeUntilAtRest();
        table.append("a,4,newer");
        String second = api().publish(table.name());
        table.append("d,1,unpublished");

        Api.waitFor("a sweep").until(() -> !Files.exists(unnamed));
        assertThat(shown(iceberg.rows(table.name(), first))).containsExactly("a=old", "b=old");
        assertThat(shown(IcebergClient.rows(
                        IcebergGenerics.read(iceberg.table(table.name())).asOfTime(firstTime))))
                .containsExactly("a=old", "b=old");

        assertThat(Path.of(URI.create(listed.get("metadataLocation").asText()))).exists();

        cluster.clock().skip(Duration.ofMinutes(61));
        Api.waitFor("the expired snapshot's segment to go").until(() -> !Files.exists(named));
        assertThat(tags(table)).containsExactly(second);
        assertThat(iceberg.table(table.name()).refs()).containsOnlyKeys("main", second);
        assertThat(iceberg.table(table.name()).snapshots()).hasSize(1);
        Path folder = named.getParent().resolveSibling("iceberg");
        // The metadata of the second snapshot stays, beside that which the expiry wrote.
        Api.waitFor("its own files to go").until(() -> filesIn(folder, "puffin") == 1 && filesIn(folder, "json") == 2);
        assertThat(shown(iceberg.rows(table.name()))).containsExactlyInAnyOrder("a=newer", "b=new", "c=new");

        api().delete(table.path() + "/iceberg").ok();
        assertThatThrownBy(() -> iceberg.table(table.name())).isInstanceOf(NoSuchTableException.class);
        Api.waitFor("all of them to go").until(() -> filesIn(folder, "") == 0);
    }

    @Test
    void onlyTheDifferenceIsWrittenAndARepeatWritesNothing() throws IOException {
        TestTable table = published(upsertTable()).create();
        String first = table.append("a,1,x", "a,2,x", "b,1,x");
        table.append("c,1,x", "d,1,x");
        api().publish(table.name());
        List<String> written = cluster.store().watch(HookedStore.Moment.AFTER_PUT, "/iceberg/");
        assertThat(api().schedule(table.name(), Api.PUBLISH)).isEmpty();
        assertThat(api().plan(table.name(), Api.PUBLISH).findValuesAsText("code"))
                .containsOnly("PUBLISHED");
        assertThat(written).isEmpty();

        table.append("c,2,y");
        api().publish(table.name());
        assertThat(written).isNotEmpty();
        assertThat(iceberg.table(table.name()).currentSnapshot().summary())
                .containsEntry("added-data-files", "1")
                .containsEntry("added-delete-files", "1")
                .containsEntry("total-delete-files", "2");
        assertThat(filesFor(table, Expressions.equal("key", "b")))
                .map(task -> Path.of(URI.create(task.file().location())))
                .containsExactly(table.file(first));
    }

    @Test
    void aFailedAttemptChangesNothingAndANewLeaderFinishesTheTask() throws IOException {
        TestTable table = published(upsertTable()).create();
        table.append("a,1,old");
        String first = api().publish(table.name());
        table.append("a,2,new");
        cluster.store().on(HookedStore.Moment.BEFORE_PUT, ".metadata.json", key -> {
            throw new IOException("the disk is away");
        });
        JsonNode failed =
                api().awaitTask(api().schedule(table.name(), Api.PUBLISH).orElseThrow());
        assertThat(failed.get("state").asText()).isEqualTo("FAILED");
        assertThat(failed.at("/subtasks/0/attempts").asInt()).isEqualTo(3);
        assertThat(failed.at("/subtasks/0/error").asText()).contains("the disk is away");
        assertThat(tags(table)).containsExactly(first);
        assertThat(shown(iceberg.rows(table.name()))).containsExactly("a=old");

        cluster.store().removeHooks();
        Gate gate = cluster.store().holdFirst(HookedStore.Moment.AFTER_PUT, ".metadata.json");
        String task = api().schedule(table.name(), Api.PUBLISH).orElseThrow();
        gate.awaitArrival();
        cluster.controller().restart(Map.of());
        api().awaitHealthy();
        api().awaitCompleted(task);
        assertThat(tags(table)).hasSize(2);
        try (IcebergClient again = new IcebergClient(api(), Map.of())) {
            assertThat(shown(again.rows(table.name()))).containsExactly("a=new");
        }
    }

    @Test
    void itRunsAfterEveryTwoCommitsWithNoMinion() throws IOException {
        cluster.stopMinion(TestCluster.MINION);
        TestTable table = published(published(keylessTable(), "triggerCommits", 2), "executionMode", "INLINE")
                .create();
        table.append("a,1,x");
        assertThat(tags(table)).isEmpty();
        table.append("b,1,x");
        table.append("c,1,x");
        assertThat(shown(iceberg.rows(table.name()))).containsExactlyInAnyOrder("a=x", "b=x");

        published(table, "executionMode", "ASYNC");
        published(table, "schedule", "* * * * * ?").putConfig().ok();
        Api.waitFor("the schedule").until(() -> iceberg.rows(table.name()).size() == 3);
    }

    @Test
    void aDeletedSegmentAndAPurgeArePublished() throws IOException {
        TestTable table = published(upsertTable()).create();
        String first = table.append("a,1,x");
        table.append("b,1,x", "c,1,x");
        api().publish(table.name());
        api().delete("/segments/" + table.name() + "/" + first).ok();
        api().publish(table.name());
        assertThat(shown(iceberg.rows(table.name()))).containsExactly("b=x", "c=x");

        api().awaitCompleted(table.startRewrite(table.segments(), context -> {
            context.remove(new RowPredicate.Sql("true"));
            return new TaskResult("purged", List.of());
        }));
        api().publish(table.name());
        assertThat(iceberg.rows(table.name())).isEmpty();
    }

    @Test
    void aSegmentThatCameAndWentHasStillSupersededARow() throws IOException {
        TestTable table = published(upsertTable()).create();
        table.append("a,1,old", "b,1,x");
        api().publish(table.name());
        api().delete("/segments/" + table.name() + "/" + table.append("a,2,new"))
                .ok();
        api().publish(table.name());
        assertThat(shown(iceberg.rows(table.name()))).containsExactly("b=x");
    }

    @Test
    void theTwoTablesOfANameCannotPublishWithOtherSettings() {
        TestTable table = published(keylessTable()).create();
        api().createTable("""
{"tableName": "%s", "tableType": "OFFLINE", "task": {"taskTypeConfigsMap": {"%s": {"formatVersion": "2"}}}}""".formatted(table.name(), Api.PUBLISH));
        assertThat(api().get(table.path() + "_OFFLINE/plan?taskType=" + Api.PUBLISH)
                        .text())
                .contains("Keep the task on one of them");
    }

    @Test
    void bothTablesOfANameAreOneIcebergTableUntilOneIsDeleted() throws IOException {
        TestTable table = published(keylessTable()).create();
        table.append("a,1,realtime");
        api().createTable("{\"tableName\": \"%s\", \"tableType\": \"OFFLINE\"}".formatted(table.name()));
        api().append(table.name() + "_OFFLINE", "{\"key\": \"b\", \"payload\": \"offline\"}");
        api().publish(table.name());
        assertThat(shown(iceberg.rows(table.name()))).containsExactlyInAnyOrder("a=realtime", "b=offline");

        api().delete(table.path() + "_OFFLINE").ok();
        assertThat(tags(table)).isEmpty();
    }

    @Test
    void theCatalogListsAndOnlyReads() {
        TestTable table = published(keylessTable()).create();
        TableIdentifier id = TableIdentifier.of("winnow", table.name());
        assertThat(iceberg.catalog().tableExists(id)).isFalse();
        api().publish(table.name());

        assertThat(iceberg.catalog().tableExists(id)).isTrue();
        assertThat(iceberg.catalog().listNamespaces()).containsExactly(id.namespace());
        assertThat(iceberg.catalog().listNamespaces(id.namespace())).isEmpty();
        assertThat(iceberg.catalog().listTables(id.namespace())).containsExactly(id);
        assertThatThrownBy(() -> iceberg.catalog().listTables(Namespace.of("other")))
                .isInstanceOf(NoSuchNamespaceException.class);
        Table loaded = iceberg.table(table.name());
        assertThatThrownBy(() -> loaded.updateProperties().set("a", "b").commit())
                .isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> iceberg.catalog().createTable(id, loaded.schema(), PartitionSpec.unpartitioned()))
                .isInstanceOf(UnsupportedOperationException.class);
        assertThat(api().delete("/iceberg/v1/namespaces/winnow/tables/" + table.name())
                        .status())
                .isEqualTo(405);
    }

    @Test
    void aSettingThatItCannotHonourIsRefused() {
        TestTable table = published(keylessTable(), "where", "seq > 1");
        api().createSchema(table.schemaJson());
        assertThat(api().post("/tables", table.configJson()).error(400, "INVALID_TABLE_CONFIG"))
                .contains("leave out where");
    }

    private static long filesIn(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix)).count();
        }
    }
}
