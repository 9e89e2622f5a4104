package io.winnow.system.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Cli;
import io.winnow.system.support.Damage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.pinot.client.Connection;
import org.apache.pinot.client.ConnectionFactory;
import org.apache.pinot.client.PinotClientException;
import org.apache.pinot.client.ResultSet;
import org.junit.jupiter.api.Test;

class SqlTest extends OnSharedCluster {
    @Test
    void itShowsTheVisibleRowsThroughAMergeAndAllOfThemOnRequest() {
        TestTable table = upsertTable().create();
        String select = "SELECT key, payload FROM " + table.name() + " ORDER BY ALL";
        assertThat(api().sqlRows(select)).isEqualTo("[]");
        table.append("a,1,old", "b,1,kept", "c,1,old");
        table.append("a,2,new", "c,2,DEL");
        String visible = "[[\"a\",\"new\"],[\"b\",\"kept\"]]";
        assertThat(api().sqlRows(select)).isEqualTo(visible);

        String count = "SELECT count(*) FROM " + table.name().toUpperCase(Locale.ROOT) + "_realtime";
        assertThat(api().sqlRows("SET skipUpsert = true; " + count)).isEqualTo("[[5]]");
        assertThat(api().sqlRows(count + " OPTION(skipUpsert=true)")).isEqualTo("[[5]]");
        assertThat(api().sqlRows(count + " -- OPTION(skipUpsert=true)")).isEqualTo("[[2]]");
        JsonNode answer = api().post(
                        "/query/sql",
                        "{\"sql\": \"%s\", \"queryOptions\": \"skipUpsert=true;other=1\"}".formatted(count))
                .ok()
                .json();
        assertThat(answer.at("/resultTable/rows/0/0").asInt()).isEqualTo(5);
        assertThat(Api.texts(answer.get("ignoredOptions"))).containsExactly("other");

        table.merge();
        assertThat(api().sqlRows(select)).isEqualTo(visible);
        table.mergeUntilAtRest();
        assertThat(api().sqlRows(select)).isEqualTo(visible);
    }

    @Test
    void pinotsOwnClientRunsAQuery() throws Exception {
        TestTable table = upsertTable().create();
        table.append("a,1,x", "a,5,password=y", "b,2,z");
        table.visible();
        Connection pinot = ConnectionFactory.fromHostList(api().url().getAuthority());
        try {
            // Told the table, the client does not parse the query, for which it would need most of Pinot.
            ResultSet rows = pinot.execute(table.name(), "SELECT payload, seq FROM " + table.name() + " ORDER BY key")
                    .getResultSet(0);
            assertThat(rows.getRowCount()).isEqualTo(2);
            assertThat(rows.getColumnDataType(1)).isEqualTo("LONG");
            assertThat(rows.getString(0, 0)).isEqualTo("password=y");
            assertThat(rows.getLong(0, 1)).isEqualTo(5);
            assertThatThrownBy(() -> pinot.execute("absent", "SELECT * FROM absent"))
                    .isInstanceOf(PinotClientException.class)
                    .hasMessageContaining("There is no table absent");
        } finally {
            pinot.close();
        }
    }

    @Test
    void segmentsArePrunedByTime() {
        TestTable table = keylessTable()
                .schemaWith(
                        "/dateTimeFieldSpecs",
                        List.of(Map.of("name", "ts", "dataType", "TIMESTAMP", "format", "TIMESTAMP")))
                .create();
        for (int day = 1; day <= 3; day++) {
            api().append(table.name(), "{\"ts\": \"2026-01-0%dT12:00:00Z\"}".formatted(day));
        }
        api().append(table.name(), "{\"key\": \"timeless\"}");

        JsonNode answer = api().sql("SELECT ts FROM " + table.name() + " WHERE ts >= '2026-01-03'");
        assertThat(answer.get("resultTable").toString()).isEqualTo("""
                {"dataSchema":{"columnNames":["ts"],"columnDataTypes":["TIMESTAMP"]},"rows":[["2026-01-03 12:00:00.0"]]}""");
        assertThat(answer.get("numSegmentsQueried").asInt()).isEqualTo(4);
        assertThat(answer.get("numSegmentsProcessed").asInt()).isEqualTo(2);
    }

    @Test
    void aRawNameIsBothTablesAndTablesCanBeJoined() {
        TestTable both = keylessTable().create();
        both.append("a,1,realtime");
        api().createTable("{\"tableName\": \"%s\", \"tableType\": \"OFFLINE\"}".formatted(both.name()));
        api().append(both.name() + "_OFFLINE", "{\"key\": \"a\", \"payload\": \"offline\"}");
        TestTable other = upsertTable().create();
        other.append("a,1,old", "a,2,new");

        assertThat(api().sqlRows(
                                "SELECT (SELECT count(*) FROM %s), o.payload, u.payload FROM %1$s_OFFLINE o JOIN %s u USING (key)"
                                        .formatted(both.name(), other.name())))
                .isEqualTo("[[2,\"offline\",\"new\"]]");
    }

    @Test
    void aRunawayQueryIsStoppedAndTheNextOneRuns() {
        assertFails(
                250,
                "stopped after 1500 ms",
                "SET timeoutMs=1500; WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r");
        assertFails(
                250,
                "raise timeoutMs",
                "SET timeoutMs=2500; SELECT levenshtein(repeat('a', 900000), repeat('b', 900000))");
        assertFails(245, "controller.query.memoryLimit", "SELECT len(range(2000000000))");
        assertFails(245, "controller.query.maxRows", "SELECT unnest(range(100001))");
        assertThat(api().sql("SELECT unnest(range(100000))")
                        .get("numRowsResultSet")
                        .asInt())
                .isEqualTo(100_000);
    }

    @Test
    void nothingButASelectOfTablesRuns() throws IOException {
        TestTable table = keylessTable().create();
        Path segment = table.file(table.append("a,1,x"));
        byte[] before = Files.readAllBytes(segment);
        for (String statement : List.of(
                "COPY %s TO '%s'",
                "WITH c AS (COPY %s TO '%s') SELECT * FROM c",
                "ATTACH '%2$s.db'",
                "SET threads = 8; SELECT * FROM %s",
                "SELECT * FROM %s, read_parquet('%s')",
                "SELECT * FROM %s; SELECT 2")) {
            assertFails(700, "", statement.formatted(table.name(), segment));
        }
        assertFails(190, "There is no table", "SELECT * FROM %s, '%s'".formatted(table.name(), segment));
        assertFails(190, "There is no table", "SELECT * FROM duckdb_views");
        assertFails(710, "absent", "SELECT absent FROM " + table.name());
        assertFails(150, "syntax error", "SELEC 1");
        assertThat(segment).hasBinaryContent(before);
        api().post("/sql", "{}").error(400, "INVALID_REQUEST");
        api().post("/sql", "{\"sql").error(400, "INVALID_REQUEST");
    }

    @Test
    void aDamagedFileIsNotRead() throws IOException {
        TestTable table = keylessTable().create();
        String segment = table.append("a,1,x");
        assertThat(api().sqlRows("SELECT key FROM " + table.name())).isEqualTo("[[\"a\"]]");
        cluster.stopServers();
        Damage.flipByte(table.file(segment));
        assertFails(235, segment, "SELECT key FROM " + table.name());
    }

    @Test
    void theCommandPrintsColumnsOrJson() throws IOException {
        TestTable table = upsertTable().create();
        table.append("a,1,x", "a,22,y");
        Cli cli = new Cli(api().url());
        String select = "SELECT seq, NULL AS n, chr(27) AS e FROM " + table.name() + " ORDER BY 1";

        assertThat(cli.run("sql --skip-upsert", select).ok().out())
                .isEqualTo("seq  n     e\n1    NULL  \\u001b\n22   NULL  \\u001b\n");
        assertThat(cli.withInput("\uFEFF" + select)
                        .run("sql - --json")
                        .ok()
                        .json()
                        .at("/resultTable/rows/0/0")
                        .asInt())
                .isEqualTo(22);
        assertThat(cli.run("sql", "DROP TABLE t").error(1)).contains("Send one SELECT");
    }

    private void assertFails(int code, String words, String query) {
        JsonNode answer = api().sql(query);
        assertThat(answer.at("/exceptions/0/errorCode").asInt())
                .as("%s: %s", query, answer)
                .isEqualTo(code);
        assertThat(answer.at("/exceptions/0/message").asText()).contains(words);
        assertThat(answer.has("resultTable")).isFalse();
    }
}
