package io.winnow.system.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.cluster.ClusterAddress;
import io.winnow.cluster.access.ZooKeeperLogin;
import io.winnow.ingest.RowEncoder;
import io.winnow.ingest.RowFormat;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.system.support.Api;
import io.winnow.system.support.Reply;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import org.apache.zookeeper.server.ZKDatabase;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Limits that only a process of its own can have: a small heap, and a login to ZooKeeper. */
class SmallMachinesTest {
    private static final String LOGIN = "zookeeper.credentials=winnow:zk-secret";
    private static final int MINION_HEAP_MB = 128;
    private static final int SEGMENTS = 16;
    private static final int ROWS = 11_000;
    private static final int ROW_BYTES = 4_000;

    @RegisterExtension
    final Processes processes = new Processes();

    @Test
    void aMinionThatIsKilledAmidAMergeOfFiveTimesItsHeapFinishesAndCleansUp() throws Exception {
        String zooKeeper = processes
                .role("zookeeper", "clientPort=0", "dataDir=zookeeper", LOGIN)
                .address();
        WinnowProcess controller = processes.role(
                List.of("-Xmx192m"), "controller", "controller.zk.str=" + zooKeeper, "controller.port=0", LOGIN);
        Callable<WinnowProcess> minion = () -> processes.role(
                List.of("-Xmx" + MINION_HEAP_MB + "m", "-Dzk.session.timeout=4000"),
                "minion",
                "pinot.zk.server=" + zooKeeper,
                "pinot.minion.port=0",
                "dataDir=minion",
                LOGIN);
        WinnowProcess first = minion.call();
        Api api = controller.api();
        loadAllAtOnce(api);
        assertThat(Figures.sum(api.files("big"), "bytes")).isGreaterThan(5L * MINION_HEAP_MB << 20);
        first.api();

        String task = api.schedule("big", "MergeRollupTask").orElseThrow();
        Path scratch = processes.folder().resolve("minion/scratch");
        Api.waitFor("the merge to write")
                .ignoreException(UncheckedIOException.class)
                .until(() -> has(scratch, "outputs-"));
        first.kill();
        minion.call();

        assertThat(api.awaitCompleted(task).at("/subtasks/0/attempts").asInt()).isEqualTo(2);
        assertThat(api.files("big"))
                .singleElement()
                .satisfies(file -> assertThat(file.get("rows").asInt()).isEqualTo(SEGMENTS * ROWS));
        Api.waitFor("the scratch space to be empty")
                .untilAsserted(() -> assertThat(scratch).isEmptyDirectory());
        assertThat(controller.output()).doesNotContain("zk-secret");
        assertOnlyWinnowMayUse(zooKeeper);
    }

    /** Together the bodies would need more heap than the controller has, so some must wait or come again. */
    private static void loadAllAtOnce(Api api) throws Exception {
        api.createSchema("""
                {"schemaName": "big", "dimensionFieldSpecs": [{"name": "noise", "dataType": "BYTES"}],
                 "dateTimeFieldSpecs": [{"name": "at", "dataType": "TIMESTAMP"}]}""");
        api.createTable("""
                {"tableName": "big", "tableType": "OFFLINE",
                 "task": {"taskTypeConfigsMap": {"MergeRollupTask": {"d.bucketTimePeriod": "1d"}}}}""");
        Random random = new Random(1);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try (RowEncoder encoder = RowEncoder.open(
                RowFormat.PARQUET,
                List.of(Column.of(1, "noise", DataType.BYTES), Column.of(2, "at", DataType.TIMESTAMP)),
                body)) {
            for (int row = 0; row < ROWS; row++) {
                byte[] noise = new byte[ROW_BYTES];
                random.nextBytes(noise);
                encoder.write(new Object[] {Bytes.copyOf(noise), Instant.parse("2020-01-01T00:00:00Z")});
            }
            encoder.finish();
        }
        byte[] rows = body.toByteArray();
        Callable<Reply> client = () -> Api.waitFor("room for an append")
                .until(
                        () -> api.send(api.request("/tables/big/rows")
                                .header("Content-Type", RowFormat.PARQUET.contentType())
                                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(rows)))),
                        reply -> reply.status() != 429)
                .ok();
        ExecutorService clients = Executors.newFixedThreadPool(SEGMENTS);
        try {
            for (Future<Reply> answer : clients.invokeAll(Collections.nCopies(SEGMENTS, client))) {
                answer.get();
            }
        } finally {
            clients.shutdown();
        }
    }

    /** The server admits no one else, and its files show that each znode would refuse them too. */
    private void assertOnlyWinnowMayUse(String address) throws Exception {
        ZooKeeper stranger = new ZooKeeper(address, 10_000, event -> {});
        try (stranger) {
            assertThatThrownBy(() -> stranger.getChildren("/", false)).isInstanceOf(KeeperException.class);
        }
        File data = processes.folder().resolve("zookeeper/data").toFile();
        ZKDatabase stored = new ZKDatabase(new FileTxnSnapLog(data, data));
        try {
            stored.loadDataBase();
            List<String> paths = new ArrayList<>(List.of("/" + ClusterAddress.DEFAULT_NAME));
            for (int index = 0; index < paths.size(); index++) {
                String path = paths.get(index);
                assertThat(stored.getACL(path, new Stat())).as(path).isEqualTo(new ZooKeeperLogin("winnow", "").acl());
                stored.getChildren(path, null, null).forEach(child -> paths.add(path + "/" + child));
            }
            assertThat(paths)
                    .anyMatch(path -> path.endsWith("/logs/big"))
                    .anyMatch(path -> path.contains("/LIVEINSTANCES/"));
        } finally {
            stored.close();
        }
    }

    private static boolean has(Path folder, String prefix) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.anyMatch(file -> file.getFileName().toString().startsWith(prefix));
        }
    }
}
