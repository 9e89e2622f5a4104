package io.winnow.compact;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.table.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemasTest extends Workbench {
    private static final String EVERY_TYPE = """
            SELECT i, i % 3 = 0 AS flag, (i % 100)::TINYINT AS tiny, hash(i) AS unsigned, (hash(i) >> 32)::UINTEGER AS u32,
              (i / 7)::FLOAT AS f, nullif(i % 9, 0) / 3 AS d, (i / 4 - 500)::DECIMAL(8, 2) AS d4, (i - 500)::DECIMAL(15, 3) AS d8,
              (i - 500)::DECIMAL(30, 5) AS d16, DATE '2020-01-01' + i::INT AS day, TIME '01:02:03' AS clock,
              make_timestamp_ns(i) AS nanos, to_timestamp(i) AS zoned, to_days(i::INT) AS span, md5(i::VARCHAR)::UUID AS uuid,
              encode('b' || i) AS bytes, ('{"a":' || i || '}')::JSON AS doc,
              CASE i % 4 WHEN 0 THEN NULL WHEN 1 THEN [] ELSE [[i, NULL], [], NULL, range(i % 5)] END AS lists,
              CASE WHEN i % 5 > 0 THEN {'a': nullif(i % 3, 0), 'b': {'c': ['x' || i % 7, NULL]}} END AS struct,
              MAP {'k': [{'v': i}], 'e' || i: []} AS map
            FROM range(25000) t(i)""";

    @Test
    void everyTypeIsKeptAsItIs() throws Exception {
        Path first = write("a.parquet", EVERY_TYPE + " WHERE i < 22000", "ROW_GROUP_SIZE 8192");
        write("b.parquet", EVERY_TYPE + " WHERE i BETWEEN 21000 AND 23999", "PARQUET_VERSION v2", "COMPRESSION gzip");
        write("c.parquet", EVERY_TYPE + " WHERE i >= 24000", "COMPRESSION brotli");

        compact(settings("i"));

        execute("CREATE TABLE expected AS SELECT DISTINCT * " + input());
        assertThat(query("SELECT count(*) " + output())).containsExactly("25000");
        assertThat(query("FROM expected EXCEPT ALL " + output())).isEmpty();
        String schema = "SELECT * EXCLUDE (file_name) FROM parquet_schema('%s') OFFSET 1";
        assertThat(query(schema.formatted(out.resolve("part-00000.parquet"))))
                .isEqualTo(query(schema.formatted(first)));
        for (String column : List.of("unsigned", "u32", "d4", "d16", "uuid")) {
            assertThat(query("SELECT stats_min_value, stats_max_value FROM parquet_metadata('" + out
                            + "/*') WHERE path_in_schema = '" + column + "'"))
                    .isEqualTo(query("SELECT min(%1$s), max(%1$s) FROM expected".formatted(column)));
        }
    }

    @Test
    void driftingColumnsAreUnitedByName() throws Exception {
        write(
                "p=1/a.parquet",
                "SELECT i::INT - 9 AS id, (i % 3 / 7)::FLOAT AS f, 4294967295::UINTEGER AS u, -1.25::DECIMAL(4, 2) AS price,"
                        + " -2.5::DECIMAL(4, 1) AS fee, 'old' AS gone FROM range(99) t(i)");
        write(
                "p=2/b.parquet",
                "SELECT ['new'] AS added, 12345678901234567890.25::DECIMAL(30, 2) AS price, 0.1::DOUBLE AS f,"
                        + " 1::BIGINT << 40 AS id, -1 AS u, 1::DECIMAL(12, 1) AS fee");

        compact(settings());

        assertThat(types(output()))
                .containsExactly(
                        "id|BIGINT",
                        "f|DOUBLE",
                        "u|BIGINT",
                        "price|DECIMAL(30,2)",
                        "fee|DECIMAL(12,1)",
                        "gone|VARCHAR",
                        "added|VARCHAR[]",
                        "p|BIGINT");
        assertOutputIs("SELECT id, f, u, price, fee, gone, added, p " + input("union_by_name = true"));
    }

    @Test
    void nestedFieldsDriftToo() throws Exception {
        write(
                "a.parquet",
                "FROM (VALUES ([{'tags': [1, 2]}, NULL, {'tags': []}], {'xs': [1, 2]}), ([], NULL), (NULL, {'xs': NULL})) t(items, s)");
        write("b.parquet", "SELECT [{'n': 'x', 'tags': [1::BIGINT << 40], 'more': [3]}] AS items, {'y': 5} AS s");

        compact(settings());

        assertThat(query(output()))
                .containsExactly(
                        "[{'tags': [1, 2], 'n': NULL, 'more': NULL}, NULL, {'tags': [], 'n': NULL, 'more': NULL}]|{'xs': [1, 2], 'y': NULL}",
                        "[]|null",
                        "null|{'xs': NULL, 'y': NULL}",
                        "[{'tags': [1099511627776], 'n': x, 'more': [3]}]|{'xs': NULL, 'y': 5}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "1 AS c; 'x' AS c; c is int32; string",
                "1::BIGINT AS c; 1::DOUBLE AS c; c is int64; double",
                "1::UBIGINT AS c; 1 AS c; c is uint64; int32",
                "1.5 AS c; 1.25 AS c; c is decimal(2,1); decimal(3,2)",
                "make_timestamp(1) AS c; to_timestamp(1) AS c; c is timestamp(micros, local); timestamp(micros, UTC)",
                "{'x': [1]} AS c; {'x': 1} AS c; c.x is list; int32",
                "1 AS c; 1 AS C; c is spelled c; spelled C"
            })
    void aConflictNamesTheColumnAndBothFiles(String one, String other, String first, String second) throws Exception {
        write("a.parquet", "SELECT 1 AS innocent");
        Path earlier = write("b.parquet", "SELECT " + one);
        Path later = write("c.parquet", "SELECT " + other);

        assertRefused(
                settings(),
                ErrorCode.UNSUPPORTED_FORMAT,
                "Column " + first + " in " + earlier,
                second + " in " + later);
    }

    @Test
    void metadataStaysOnlyIfItIsTrueOfTheOutput() throws Exception {
        String pandas = "pandas: '{\"index_columns\": [{\"kind\": \"range\", \"stop\": 1}]}'";
        write("a.parquet", "SELECT 1 AS n", "KV_METADATA {owner: 'ops', batch: '1', once: 'x', " + pandas + "}");
        write("b.parquet", "SELECT 2 AS n", "KV_METADATA {owner: 'ops', batch: '2', " + pandas + "}");

        Outcome outcome = compact(settings());

        assertThat(query("SELECT key, value FROM parquet_kv_metadata('" + out + "/*')"))
                .containsExactly("owner|ops");
        assertThat(outcome.plan().droppedMetadata()).containsExactly("batch", "once", "pandas");
    }
}
