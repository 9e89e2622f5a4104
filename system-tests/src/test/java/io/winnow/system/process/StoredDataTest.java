package io.winnow.system.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cli.LocalCluster;
import io.winnow.cluster.Scratch;
import io.winnow.system.support.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code data-1.zip} is a data folder as the first release leaves it, and every later build must open it. Never make it
 * again: when a format changes, add another. {@code -Dfixture.write=FILE} makes one with this build.
 */
class StoredDataTest {
    private static final String SCHEMA = """
            {"schemaName": "%s", "primaryKeyColumns": ["key"],
             "dimensionFieldSpecs": [{"name": "key", "dataType": "STRING"}, {"name": "deleted", "dataType": "BOOLEAN"}],
             "metricFieldSpecs": [{"name": "n", "dataType": "LONG"}],
             "dateTimeFieldSpecs": [{"name": "at", "dataType": "TIMESTAMP"}]}""";
    private static final Map<String, String> ANY_PORT = Map.of("controller.port", "0");

    @RegisterExtension
    final Processes processes = new Processes();

    @TempDir
    Path folder;

    @Test
    void theFirstReleasesDataOpensWithItsZooKeeperAndWithoutIt() throws IOException, InterruptedException {
        if (System.getProperty("fixture.write") != null) {
            write(folder.resolve("new"), Path.of(System.getProperty("fixture.write")));
            return;
        }
        Path data = unzip("/data-1.zip", folder.resolve("data"));
        try (LocalCluster cluster = LocalCluster.start(data, ANY_PORT, 1, 1)) {
            Api api = new Api(cluster.url());
            assertThat(rows(api, "keyed")).containsExactlyInAnyOrder("a=1", "b=3", "d=4");
            api.scheduleUntilAtRest("keyed", Api.MERGE);
            append(api, "keyed", "c,1,false", "e,5,false");
            assertThat(recover(data)).isEqualTo(1);
        }
        Scratch.delete(data.resolve("zookeeper"));
        Scratch.delete(data.resolve("server-0"));

        assertThat(recover(data)).isZero();

        try (LocalCluster cluster = LocalCluster.start(data, ANY_PORT, 1, 0)) {
            Api api = new Api(cluster.url());
            assertThat(rows(api, "keyed")).containsExactlyInAnyOrder("a=1", "b=3", "d=4", "e=5");
            assertThat(rows(api, "plain")).containsExactlyInAnyOrder("a=7", "b=1");
            assertThat(api.get("/cluster/configs").text()).contains("MergeRollupTask.timeoutMs");
            for (String table : List.of("keyed", "plain")) {
                assertThat(api.post("/tables/" + table + "/verify", "").ok().text())
                        .contains("\"sound\":true", "\"repaired\":[]");
            }
        }
    }

    /** In a process of its own, since the command turns the logs down. */
    private int recover(Path data) throws IOException, InterruptedException {
        return processes.run("recover", "--data-dir", data.toString()).exitCode();
    }

    /** It ends with a move in the journal, a manifest and commits after it, and a tombstone that still counts. */
    private static void write(Path data, Path zip) throws IOException {
        try (LocalCluster cluster = LocalCluster.start(data, ANY_PORT, 1, 1)) {
            Api api = new Api(cluster.url());
            api.post("/cluster/configs", "{\"MergeRollupTask.timeoutMs\": \"600000\"}")
                    .ok();
            api.createSchema(SCHEMA.formatted("plain"));
            api.createTable("""
                    {"tableName": "plain", "tableType": "OFFLINE", "task": {"taskTypeConfigsMap": {"MergeRollupTask":
                     {"d.mergeType": "rollup", "d.bucketTimePeriod": "1d", "verify": "content"}}}}""");
            append(api, "plain", "a,3,false", "b,1,false", "a,4,false");
            api.scheduleUntilAtRest("plain", "MergeRollupTask");
            api.createSchema(SCHEMA.formatted("keyed"));
            api.createTable("""
                    {"tableName": "keyed", "tableType": "REALTIME",
                     "upsertConfig": {"comparisonColumn": "n", "deleteRecordColumn": "deleted"},
                     "task": {"taskTypeConfigsMap": {"UpsertCompactMergeTask": {"bufferTimePeriod": "0s"}}}}""");
            append(api, "keyed", "a,1,false", "b,1,false", "c,1,false");
            append(api, "keyed", "b,2,false", "c,2,true");
            api.post("/tables/keyed/compactManifest", "").ok();
            api.awaitInformedPlan("keyed", Api.MERGE);
            api.awaitCompleted(api.schedule("keyed", Api.MERGE).orElseThrow());
            append(api, "keyed", "b,3,false", "d,4,false");
        }
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip));
                Stream<Path> files =
                        Stream.concat(Files.walk(data.resolve("store")), Files.walk(data.resolve("zookeeper/data")))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                out.putNextEntry(new ZipEntry(data.relativize(file).toString()));
                Files.copy(file, out);
            }
        }
    }

    private static Path unzip(String resource, Path data) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(StoredDataTest.class.getResourceAsStream(resource))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Files.createDirectories(data.resolve(entry.getName()).getParent());
                Files.copy(zip, data.resolve(entry.getName()));
            }
        }
        return data;
    }

    private static void append(Api api, String table, String... rows) {
        String csv = Stream.of(rows).map(row -> row + ",2020-01-01T00:00:00Z\n").collect(Collectors.joining());
        api.append(table, "text/csv", ("key,n,deleted,at\n" + csv).getBytes(UTF_8));
    }

    private static List<String> rows(Api api, String table) {
        return api.rows(table).stream()
                .map(row -> row.get("key").asText() + "=" + row.get("n"))
                .toList();
    }
}
