package io.winnow.system.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.s3.S3Path;
import io.winnow.s3.S3Settings;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.HookedStore;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.SeaweedFs;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestTable;
import io.winnow.table.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(180)
class LoadingFilesTest extends OnSharedCluster {
    private static final String LOAD = "SegmentGenerationAndPushTask";
    private static final String MAPS = "/ingestionConfig/batchIngestionConfig/batchConfigMaps";
    private static final String TASK = "/task/taskTypeConfigsMap/" + LOAD;
    private static final String HEADER = "key,seq,payload\n";

    private Path folder;

    @BeforeEach
    void makeAFolder() throws IOException {
        folder = Files.createTempDirectory(cluster.incoming(), "in-");
    }

    @Test
    void aScheduleLoadsEachFormatOnceAndABadFileHoldsUpNoOther() throws IOException {
        for (Map.Entry<String, byte[]> file : eachFormat().entrySet()) {
            write(file.getKey(), file.getValue());
        }
        Path bad = write("0-bad.csv", HEADER + "good,1,x\nbad,soon,x\n");
        TestTable table = loading(keylessTable(), folder.toString())
                .with(TASK + "/schedule", "* * * * * ?")
                .create();

        awaitReasons(table.name(), Map.of("LOADED", 5, "DEAD_LETTER", 1, "HIDDEN", 1));
        assertThat(table.visible()).containsExactlyInAnyOrderElementsOf(eachFormatsRows());
        JsonNode held = api().get(table.path() + "/quarantine").ok().json().get(0);
        assertThat(held.get("segment").asText()).isEqualTo(bad.toUri().toString());
        assertThat(held.get("error").asText()).startsWith("0-bad.csv: ").contains("soon", "seq");
        JsonNode failed =
                api().task(held.get("subtask").asText().replaceFirst("_0$", "")).at("/subtasks/0");
        assertThat(failed.get("state").asText()).isEqualTo("FAILED");
        assertThat(failed.get("attempts").asInt()).isEqualTo(1);

        write("0-bad.csv", HEADER + "good,1,x\nbad,2,x\n");
        write("a.csv", HEADER + "csv,1,changed\n");
        awaitReasons(table.name(), Map.of("LOADED", 5, "CHANGED", 1, "HIDDEN", 1));
        assertThat(table.visible()).hasSize(7).containsAll(eachFormatsRows()).contains("good=x", "bad=x");
        assertThat(api().get(table.path() + "/quarantine").json()).isEmpty();
    }

    @Test
    void aPrefixOnS3IsLoadedOnceThroughASecondRunAndALostMinion() throws IOException {
        SeaweedFs s3 = SeaweedFs.shared();
        S3Path prefix = s3.newFolder();
        s3.put(prefix.resolve("in/a.csv"), (HEADER + "csv,1,a\n").getBytes(UTF_8));
        s3.put(prefix.resolve("in/payload=10%3A30 +1/b.jsonl"), "{\"key\": \"jsonl\"}".getBytes(UTF_8));
        s3.put(prefix.resolve("in/_SUCCESS"), new byte[0]);
        s3.put(prefix.resolve("in2/other.csv"), (HEADER + "other,1,x\n").getBytes(UTF_8));
        Map<String, String> properties = new HashMap<>(s3.properties(S3Settings.CONTROLLER_PREFIX));
        properties.put("controller.ingestion.roots", prefix + "/in");
        cluster.controller().restart(properties);
        TestTable table = loading(keylessTable(), prefix + "/in").create();

        Gate storing = cluster.store().holdFirst(HookedStore.Moment.AFTER_PUT, "/segments/");
        String task = api().schedule(table.name(), LOAD).orElseThrow();
        storing.awaitArrival();
        assertThat(api().schedule(table.name(), LOAD)).isEmpty();
        cluster.startMinion(TestCluster.MINION, Map.of());
        JsonNode first = api().awaitCompleted(task).at("/subtasks/0");
        storing.open();

        assertThat(first.get("attempts").asInt()).isEqualTo(2);
        assertThat(Api.texts(first.get("inputs"))).containsExactly(prefix + "/in/a.csv");
        s3.put(prefix.resolve("in/a.csv"), (HEADER + "csv,1,b\n").getBytes(UTF_8));
        assertThat(api().schedule(table.name(), LOAD)).isEmpty();

        s3.put(prefix.resolve("in/one.csv"), (HEADER + "one,1,c\n").getBytes(UTF_8));
        api().awaitCompleted(executed(table, Map.of("inputDirURI", prefix + "/in/one.csv")));
        awaitReasons(table.name(), Map.of("LOADED", 2, "CHANGED", 1, "HIDDEN", 1));
        assertThat(table.visible()).containsExactlyInAnyOrder("csv=a", "jsonl=10:30 +1", "one=c");
    }

    @Test
    void anUpsertTableTakesItsFilesOneAtATimeInTheOrderOfTheirPaths() throws IOException {
        cluster.setClusterConfig(LOAD + ".numConcurrentTasksPerInstance", 4);
        for (String name : List.of("3", "1", "2")) {
            write(name + ".txt", "key|seq|payload\ntie|7|" + name + "\n");
        }
        TestTable table = upsertTable().create();
        Map<String, String> configs = Map.of(
                "inputDirURI", folder.toUri().toString(), "inputFormat", "csv", "recordReader.prop.delimiter", "|");

        Gate storing = cluster.store().holdFirst(HookedStore.Moment.BEFORE_PUT, "/segments/");
        String task = executed(table, configs);
        storing.awaitArrival();
        assertThat(api().task(task).findValuesAsText("attempts")).containsExactly("1", "0", "0");
        storing.open();
        api().awaitCompleted(task);

        assertThat(table.visible()).containsExactly("tie=3");
        assertThat(execute(table, configs).ok().json()).isEmpty();
    }

    @Test
    void nothingOutsideTheRootsCanBeNamed() {
        String outside = cluster.incoming() + "2";
        TestTable table = keylessTable().create();

        assertThat(loading(table, outside).putConfig().error(400, "INVALID_TABLE_CONFIG"))
                .contains("controller.ingestion.roots");
        assertThat(execute(table, Map.of("inputDirURI", outside)).error(400, "INVALID_REQUEST"))
                .contains("controller.ingestion.roots");
        assertThat(fromUri(table, outside + "/a.csv").error(400, "INVALID_REQUEST"))
                .contains("controller.ingestion.roots");
        assertThat(execute(table, Map.of("inputDirURI", folder.toString(), "input.fs.prop.secretKey", "hush"))
                        .error(400, "INVALID_REQUEST"))
                .contains("controller's own S3 settings")
                .doesNotContain("hush");
    }

    @Test
    void oneFileComesInAFormThroughAStandbyOrByItsUri() throws IOException {
        TestTable table = keylessTable().create();
        Api standby = cluster.startController().api();
        String piped = "{\"inputFormat\":\"csv\",\"recordReader.prop.delimiter\":\"|\"}";

        JsonNode answer = form(standby, table, "data.txt", piped, "key|payload\nform|a,b\n")
                .ok()
                .json();
        assertThat(answer.get("status").asText())
                .isEqualTo("Successfully ingested file into table: %s_REALTIME as segment: %s"
                        .formatted(table.name(), table.segments().get(0)));
        form(api(), table, "data.json", "", "{\"key\": \"named\", \"payload\": \"x\"}")
                .ok();
        fromUri(table, write("payload=y/a.csv", "key\nuri\n").toString()).ok();

        assertThat(form(api(), table, "data.txt", "", HEADER).error(415, "UNSUPPORTED_FORMAT"))
                .contains("inputFormat");
        assertThat(form(api(), table, "a.csv", "inputFormat:csv", HEADER).error(400, "INVALID_REQUEST"))
                .contains("URL-encoded");
        assertThat(form(api(), table, "a.csv", "{\"delimiter\":\"|\"}", HEADER).error(400, "INVALID_REQUEST"))
                .contains("recordReader.prop.");
        form(standby, table, "a.csv", "", HEADER + "good,1,x\nbad,soon,x\n").error(400, "INVALID_ROW");
        fromUri(table, folder + "/missing.csv").error(404, "NOT_FOUND");
        assertThat(table.visible()).containsExactly("form=a,b", "named=x", "uri=y");
    }

    @Test
    void aFileAsASpreadsheetSavesItIsTransformedAndFilteredAlikeOnEveryRoute() throws IOException {
        String saved = "\uFEFFOrders in April\r\n\r\nTotal;Order No;Note\r\n99,5;small;\r\n;;\r\n1.234;large;\r\n";
        Path file = write("dt=20240403/orders.csv", saved);
        TestTable table = loading(keylessTable(), folder.toString())
                .with(
                        "/ingestionConfig/transformConfigs",
                        List.of(
                                Map.of("columnName", "key", "transformFunction", "order_no"),
                                Map.of(
                                        "columnName",
                                        "payload",
                                        "transformFunction",
                                        "toDateTime(fromDateTime(dt, 'yyyyMMdd'), 'MMM d')")))
                .with("/ingestionConfig/filterConfig/filterFunction", "total < 100")
                .create();

        assertThat(List.of(form(api(), table, "orders.csv", "", saved), fromUri(table, file.toString())))
                .allSatisfy(reply -> assertThat(
                                reply.ok().json().get("filteredRows").asInt())
                        .isEqualTo(1));
        api().awaitCompleted(api().schedule(table.name(), LOAD).orElseThrow());

        assertThat(table.visible()).containsExactly("large=null", "large=Apr 3", "large=Apr 3");
        assertThat(api().plan(table.name(), LOAD).at("/skipped/0/reason").asText())
                .contains("gave 1 rows", "filter left out 1");
    }

    @Test
    void theManualsConfigLoadsTheExample() throws IOException {
        Path example = Path.of("..", "examples", "flights");
        List<String> lines =
                Files.readAllLines(example.resolve("2001-01-01_02.csv")).subList(0, 100);
        write("flights/2001/days.csv", String.join("\n", lines));
        api().createSchema(Files.readString(example.resolve("schema.json")));
        JsonNode answer =
                api().createTable(new ManualPage("files.md").json(0).replace("/data/incoming", folder.toString()));

        assertThat(answer.has("warnings")).as(answer.toString()).isFalse();
        api().schedule("flights", LOAD);
        awaitReasons("flights", Map.of("LOADED", 1));
        assertThat(api().rows("flights")).hasSize(lines.size() - 1);
    }

    private static TestTable loading(TestTable table, String location) {
        return table.with(MAPS, List.of(Map.of("inputDirURI", location))).with(TASK, Map.of());
    }

    private Map<String, byte[]> eachFormat() throws IOException {
        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzipped)) {
            out.write("{\"key\": \"jsonl\"}\n".getBytes(UTF_8));
        }
        Schema schema =
                SchemaBuilder.record("row").fields().requiredString("key").endRecord();
        ByteArrayOutputStream avro = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.create(schema, avro)
                    .append(new GenericRecordBuilder(schema).set("key", "avro").build());
        }
        TestTable other = keylessTable().create();
        other.append("parquet,1,e");
        return Map.of(
                "a.csv", (HEADER + "csv,1,a\n").getBytes(UTF_8),
                "payload=__HIVE_DEFAULT_PARTITION__/b.json", "[{\"key\": \"json\"}]".getBytes(UTF_8),
                "payload=10%3A30 +1/c.jsonl.gz", gzipped.toByteArray(),
                "payload=d/seq=4/d.avro", avro.toByteArray(),
                "e.parquet",
                        api().getWhenReady(other.path() + "/rows?format=parquet")
                                .body(),
                "_SUCCESS", new byte[0]);
    }

    private static List<String> eachFormatsRows() {
        return List.of("csv=a", "json=null", "jsonl=10:30 +1", "avro=d", "parquet=e");
    }

    private Path write(String name, String content) throws IOException {
        return write(name, content.getBytes(UTF_8));
    }

    /** Dated back, which spares the wait for a writer that may not have finished. */
    private Path write(String name, byte[] content) throws IOException {
        Path draft = Files.write(Files.createTempFile(cluster.incoming(), "draft", ""), content);
        Instant written = Files.getLastModifiedTime(draft).toInstant();
        Files.setLastModifiedTime(draft, FileTime.from(written.minusSeconds(60)));
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private void awaitReasons(String table, Map<String, Integer> expected) {
        Api.waitFor("the files of " + table)
                .pollInterval(Duration.ofMillis(300))
                .untilAsserted(() -> {
                    JsonNode plan = api().plan(table, LOAD);
                    Map<String, Integer> reasons = new TreeMap<>();
                    plan.get("skipped").findValuesAsText("code").forEach(code -> reasons.merge(code, 1, Integer::sum));
                    assertThat(reasons).as(plan.toString()).isEqualTo(expected);
                });
    }

    private String executed(TestTable table, Map<String, String> configs) {
        return execute(table, configs).ok().json().elements().next().asText();
    }

    private Reply execute(TestTable table, Map<String, String> configs) {
        return api().post(
                        "/tasks/execute",
                        Api.JSON,
                        Json.bytes(Map.of("taskType", LOAD, "tableName", table.name(), "taskConfigs", configs)));
    }

    private Reply fromUri(TestTable table, String uri) {
        return api().post(
                        "/ingestFromURI?tableNameWithType=" + table.name() + "_REALTIME&sourceURIStr="
                                + URLEncoder.encode(uri, UTF_8),
                        "");
    }

    private static Reply form(Api api, TestTable table, String fileName, String config, String content) {
        String body = "--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"" + fileName
                + "\"\r\nContent-Type: application/octet-stream\r\n\r\n" + content + "\r\n--cut--\r\n";
        return api.post(
                "/ingestFromFile?tableNameWithType=" + table.name() + "_REALTIME&batchConfigMapStr="
                        + URLEncoder.encode(config, UTF_8),
                "multipart/form-data; boundary=cut",
                body.getBytes(UTF_8));
    }
}
