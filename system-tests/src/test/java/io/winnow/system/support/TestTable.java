package io.winnow.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.table.json.Json;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One test's table, with one partition on both servers. A row is written as {@code "key,seq,payload"}, where seq is the
 * comparison value and a payload of {@code DEL} makes a tombstone. It reads back as {@code "key=payload"}.
 */
public final class TestTable {
    private static final String SCHEMA = """
            {"schemaName": "%s", "dimensionFieldSpecs": [
              {"name": "key", "dataType": "STRING"},
              {"name": "seq", "dataType": "LONG"},
              {"name": "payload", "dataType": "STRING"},
              {"name": "deleted", "dataType": "BOOLEAN"}]}""";
    private static final String CONFIG = """
            {"tableName": "%s", "tableType": "REALTIME", "segmentsConfig": {"replication": "2"},
             "task": {"taskTypeConfigsMap": {"ScriptedTask": {}}}}""";

    private final TestCluster cluster;
    private final String name;
    private final ObjectNode schema;
    private final ObjectNode config;

    TestTable(TestCluster cluster, String name) {
        this.cluster = cluster;
        this.name = name;
        this.schema = (ObjectNode) Api.json(SCHEMA.formatted(name));
        this.config = (ObjectNode) Api.json(CONFIG.formatted(name));
    }

    /** The pattern, formatted with each number from {@code from} up to but not including {@code to}. */
    public static List<String> each(int from, int to, String pattern) {
        return IntStream.range(from, to)
                .mapToObj(number -> pattern.formatted(number))
                .toList();
    }

    public String name() {
        return name;
    }

    public String path() {
        return "/tables/" + name;
    }

    public String schemaJson() {
        return schema.toString();
    }

    public String configJson() {
        return config.toString();
    }

    /** Edits the config that is sent next. */
    public TestTable with(String pointer, Object value) {
        return set(config, pointer, value);
    }

    public TestTable withMerge(String setting, Object value) {
        return with("/task/taskTypeConfigsMap/" + Api.MERGE + "/" + setting, value.toString());
    }

    public TestTable schemaWith(String pointer, Object value) {
        return set(schema, pointer, value);
    }

    public TestTable withColumn(String fieldSpec) {
        schema.withArray("/dimensionFieldSpecs").add(Api.json(fieldSpec));
        return this;
    }

    public TestTable create() {
        api().createSchema(schemaJson());
        api().createTable(configJson());
        return this;
    }

    public Reply putConfig() {
        return api().put(path(), configJson());
    }

    public Reply putSchema() {
        return api().put("/schemas/" + name, schemaJson());
    }

    /** Returns the new segment's name. */
    public String append(String... rows) {
        return append(List.of(rows));
    }

    public String append(List<String> rows) {
        String csv = rows.stream()
                .map(row -> row + "," + row.endsWith(",DEL"))
                .collect(Collectors.joining("\n", "key,seq,payload,deleted\n", "\n"));
        return api().append(name, "text/csv", csv.getBytes(UTF_8))
                .at("/segments/0")
                .asText();
    }

    public List<String> visible() {
        return api().rows(name).stream()
                .map(row -> row.get("key").asText() + "=" + row.get("payload").asText())
                .toList();
    }

    public List<String> segments() {
        return api().segments(name);
    }

    public JsonNode metadata(String segment) {
        return api().get("/segments/" + name + "/" + segment + "/metadata").ok().json();
    }

    /** Its file in the deep store. */
    public Path file(String segment) {
        return Path.of(URI.create(metadata(segment).get("segment.download.url").asText()));
    }

    /** One generator run, once all counts are known. Returns its task's id, if it had work. */
    public Optional<String> scheduleMerge() {
        api().awaitInformedPlan(name, Api.MERGE);
        return api().schedule(name, Api.MERGE);
    }

    /** Phase one alone. Returns the outputs. */
    public List<String> merge() {
        return outputs(api().awaitCompleted(scheduleMerge().orElseThrow()));
    }

    public List<JsonNode> mergeUntilAtRest() {
        return api().scheduleUntilAtRest(name, Api.MERGE);
    }

    /** Has a minion run this executor as a plugin's. Returns the task's id. */
    public String startRewrite(List<String> inputs, TaskExecutor executor) {
        return script(List.of(inputs), executor).scheduleScript();
    }

    /** Each run of {@link ScriptedTask} will plan those of these subtasks whose inputs are free. */
    public TestTable script(List<List<String>> subtasks, TaskExecutor executor) {
        cluster.scripted().script(name, subtasks, executor);
        return this;
    }

    public String scheduleScript() {
        return api().schedule(name, ScriptedTask.TYPE).orElseThrow();
    }

    public TestTable withScripted(String setting, Object value) {
        return with("/task/taskTypeConfigsMap/" + ScriptedTask.TYPE + "/" + setting, value.toString());
    }

    public static List<String> outputs(JsonNode task) {
        return Api.texts(task.at("/subtasks/0/outputs"));
    }

    public TableReplicas replicas() {
        return new TableReplicas(cluster, this);
    }

    private TestTable set(ObjectNode root, String pointer, Object value) {
        JsonPointer path = JsonPointer.compile(pointer);
        root.withObject(path.head()).set(path.last().getMatchingProperty(), Json.MAPPER.valueToTree(value));
        return this;
    }

    private Api api() {
        return cluster.api();
    }
}
