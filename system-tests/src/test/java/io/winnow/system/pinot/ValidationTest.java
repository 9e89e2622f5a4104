package io.winnow.system.pinot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Reply;
import io.winnow.system.support.TestTable;
import org.junit.jupiter.api.Test;

/** Checking without storing, and Pinot's parameters on writes. */
class ValidationTest extends OperatorTest {
    @Test
    void aSchemaIsCheckedAndNotStored() {
        TestTable table = upsertTable().schemaWith("/colour", "red");
        String form = "--cut\r\nContent-Disposition: form-data; name=\"file\"\r\n\r\n" + table.schemaJson()
                + "\r\n--cut--\r\n";

        JsonNode answer =
                api().post("/schemas/validate", table.schemaJson()).ok().json();

        assertThat(answer.get("schemaName").asText()).isEqualTo(table.name());
        assertThat(answer.get("unrecognizedProperties")).isEqualTo(json("{'/colour':'red'}"));
        assertThat(api().post("/schemas/validate", "multipart/form-data; boundary=cut", form.getBytes(UTF_8))
                        .ok()
                        .json())
                .isEqualTo(answer);
        assertThat(get("/schemas")).isEmpty();
        api().post("/schemas/validate", table.withColumn("{\"name\": \"key\"}").schemaJson())
                .error(400, "INVALID_SCHEMA");
    }

    @Test
    void aTableIsCheckedWithItsTasksAndNotStored() {
        TestTable table = upsertTable();
        assertThat(api().post("/tables/validate", table.configJson()).error(400, "INVALID_TABLE_CONFIG"))
                .contains("schema");
        api().createSchema(table.schemaJson());

        JsonNode answer =
                api().post("/tables/validate", table.configJson()).ok().json();

        assertThat(answer.at("/REALTIME/upsertConfig/deleteRecordColumn").asText())
                .isEqualTo("deleted");
        assertThat(answer.get("unrecognizedProperties")).isEqualTo(json("{}"));
        assertThat(get("/tables").get("tables")).isEmpty();
        assertThat(api().post(
                                "/tables/validate?validationTypesToSkip=ALL",
                                table.withMerge("schedule", "often").configJson())
                        .error(400, "INVALID_TABLE_CONFIG"))
                .contains("schedule");
    }

    @Test
    void aMaskIsValidOnlyWhileItStandsForAStoredSecret() {
        TestTable table = keylessTable()
                .with("/metadata/customConfigs/password", "hunter2hunter2")
                .create();
        JsonNode readBack = get(table.path()).get("REALTIME");
        assertThat(readBack.toString()).doesNotContain("hunter2");

        assertThat(api().post("/tables/validate", readBack.toString())
                        .ok()
                        .json()
                        .get("REALTIME"))
                .isEqualTo(readBack);
        delete(table.path());
        assertThat(api().post("/tables/validate", readBack.toString()).status()).isEqualTo(400);
    }

    @Test
    void aTableNamedValidateCanStillBeReadAndDeleted() {
        TestTable table = keylessTable()
                .schemaWith("/schemaName", "validate")
                .with("/tableName", "validate")
                .create();

        assertThat(get("/tables/validate").has("REALTIME")).isTrue();
        api().put("/schemas/validate", table.schemaJson()).ok();
        assertThat(delete("/tables/validate")).contains("validate_REALTIME");
    }

    @Test
    void aParameterThatIsNotHonouredIsNamedInTheWarnings() {
        TestTable table = upsertTable();

        api().createSchema(table.schemaJson());
        api().post("/tables?ignoreActiveTasks=maybe", table.configJson()).error(400, "INVALID_REQUEST");
        assertThat(warnings(
                        api().post("/tables?validationTypesToSkip=TASK&ignoreActiveTasks=true", table.configJson())))
                .contains("validationTypesToSkip is not honoured")
                .doesNotContain("ignoreActiveTasks");
        assertThat(warnings(api().put(table.path() + "?validationTypesToSkip=ALL", table.configJson())))
                .contains("validationTypesToSkip");
        assertThat(warnings(table.putConfig())).doesNotContain("validationTypesToSkip");
    }

    @Test
    void aNewColumnIsInStoredRowsAtOnceAsReloadAsks() {
        TestTable table = upsertTable().create();
        table.append("a,1,x");
        table.withColumn("{\"name\": \"region\", \"dataType\": \"STRING\"}");

        Reply answer = api().put("/schemas/" + table.name() + "?reload=true&force=false", table.schemaJson());

        assertThat(warnings(answer)).isEmpty();
        assertThat(api().rows(table.name()).get(0).has("region")).isTrue();
    }

    private static String warnings(Reply reply) {
        return String.join(" ", Api.texts(reply.ok().json().path("warnings")));
    }
}
