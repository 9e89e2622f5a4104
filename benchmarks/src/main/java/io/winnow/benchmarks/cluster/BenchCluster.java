package io.winnow.benchmarks.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.benchmarks.harness.Disagreement;
import io.winnow.cli.LocalCluster;
import io.winnow.cli.client.Download;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cluster.http.Calls;
import io.winnow.controller.ControllerSettings;
import io.winnow.ingest.RowFormat;
import io.winnow.spi.TaskPlugin;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** What {@code bin/winnow start} runs, in this process and on a free port, and calls to its API. */
public final class BenchCluster implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);
    private static final Set<String> UNFINISHED = Set.of("NOT_STARTED", "IN_PROGRESS");
    private static final int POLL_MILLIS = 20;

    private final LocalCluster cluster;
    private final WinnowClient client;
    private final Calls calls = new Calls(TIMEOUT);

    private BenchCluster(LocalCluster cluster) {
        this.cluster = cluster;
        this.client = new WinnowClient(cluster.url(), TIMEOUT);
    }

    /** With one server and one minion. */
    public static BenchCluster start(Path dataDir, Map<String, String> properties) throws IOException {
        return start(dataDir, properties, 1, 1, List.of());
    }

    /** @param added task types beside the built-in ones */
    public static BenchCluster start(
            Path dataDir, Map<String, String> properties, int servers, int minions, List<TaskPlugin> added)
            throws IOException {
        Map<String, String> all = new HashMap<>(properties);
        all.put(ControllerSettings.PORT.key(), "0");
        return new BenchCluster(LocalCluster.start(dataDir, all, servers, minions, added));
    }

    public URI url() {
        return cluster.url();
    }

    public String zooKeeper() {
        return cluster.zooKeeper();
    }

    public WinnowClient client() {
        return client;
    }

    /** @param route with its query, if any */
    public JsonNode get(String route) {
        return calls.get(URI.create(url() + route), JsonNode.class);
    }

    /** @param body is sent as JSON */
    public JsonNode post(String route, Object body) {
        return calls.post(URI.create(url() + route), body, JsonNode.class);
    }

    public void createTable(String schemaJson, String configJson) throws IOException {
        client.createSchema(Json.MAPPER.readTree(schemaJson));
        client.createTable(Json.MAPPER.readTree(configJson));
    }

    public void append(String table, RowFormat format, Path file) throws IOException {
        client.append(
                table,
                format.contentType(),
                BodyPublishers.ofFile(file),
                UUID.randomUUID().toString());
    }

    public void appendJsonLines(String table, String rows) {
        client.append(table, RowFormat.JSONL.contentType(), rows.getBytes(UTF_8));
    }

    /** Writes the table's visible rows as one Parquet file. */
    public Path export(String table, Path file) throws IOException {
        try (Download rows = client.export(table, RowFormat.PARQUET);
                OutputStream out = Files.newOutputStream(file)) {
            rows.copyTo(out);
        }
        return file;
    }

    /** One generator run, which must find work. Returns the task's id. */
    public String schedule(String table, String taskType) {
        JsonNode answer = post("/tasks/schedule?tableName=" + table + "&taskType=" + taskType, Map.of());
        String taskId = answer.path(taskType).asText("");
        if (taskId.isEmpty()) {
            throw new IllegalStateException(taskType + " found no work on " + table + ": " + answer);
        }
        return taskId;
    }

    /** Returns within a poll of the task's last commit. */
    public void awaitCompleted(String taskId) throws InterruptedException {
        String route = "/tasks/task/" + taskId + "/state";
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        String state = get(route).asText();
        while (UNFINISHED.contains(state) && System.nanoTime() - deadline < 0) {
            Thread.sleep(POLL_MILLIS);
            state = get(route).asText();
        }
        Disagreement.requireEqual("The state of " + taskId, "COMPLETED", state);
    }

    @Override
    public void close() {
        cluster.close();
    }
}
