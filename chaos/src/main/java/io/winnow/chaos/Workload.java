package io.winnow.chaos;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cluster.Loop;
import io.winnow.cluster.access.Login;
import io.winnow.table.json.Json;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Two writers and a reader for one table. Each request goes to either controller. */
final class Workload {
    private static final int KEYS = 300;
    private static final Duration PAUSE = Duration.ofMillis(800);
    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final HttpClient HTTP =
            Login.NONE.client().connectTimeout(TIMEOUT).build();

    final Table table;
    final Ledger ledger;
    /** Answers that were neither a 200 nor a plea to try again, by status and code. */
    final Map<String, Integer> refusals = new ConcurrentSkipListMap<>();

    private final List<URI> controllers;
    private final Random random;
    private final AtomicLong seq = new AtomicLong();
    private final List<Thread> threads = new ArrayList<>();
    private volatile boolean stopping;

    private interface Step {
        void run() throws InterruptedException;
    }

    Workload(Table table, List<URI> controllers, Random random) {
        this.table = table;
        this.ledger = new Ledger(table);
        this.controllers = controllers;
        this.random = random;
    }

    /** Returns whether the table is there. */
    boolean create() throws InterruptedException {
        post("/schemas", table.schema());
        post("/tables", table.config());
        return read();
    }

    void start() {
        // Creating is repeated, and so refused, until the table can be read.
        refusals.clear();
        for (Step step : List.<Step>of(this::write, this::write, this::read)) {
            Thread thread = Loop.threads(table.id()).newThread(() -> {
                try {
                    while (!stopping) {
                        step.run();
                        Thread.sleep(random.nextLong(2 * PAUSE.toMillis()));
                    }
                } catch (InterruptedException | RuntimeException e) {
                    ledger.problem("a client failed with " + e);
                }
            });
            threads.add(thread);
            thread.start();
        }
    }

    /** Returns whether the last writes have been acknowledged. */
    boolean stop() {
        stopping = true;
        return threads.stream().noneMatch(Thread::isAlive);
    }

    /** Repeats one batch under its key until it is acknowledged. */
    private void write() throws InterruptedException {
        List<Table.Row> rows = Stream.generate(() -> new Table.Row(
                        "k" + random.nextInt(KEYS),
                        seq.incrementAndGet() / 50 - random.nextInt(10),
                        random.nextInt(1_000_000) + 1,
                        table == Table.ORDERS && random.nextInt(8) == 0))
                .limit(random.nextInt(1, 20))
                .toList();
        String body = rows.stream().map(Table.Row::json).collect(Collectors.joining());
        String key = UUID.randomUUID().toString();
        while (true) {
            Optional<HttpResponse<String>> answer = send(request("/tables/" + table.id() + "/rows")
                    .header("Content-Type", "application/x-ndjson")
                    .header("Idempotency-Key", key)
                    .POST(HttpRequest.BodyPublishers.ofString(body)));
            if (answer.isPresent()) {
                ledger.acknowledged(json(answer.get().body()).path("version").asLong(), rows);
                return;
            }
            Thread.sleep(PAUSE.toMillis());
        }
    }

    /** Returns whether there was an answer. */
    boolean read() throws InterruptedException {
        long earliest = ledger.lastAcknowledged();
        Optional<HttpResponse<String>> answer = send(request("/tables/" + table.id() + "/rows"));
        answer.ifPresent(rows -> ledger.read(
                earliest,
                rows.headers().firstValueAsLong("Winnow-Version").orElseThrow(),
                rows.body()
                        .lines()
                        .map(Workload::json)
                        .map(row -> new Table.Row(
                                row.path("key").asText(), 0, row.path("amount").asLong(), false))
                        .toList()));
        return answer.isPresent();
    }

    /** One that a schedule would make anyway, but a clock that was set back holds its schedules up. */
    void schedule() throws InterruptedException {
        post("/tasks/schedule?tableName=" + table.id() + "_REALTIME", "");
    }

    Optional<JsonNode> get(String path) throws InterruptedException {
        return send(request(path)).map(answer -> json(answer.body()));
    }

    Optional<JsonNode> post(String path, String body) throws InterruptedException {
        return send(request(path)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(body)))
                .map(answer -> json(answer.body()));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(
                controllers.get(random.nextInt(controllers.size())).resolve(path));
    }

    /** Empty unless a whole 200 comes in time. A request's own timeout would end with the headers. */
    private Optional<HttpResponse<String>> send(HttpRequest.Builder request) throws InterruptedException {
        Future<HttpResponse<String>> pending = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
        try {
            HttpResponse<String> answer = pending.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
            if (!Set.of(200, 429, 503).contains(answer.statusCode())) {
                JsonNode error = json(answer.body());
                refusals.merge(
                        error.path("errorCode").asText() + " "
                                + error.path("error").asText(),
                        1,
                        Integer::sum);
            }
            return Optional.of(answer).filter(whole -> whole.statusCode() == 200);
        } catch (ExecutionException | TimeoutException noAnswer) {
            return Optional.empty();
        } finally {
            pending.cancel(true);
        }
    }

    private static JsonNode json(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
