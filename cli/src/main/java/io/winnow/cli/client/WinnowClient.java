package io.winnow.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cli.text.Text;
import io.winnow.cluster.access.Login;
import io.winnow.controller.integrity.Verifier;
import io.winnow.controller.policy.TableRule;
import io.winnow.ingest.RowFormat;
import io.winnow.spi.data.TableType;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.json.Json;
import io.winnow.table.state.Damage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One controller's API. A refusal is thrown with the controller's own code and message. A request that is safe to repeat
 * is repeated while the cluster is not ready. A null argument does not narrow a request.
 */
public final class WinnowClient {
    private final Connection connection;

    /** @param errors why a generator failed or did not run, or why the task cannot start */
    public record Scheduled(Optional<String> taskId, List<String> errors) {}

    /** For a controller that needs no credentials. */
    public WinnowClient(URI controller, Duration timeout) {
        this(controller, Login.NONE, timeout);
    }

    /** @param timeout how long to wait for an answer, and how long to go on repeating a request */
    public WinnowClient(URI controller, Login login, Duration timeout) {
        this.connection = new Connection(controller, login, timeout);
    }

    /** Refuses to replace one. */
    public Answer<Answers.Written> createSchema(JsonNode schema) {
        return connection.once(
                request("POST", Route.of("schemas").with("override", false), schema), Answers.Written.class);
    }

    public Answer<Answers.Written> updateSchema(String name, JsonNode schema) {
        return connection.insist(request("PUT", Route.of("schemas", name), schema), Answers.Written.class);
    }

    public Answer<Answers.Written> updateSchemaDroppingColumns(String name, JsonNode schema) {
        return connection.insist(
                request("PUT", Route.of("schemas", name).with("force", true), schema), Answers.Written.class);
    }

    public JsonNode schema(String name) {
        return get(Route.of("schemas", name), JsonNode.class).json();
    }

    /** Returns false, and keeps the schema, if a table uses it. */
    public boolean deleteUnusedSchema(String name) {
        try {
            connection.once(request("DELETE", Route.of("schemas", name)), Answers.Status.class);
            return true;
        } catch (WinnowException e) {
            if (e.code() != ErrorCode.IN_USE) {
                throw e;
            }
            return false;
        }
    }

    public Answer<Answers.Written> createTable(JsonNode config) {
        return connection.once(request("POST", Route.of("tables"), config), Answers.Written.class);
    }

    public Answer<Answers.Written> updateTable(String table, JsonNode config) {
        return connection.insist(request("PUT", Route.of("tables", table), config), Answers.Written.class);
    }

    /** Refused while a task runs. */
    public Answer<Answers.Status> deleteTable(String table) {
        return connection.once(request("DELETE", Route.of("tables", table)), Answers.Status.class);
    }

    public Answer<Answers.Status> deleteTableAndTasks(String table) {
        return connection.once(
                request("DELETE", Route.of("tables", table).with("ignoreActiveTasks", true)), Answers.Status.class);
    }

    /** With their suffixes. */
    public Answers.TableNames tables() {
        Set<String> names = new TreeSet<>();
        Set<String> unreadable = new TreeSet<>();
        for (TableType type : TableType.values()) {
            Answers.TableNames some = get(Route.of("tables").with("type", type), Answers.TableNames.class)
                    .value();
            names.addAll(some.tables());
            unreadable.addAll(requireNonNullElse(some.unreadable(), List.of()));
        }
        return new Answers.TableNames(List.copyOf(names), List.copyOf(unreadable));
    }

    /** The one or two that have this name, or else all. */
    public Answers.TableNames tablesNamed(@Nullable String table) {
        return table == null
                ? tables()
                : new Answers.TableNames(List.copyOf(configs(table).keySet()), null);
    }

    /** By suffixed name. A raw name may have two. */
    public Map<String, JsonNode> configs(String table) {
        Map<String, JsonNode> configs = new TreeMap<>();
        get(Route.of("tables", table), JsonNode.class)
                .json()
                .properties()
                .forEach(entry -> configs.put(TableName.rawOf(table) + "_" + entry.getKey(), entry.getValue()));
        return configs;
    }

    /** The task types in a table's config, and those that the cluster configs give it. */
    public List<Target> targets(String table) {
        Map<String, String> clusterConfigs = new TreeMap<>();
        get(Route.of("cluster", "configs"), JsonNode.class)
                .json()
                .properties()
                .forEach(entry ->
                        clusterConfigs.put(entry.getKey(), entry.getValue().asText()));
        List<TableRule> rules = TableRule.all(clusterConfigs);
        Set<Target> targets = new LinkedHashSet<>();
        configs(table).forEach((name, config) -> {
            config.at("/task/taskTypeConfigsMap")
                    .fieldNames()
                    .forEachRemaining(taskType -> targets.add(new Target(name, taskType)));
            rules.stream()
                    .filter(rule -> rule.tables().takes(name))
                    .map(rule -> new Target(name, rule.taskType()))
                    .forEach(targets::add);
        });
        return List.copyOf(targets);
    }

    public void append(String table, String contentType, byte[] rows) {
        append(
                table,
                contentType,
                BodyPublishers.ofByteArray(rows),
                UUID.randomUUID().toString());
    }

    /** Returns once the rows are committed. The key keeps a repeat from storing them twice. */
    public Answer<Answers.Appended> append(
            String table, String contentType, BodyPublisher rows, String idempotencyKey) {
        return append(table, contentType, Map.of(), rows, idempotencyKey);
    }

    /** @param options how to read the rows, by the names of the route's parameters */
    public Answer<Answers.Appended> append(
            String table, String contentType, Map<String, String> options, BodyPublisher rows, String idempotencyKey) {
        Route route = Route.of("tables", table, "rows");
        for (Map.Entry<String, String> option : options.entrySet()) {
            route = route.with(option.getKey(), option.getValue());
        }
        return connection.insist(
                connection
                        .untimedRequest(route)
                        .header("Content-Type", contentType)
                        .header("Idempotency-Key", idempotencyKey)
                        .POST(rows),
                Answers.Appended.class);
    }

    public Download export(String table, RowFormat format) {
        return export(table, format, false);
    }

    public Download export(String table, RowFormat format, boolean spreadsheetSafe) {
        HttpResponse<InputStream> response = connection.open(connection.untimedRequest(Route.of("tables", table, "rows")
                .with("format", format.name().toLowerCase(Locale.ROOT))
                .with("spreadsheetSafe", spreadsheetSafe ? true : null)));
        return new Download(
                response.headers().firstValueAsLong("Winnow-Version").orElse(-1), response.body());
    }

    /** The visible rows, each as a line of JSON. */
    public List<String> rows(String table) {
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        try (Download download = export(table, RowFormat.JSONL)) {
            download.copyTo(rows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows.toString(UTF_8).lines().toList();
    }

    /** A failed query is an answer too, with {@code exceptions}. The controller limits the time. */
    public JsonNode sql(String query, String options) {
        return connection
                .insist(
                        connection
                                .untimedRequest(Route.of("sql"))
                                .header("Content-Type", "application/json")
                                .POST(BodyPublishers.ofByteArray(
                                        Json.bytes(Map.of("sql", query, "queryOptions", options)))),
                        JsonNode.class)
                .json();
    }

    public List<Answers.ListedFile> files(String table) {
        return get(Route.of("tables", table, "files"), Answers.FileList.class)
                .value()
                .files();
    }

    /** What a run would do now, with these settings in place of the table's. Nothing is changed. */
    public Answer<Answers.Plan> plan(String table, String taskType, Map<String, String> settings) {
        Route route = Route.of("tables", table, "plan").with("taskType", taskType);
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            route = route.with(setting.getKey(), setting.getValue());
        }
        return get(route, Answers.Plan.class);
    }

    public Answer<Answers.TableStatus> status(String table) {
        return get(Route.of("tables", table, "compactionStatus"), Answers.TableStatus.class);
    }

    /** Missing for a table that consumes no topic. */
    public JsonNode streamStatus(String table) {
        return get(Route.of("tables", table, "status"), JsonNode.class).json().path("stream");
    }

    /** Newest first. */
    public Answer<Answers.TaskSummary[]> tasks(@Nullable String table, @Nullable String taskType) {
        return get(Route.of("tasks").with("tableName", table).with("taskType", taskType), Answers.TaskSummary[].class);
    }

    public Answer<Answers.Task> task(String taskType, String taskId) {
        return get(Route.of("tasks", taskType, taskId), Answers.Task.class);
    }

    /** Both a type and a task's own name may hold underscores, so the type cannot be read off the id. */
    public Answers.TaskSummary findTask(String taskId) {
        return Arrays.stream(tasks(null, null).value())
                .filter(task -> task.taskId().equals(taskId))
                .findFirst()
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.NOT_FOUND,
                        "There is no task " + Text.safe(taskId)
                                + ". bin/winnow tasks list shows those of the last day."));
    }

    /** One generator run, whose task waits to be released. */
    public Scheduled schedule(Target target) {
        Route route = Route.of("tasks", "schedule")
                .with("tableName", target.table())
                .with("taskType", target.taskType())
                .with("planOnly", true);
        JsonNode answer =
                connection.insist(request("POST", route), JsonNode.class).json();
        return new Scheduled(
                Optional.of(answer.path(target.taskType()).asText()).filter(id -> !id.isEmpty()),
                Stream.of("generationErrors", "schedulingErrors")
                        .map(field -> answer.path(field).asText())
                        .filter(error -> !error.isEmpty())
                        .toList());
    }

    public void release(String taskId) {
        connection.insist(request("POST", Route.of("tasks", "release").with("taskId", taskId)), JsonNode.class);
    }

    /** One generator run with these settings in place of the table's. Returns the new task, if there was work. */
    public Optional<String> execute(Target target, Map<String, String> settings) {
        Map<String, Object> body =
                Map.of("tableName", target.table(), "taskType", target.taskType(), "taskConfigs", settings);
        JsonNode answer = connection
                .once(request("POST", Route.of("tasks", "execute"), body), JsonNode.class)
                .json();
        return Optional.ofNullable(answer.get(target.table())).map(JsonNode::asText);
    }

    public Answer<Answers.Status> cancel(String taskId) {
        return put(Route.of("tasks", "task", taskId, "cancel"));
    }

    public Answer<Answers.Status> suspend(Target target) {
        return put(Route.of("tables", target.table(), "tasks", target.taskType(), "suspend"));
    }

    public Answer<Answers.Status> resume(Target target) {
        return put(Route.of("tables", target.table(), "tasks", target.taskType(), "resume"));
    }

    public Answer<Answers.Held[]> quarantine(String table) {
        return get(Route.of("tables", table, "quarantine"), Answers.Held[].class);
    }

    /** @param segments all of them if empty */
    public Answer<Answers.Replayed> replay(String table, @Nullable String taskType, List<String> segments) {
        Route route = Route.of("tables", table, "quarantine", "replay").with("taskType", taskType);
        for (String segment : segments) {
            route = route.with("segments", segment);
        }
        return connection.insist(request("POST", route), Answers.Replayed.class);
    }

    /** It takes as long as reading the table does. */
    public Answer<Verifier.Report> verify(String table) {
        return connection.insist(
                connection.untimedRequest(Route.of("tables", table, "verify")).POST(BodyPublishers.noBody()),
                Verifier.Report.class);
    }

    public Answer<Damage.Loss> abandon(String table, String segment) {
        return connection.insist(request("POST", Route.of("tables", table, "abandon", segment)), Damage.Loss.class);
    }

    /** Refused while the instance is live. */
    public void dropInstance(String instanceId) {
        connection.once(request("DELETE", Route.of("instances", instanceId)), Answers.Status.class);
    }

    private <T> Answer<T> get(Route route, Class<T> type) {
        return connection.insist(connection.request(route), type);
    }

    private Answer<Answers.Status> put(Route route) {
        return connection.insist(request("PUT", route), Answers.Status.class);
    }

    private HttpRequest.Builder request(String method, Route route) {
        return connection.request(route).method(method, BodyPublishers.noBody());
    }

    private HttpRequest.Builder request(String method, Route route, Object json) {
        return connection
                .request(route)
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofByteArray(Json.bytes(json)));
    }
}
