package io.winnow.system.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.TestTable;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schemas and table configs, as a user writes and changes them. */
class DefinitionsApiTest extends OnSharedCluster {
    @Test
    void aSchemaIsCreatedListedReadUpdatedAndDeleted() {
        TestTable table = upsertTable();
        String path = "/schemas/" + table.name();
        table.putSchema().error(404, "NOT_FOUND");

        api().createSchema(table.schemaJson());
        api().post("/schemas?override=false", table.schemaJson()).error(409, "ALREADY_EXISTS");
        assertThat(Api.texts(api().get("/schemas").ok().json())).containsExactly(table.name());
        assertThat(api().get(path).ok().json()).isEqualTo(Api.json(table.schemaJson()));

        table.withColumn("{\"name\": \"city\", \"dataType\": \"STRING\"}")
                .putSchema()
                .ok();
        assertThat(api().get(path).ok().json()).isEqualTo(Api.json(table.schemaJson()));

        api().delete(path).ok();
        assertThat(api().get(path).error(404, "NOT_FOUND")).contains(table.name());
        assertThat(api().get("/schemas").ok().json()).isEmpty();
    }

    @Test
    void aSchemaMayComeAsAFormsFile() {
        TestTable table = upsertTable();
        String path = "/schemas/" + table.name();

        sendForm("POST", "/schemas", table.schemaJson()).ok();
        assertThat(api().get(path).ok().json()).isEqualTo(Api.json(table.schemaJson()));

        table.withColumn("{\"name\": \"größe\", \"dataType\": \"INT\"}");
        sendForm("PUT", path, table.schemaJson()).ok();
        assertThat(api().get(path).ok().json()).isEqualTo(Api.json(table.schemaJson()));
    }

    @Test
    void aFormThatIsCutShortOrHasNoBoundaryIsTheSendersFault() {
        byte[] cutShort = "--cut\r\nContent-Disposition: form-data; name=\"file\"\r\n\r\n{".getBytes(UTF_8);

        api().post("/schemas", "multipart/form-data; boundary=cut", cutShort).error(400, "INVALID_REQUEST");
        api().post("/schemas", "multipart/form-data", cutShort).error(400, "INVALID_REQUEST");
    }

    @Test
    void aTableIsCreatedListedReadUpdatedAndDeleted() {
        TestTable table = upsertTable();
        assertThat(api().post("/tables", table.configJson()).error(400, "INVALID_TABLE_CONFIG"))
                .contains("schema");

        table.create();
        api().post("/tables", table.configJson()).error(409, "ALREADY_EXISTS");
        api().delete("/schemas/" + table.name()).error(409, "IN_USE");
        assertThat(tables("")).containsExactly(table.name());
        assertThat(tables("?type=realtime")).containsExactly(table.name() + "_REALTIME");
        assertThat(tables("?type=offline")).isEmpty();

        table.withMerge("maxNumSegmentsPerTask", 7).putConfig().ok();
        assertReadsBackWithItsSuffix(table);

        api().delete(table.path()).ok();
        assertThat(api().get(table.path()).error(404, "NOT_FOUND")).contains(table.name());
        table.putConfig().error(404, "NOT_FOUND");
        assertThat(tables("")).isEmpty();
    }

    @Test
    void aColumnIsAddedWithoutARewriteAndOlderRowsReadItsDefault() {
        TestTable table = upsertTable().create();
        String older = table.append("a,1,x");

        table.withColumn("{\"name\": \"city\", \"dataType\": \"STRING\", \"defaultNullValue\": \"none\"}")
                .putSchema()
                .ok();
        api().append(table.name(), "{\"key\": \"b\", \"seq\": 1, \"city\": \"Oslo\"}");

        assertThat(table.segments()).hasSize(2).startsWith(older);
        assertThat(api().rows(table.name()))
                .map(row -> row.get("city").asText())
                .containsExactly("none", "Oslo");
    }

    @Test
    void unsafeChangesAreRefusedWithDataAndTakeEffectWithout() {
        TestTable table = upsertTable().create();
        String segment = table.append("a,1,x");
        String schema = table.schemaJson();
        table.schemaWith("/primaryKeyColumns", List.of("key", "payload"))
                .with(
                        "/tableIndexConfig/segmentPartitionConfig/columnPartitionMap/key",
                        Map.of("functionName", "Murmur", "numPartitions", 2));

        table.putSchema().error(400, "UNSAFE_CHANGE");
        table.putConfig().error(400, "UNSAFE_CHANGE");
        assertThat(api().post("/schemas", schema.replace("LONG", "INT")).error(400, "UNSAFE_CHANGE"))
                .contains("seq");
        assertThat(api().post("/schemas", schema.replace("payload", "load")).error(400, "UNSAFE_CHANGE"))
                .contains("payload");
        assertThat(api().get("/schemas/" + table.name()).json()).isEqualTo(Api.json(schema));
        assertThat(table.visible()).containsExactly("a=x");

        api().delete("/segments/" + table.name() + "/" + segment).ok();
        table.putSchema().ok();
        table.putConfig().ok();
        table.append("a,1,x", "a,2,y", "b,1,x", "c,1,x", "d,1,x");
        assertThat(table.visible()).containsExactlyInAnyOrder("a=x", "a=y", "b=x", "c=x", "d=x");
        assertThat(api().files(table.name()))
                .map(file -> file.get("partition").asInt())
                .containsExactlyInAnyOrder(0, 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bufferTimePeriode       | 1d           | Did you mean bufferTimePeriod?
            max_num_segments_per_task | 5          | Did you mean maxNumSegmentsPerTask?
            Schedule                | 0 0 * * * ?  | Did you mean schedule?
            schedule                | 0 61 * * * ? | schedule
            schedule                | hourly       | schedule
            maxNumRecordsPerSegment | many         | maxNumRecordsPerSegment
            outputSegmentMaxSize    | 200 apples   | outputSegmentMaxSize
            """)
    void aBadTaskSettingIsNamedAndCreatesNoTable(String key, String value, String advice) {
        TestTable table = upsertTable().withMerge(key, value);
        api().createSchema(table.schemaJson());

        assertThat(api().post("/tables", table.configJson()).error(400, "INVALID_TABLE_CONFIG"))
                .contains(Api.MERGE, advice);
        assertThat(tables("")).isEmpty();
    }

    @Test
    void unknownKeysAreKeptAndListedAndTheScheduleIsPutInWords() {
        TestTable table =
                upsertTable().with("/colour", "red").withMerge("owner", "ops").withMerge("schedule", "0 */6 * ? * *");
        api().createSchema(table.schemaJson());

        JsonNode answer = api().createTable(table.configJson());

        assertThat(answer.get("unrecognizedProperties")).isEqualTo(Api.json("""
                {"/colour": "red", "/task/taskTypeConfigsMap/UpsertCompactMergeTask/owner": "ops"}"""));
        assertThat(answer.findValue("inWords").asText()).contains("6 minutes");
        assertThat(answer.findValue("nextFirings")).isNotEmpty();
        assertReadsBackWithItsSuffix(table);
    }

    private void assertReadsBackWithItsSuffix(TestTable table) {
        ObjectNode sent = (ObjectNode) Api.json(table.configJson());
        assertThat(api().get(table.path()).ok().json().get("REALTIME"))
                .isEqualTo(sent.put("tableName", table.name() + "_REALTIME"));
    }

    private List<String> tables(String query) {
        return Api.texts(api().get("/tables" + query).ok().json().get("tables"));
    }

    private Reply sendForm(String method, String path, String file) {
        String form = "--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"schema.json\"\r\n"
                + "Content-Type: application/octet-stream\r\n\r\n" + file + "\r\n--cut--\r\n";
        return api().send(api().request(path)
                .header("Content-Type", "multipart/form-data; boundary=cut")
                .method(method, BodyPublishers.ofString(form)));
    }
}
