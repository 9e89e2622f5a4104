package io.winnow.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/**
 * A role's HTTP API, as a user calls it. The methods named after HTTP verbs return any answer; the others fail the
 * test unless it is a 200.
 */
public record Api(URI url) {
    public static final String MERGE = "UpsertCompactMergeTask";
    public static final String PUBLISH = "IcebergPublishTask";
    public static final String JSON = "application/json";
    public static final String JSON_LINES = "application/x-ndjson";

    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final int MAX_RUNS = 100;
    private static final Set<String> UNFINISHED = Set.of("NOT_STARTED", "IN_PROGRESS");
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    public static JsonNode json(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            throw new AssertionError("Not JSON: " + text, e);
        }
    }

    public static List<JsonNode> items(JsonNode array) {
        List<JsonNode> items = new ArrayList<>();
        array.forEach(items::add);
        return items;
    }

    public static List<String> texts(JsonNode array) {
        return items(array).stream().map(JsonNode::asText).toList();
    }

    /** A wait that polls often, and is long enough for a busy machine. */
    public static ConditionFactory waitFor(String what) {
        return Awaitility.await(what)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(PATIENCE);
    }

    /** @param path with its query, if any */
    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + path)).timeout(PATIENCE);
    }

    /** @throws UncheckedIOException if there is no whole answer */
    public Reply send(HttpRequest.Builder request) {
        HttpResponse<byte[]> response = send(request, BodyHandlers.ofByteArray());
        return new Reply(response.statusCode(), response.headers(), response.body());
    }

    public <T> HttpResponse<T> send(HttpRequest.Builder request, BodyHandler<T> handler) {
        try {
            return CLIENT.send(request.build(), handler);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    public Reply get(String path) {
        return send(request(path));
    }

    public Reply post(String path, String json) {
        return post(path, JSON, json.getBytes(UTF_8));
    }

    public Reply post(String path, String contentType, byte[] body) {
        return send(request(path).header("Content-Type", contentType).POST(BodyPublishers.ofByteArray(body)));
    }

    public Reply put(String path, String json) {
        return send(request(path).header("Content-Type", JSON).PUT(BodyPublishers.ofString(json)));
    }

    public Reply delete(String path) {
        return send(request(path).DELETE());
    }

    /** Waits until the role listens and says that it is healthy. */
    public void awaitHealthy() {
        waitFor(url + " to be healthy")
                .ignoreException(UncheckedIOException.class)
                .until(() -> get("/health").status() == 200);
    }

    public JsonNode createSchema(String json) {
        return post("/schemas", json).ok().json();
    }

    public JsonNode createTable(String json) {
        return post("/tables", json).ok().json();
    }

    public JsonNode append(String table, String jsonLines) {
        return append(table, JSON_LINES, jsonLines.getBytes(UTF_8));
    }

    public JsonNode append(String table, String contentType, byte[] body) {
        return post("/tables/" + table + "/rows", contentType, body).ok().json();
    }

    /** The visible rows. */
    public List<JsonNode> rows(String table) {
        return getWhenReady("/tables/" + table + "/rows")
                .text()
                .lines()
                .map(Api::json)
                .toList();
    }

    /** Each has {@code segment}, {@code uri}, {@code partition}, {@code bytes}, {@code rows} and {@code validRows}. */
    public List<JsonNode> files(String table) {
        return items(getWhenReady("/tables/" + table + "/files").json().get("files"));
    }

    /** Names in commit order. It needs no server. */
    public List<String> segments(String table) {
        return items(get("/segments/" + table).ok().json()).stream()
                .flatMap(byType -> items(byType).stream())
                .flatMap(names -> texts(names).stream())
                .toList();
    }

    /** Asks again for as long as the answer is "not ready". */
    public Reply getWhenReady(String path) {
        return waitFor(path + " to be ready")
                .until(() -> get(path), reply -> reply.status() != 503)
                .ok();
    }

    /** The answer, whether or not it has exceptions. */
    public JsonNode sql(String query) {
        String body = MAPPER.createObjectNode().put("sql", query).toString();
        return waitFor("an answer to " + query)
                .until(() -> post("/sql", body), reply -> reply.status() != 503)
                .ok()
                .json();
    }

    /** As JSON text. */
    public String sqlRows(String query) {
        JsonNode answer = sql(query);
        assertThat(answer.get("exceptions")).as(query).isEmpty();
        return answer.at("/resultTable/rows").toString();
    }

    /** Returns the tag of the newest Iceberg snapshot. */
    public String publish(String table) {
        schedule(table, PUBLISH).ifPresent(this::awaitCompleted);
        return get("/tables/" + table + "/iceberg")
                .ok()
                .json()
                .at("/snapshots/0/tag")
                .asText();
    }

    public JsonNode plan(String table, String taskType) {
        return get("/tables/" + table + "/plan?taskType=" + taskType).ok().json();
    }

    /** One generator run. Returns the new task's id, if there was work. */
    public Optional<String> schedule(String table, String taskType) {
        JsonNode answer = post("/tasks/schedule?taskType=" + taskType + "&tableName=" + table, "")
                .ok()
                .json();
        assertThat(answer.get("generationErrors").asText()).isEmpty();
        assertThat(answer.get("schedulingErrors").asText()).isEmpty();
        return Optional.of(answer.get(taskType).asText()).filter(id -> !id.isEmpty());
    }

    public JsonNode task(String taskId) {
        return get("/tasks/" + taskId.split("_")[1] + "/" + taskId).ok().json();
    }

    /** The task, once it has ended in any way. */
    public JsonNode awaitTask(String taskId) {
        return waitFor(taskId + " to end")
                .until(
                        () -> task(taskId),
                        task -> !UNFINISHED.contains(task.get("state").asText()));
    }

    /** The task, once it has completed. Fails the test if it ends in another way. */
    public JsonNode awaitCompleted(String taskId) {
        JsonNode task = awaitTask(taskId);
        assertThat(task.get("state").asText()).as(task.toString()).isEqualTo("COMPLETED");
        return task;
    }

    /** The plan, once every segment's count is known and no subtask holds one. */
    public JsonNode awaitInformedPlan(String table, String taskType) {
        return waitFor("a plan for " + table + " that waits for nothing")
                .until(
                        () -> plan(table, taskType),
                        plan -> plan.get("problems").isEmpty()
                                && Collections.disjoint(
                                        plan.get("skipped").findValuesAsText("code"),
                                        Set.of("CLAIMED", "VALID_ROWS_UNKNOWN")));
    }

    /** Runs the generator and its tasks until there is nothing to rewrite or drop. Returns the tasks that it started. */
    public List<JsonNode> scheduleUntilAtRest(String table, String taskType) {
        List<JsonNode> tasks = new ArrayList<>();
        for (int run = 0; run < MAX_RUNS; run++) {
            JsonNode plan = awaitInformedPlan(table, taskType);
            if (plan.get("subtasks").isEmpty() && plan.get("drop").isEmpty()) {
                return tasks;
            }
            schedule(table, taskType).map(this::awaitCompleted).ifPresent(tasks::add);
        }
        throw new AssertionError(table + " is not at rest after " + MAX_RUNS + " runs");
    }
}
