package io.winnow.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import io.winnow.cluster.Patience;
import io.winnow.cluster.http.ErrorBody;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * One controller's API. A refusal is thrown with the controller's own code and message. A request that is safe to repeat
 * is repeated while the cluster is not ready.
 */
public final class WinnowClient {
    private static final String JSON = "application/json";
    private static final ObjectReader READER =
            Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final URI controller;
    private final Duration timeout;
    private final Patience patience;

    /** @param timeout how long to wait for an answer, and how long to go on repeating a request */
    public WinnowClient(URI controller, Duration timeout) {
        this.controller = controller;
        this.timeout = timeout;
        this.patience = new Patience(timeout);
    }

    public void createSchema(JsonNode schema) {
        send(request("POST", "/schemas", JSON, Json.bytes(schema)));
    }

    public Answers.TableWritten createTable(JsonNode config) {
        return decode(send(request("POST", "/tables", JSON, Json.bytes(config))), Answers.TableWritten.class);
    }

    public Answers.TableWritten updateTable(String table, JsonNode config) {
        return decode(insist(request("PUT", path(table, ""), JSON, Json.bytes(config))), Answers.TableWritten.class);
    }

    /** Returns once the rows are committed. Its idempotency key keeps a repeat from storing them twice. */
    public void append(String table, String contentType, byte[] rows) {
        insist(request("POST", path(table, "/rows"), contentType, rows)
                .header("Idempotency-Key", UUID.randomUUID().toString()));
    }

    /** The visible rows, each as a line of JSON. */
    public List<String> rows(String table) {
        return new String(insist(request(path(table, "/rows?format=jsonl"))), UTF_8)
                .lines()
                .toList();
    }

    public List<Answers.ListedFile> files(String table) {
        return get(path(table, "/files"), Answers.FileList.class).files();
    }

    /** What a run would do now. Nothing is changed. */
    public Answers.Plan plan(String table, String taskType) {
        return get(path(table, "/plan?taskType=" + escape(taskType)), Answers.Plan.class);
    }

    /** Newest first. */
    public List<Answers.TaskSummary> tasks(String taskType) {
        return List.of(get("/tasks/" + escape(taskType), Answers.TaskSummary[].class));
    }

    public Answers.Task task(String taskType, String taskId) {
        return get("/tasks/" + escape(taskType) + "/" + escape(taskId), Answers.Task.class);
    }

    private <T> T get(String path, Class<T> type) {
        return decode(insist(request(path)), type);
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(controller.resolve(path)).timeout(timeout);
    }

    private HttpRequest.Builder request(String method, String path, String contentType, byte[] body) {
        return request(path).header("Content-Type", contentType).method(method, BodyPublishers.ofByteArray(body));
    }

    private byte[] insist(HttpRequest.Builder request) {
        return patience.get(() -> send(request));
    }

    private byte[] send(HttpRequest.Builder request) {
        HttpResponse<byte[]> response;
        try {
            response = http.send(request.build(), BodyHandlers.ofByteArray());
        } catch (IOException e) {
            throw noAnswer(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw noAnswer(e);
        }
        if (response.statusCode() < 300) {
            return response.body();
        }
        ErrorBody error = decode(response.body(), ErrorBody.class);
        throw error.errorCode() == null ? foreignAnswer() : new WinnowException(error.errorCode(), error.error());
    }

    private <T> T decode(byte[] body, Class<T> type) {
        try {
            return READER.readValue(body, type);
        } catch (IOException e) {
            WinnowException failure = foreignAnswer();
            failure.addSuppressed(e);
            throw failure;
        }
    }

    private WinnowException noAnswer(Exception cause) {
        return new WinnowException(ErrorCode.NOT_READY, "No answer from " + controller + " (" + cause + ").", cause);
    }

    private WinnowException foreignAnswer() {
        return new WinnowException(
                ErrorCode.INTERNAL, "The answer from " + controller + " is not a Winnow controller's.");
    }

    private static String path(String table, String rest) {
        return "/tables/" + escape(table) + rest;
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
