package io.winnow.system.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Damage;
import io.winnow.system.support.Noise;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows in and out. */
class RowsApiTest extends OnSharedCluster {
    private static final String ROWS = """
            {"key":"a","seq":1,"payload":"comma, \\"quote\\"\\nline é","deleted":false}
            {"key":"b","seq":-2,"payload":"","deleted":null}
            {"key":"c","seq":9007199254740993,"payload":null,"deleted":false}
            """;

    @ParameterizedTest
    @CsvSource({
        "jsonl, application/x-ndjson, '{\"key\":\"a\"'",
        "json, application/json, [",
        "csv, text/csv, 'key,seq,payload,deleted'",
        "parquet, application/vnd.apache.parquet, PAR1"
    })
    void anExportThatIsPostedBackGivesTheSameRows(String format, String contentType, String beginning) {
        TestTable source = upsertTable().create();
        TestTable copy = keylessTable().create();
        source.append("a,0,overwritten", "gone,1,DEL");
        api().append(source.name(), ROWS);

        Reply export = api().getWhenReady(source.path() + "/rows?format=" + format);
        JsonNode appended = api().append(copy.name(), contentType, export.body());

        assertThat(export.header("Content-Type")).startsWith(contentType);
        assertThat(export.text()).startsWith(beginning);
        assertThat(appended.get("rows").asInt()).isEqualTo(3);
        assertThat(Api.texts(appended.get("segments"))).isEqualTo(copy.segments());
        assertThat(api().getWhenReady(copy.path() + "/rows").text()).isEqualTo(ROWS);
    }

    @Test
    void anIdempotencyKeyRepeatsItsAnswerAndRefusesAnotherBody() throws IOException {
        TestTable table = keylessTable().create();
        JsonNode first = appendOnce(table, "batch-1", ROWS).ok().json();
        table.append("d,1,x");
        cluster.controller().restart(Map.of());

        assertThat(appendOnce(table, "batch-1", ROWS).ok().json()).isEqualTo(first);
        appendOnce(table, "batch-1", "{\"key\": \"other\"}").error(422, "IDEMPOTENCY_KEY_REUSED");
        appendOnce(table, "batch-1", "").error(422, "IDEMPOTENCY_KEY_REUSED");
        assertThat(table.visible()).hasSize(4);

        appendOnce(table, "batch-2", ROWS).ok();
        assertThat(table.visible()).hasSize(7);
    }

    /** A client that is still sending reads no answer, so the server must hear it out. */
    @ParameterizedTest
    @ValueSource(ints = {0, 5_000_000})
    void aBadRowIsNamedAndCommitsNothing(int rowsAfterIt) {
        TestTable table = upsertTable().create();
        byte[] csv = ("key,seq\na,1\nb,x7\n" + "more,1\n".repeat(rowsAfterIt)).getBytes(UTF_8);

        Reply reply = api().post(table.path() + "/rows", "text/csv", csv);

        assertThat(reply.error(400, "INVALID_ROW")).contains("Line 3", "column \"seq\"", "x7");
        assertThat(table.segments()).isEmpty();
    }

    @Test
    void aLargeBodyThatIsRefusedUnreadStillGetsItsAnswer() {
        TestTable table = upsertTable().create();
        byte[] csv = ("key,seq\n" + "more,1\n".repeat(5_000_000)).getBytes(UTF_8);

        api().post("/tables/absent/rows", "text/csv", csv).error(404, "NOT_FOUND");
        api().post(table.path() + "/rows", "image/png", csv).error(415, "UNSUPPORTED_FORMAT");
        api().post("/schemas", Api.JSON, csv).error(413, "TOO_LARGE");
    }

    @Test
    void withNoServerUpReadsAreNotReadyAndAppendsStillCommit() throws IOException {
        TestTable table = upsertTable().create();
        table.append("a,1,x");
        cluster.stopServers();

        table.append("a,2,y");
        Reply reply = api().get(table.path() + "/rows");

        assertThat(reply.error(503, "NOT_READY")).contains("No server", table.name());
        assertThat(Integer.parseInt(reply.header("Retry-After"))).isPositive();
        cluster.servers().get(1).start();
        assertThat(table.visible()).containsExactly("a=y");
    }

    @Test
    void anExportThatMeetsADamagedSegmentLateFailsAtTheClient() throws IOException {
        TestTable table = keylessTable().create();
        table.append(Noise.rows("sound", 500, 1_000));
        String damaged = table.append(Noise.rows("damaged", 50, 1_000));
        Damage.flipByte(table.file(damaged));

        for (String format : List.of("jsonl", "json", "csv")) {
            AtomicInteger status = new AtomicInteger();
            HttpRequest.Builder request = api().request(table.path() + "/rows?format=" + format);
            assertThatThrownBy(
                            () -> api().send(request, head -> {
                                status.set(head.statusCode());
                                return BodyHandlers.discarding().apply(head);
                            }),
                            format)
                    .isInstanceOf(UncheckedIOException.class);
            assertThat(status).as("the status that had gone out").hasValue(200);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jsonl", "json", "csv", "parquet"})
    void anExportThatMeetsADamagedSegmentEarlyNamesIt(String format) throws IOException {
        TestTable table = keylessTable().create();
        String damaged = table.append(Noise.rows("damaged", 50, 1_000));
        Damage.flipByte(table.file(damaged));

        assertThat(api().get(table.path() + "/rows?format=" + format).error(500, "DAMAGED_STORE"))
                .contains(damaged);
    }

    @Test
    void unknownRoutesMethodsAndParametersGetTheUsualErrorBody() {
        TestTable table = keylessTable().create();

        api().get("/nowhere").error(404, "NOT_FOUND");
        cluster.servers().get(0).api().get("/nowhere").error(404, "NOT_FOUND");
        assertThat(api().get("/tables/absent/rows").error(404, "NOT_FOUND")).contains("absent");
        assertThat(api().get("/tasks/AbsentTask").error(404, "NOT_FOUND")).contains(Api.MERGE);
        api().get("/tasks/" + Api.MERGE + "/Task_absent").error(404, "NOT_FOUND");
        assertThat(api().get(table.path() + "/rows?type=hybrid").error(400, "INVALID_REQUEST"))
                .contains("type");
        Reply wrongMethod = api().delete(table.path() + "/rows");
        wrongMethod.error(405, "INVALID_REQUEST");
        assertThat(wrongMethod.header("Allow")).contains("GET", "POST");
    }

    private Reply appendOnce(TestTable table, String key, String rows) {
        return api().send(api().request(table.path() + "/rows")
                .header("Content-Type", Api.JSON_LINES)
                .header("Idempotency-Key", key)
                .POST(BodyPublishers.ofString(rows)));
    }
}
