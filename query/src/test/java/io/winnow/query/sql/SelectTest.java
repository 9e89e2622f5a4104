package io.winnow.query.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.query.Engine;
import io.winnow.query.ResultRows;
import io.winnow.query.StatisticsFilter;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.config.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

/** What is admitted, what is pruned, and how a result is spelt. */
class SelectTest {
    private static final Instant NOW = Instant.parse("2026-01-03T00:00:00Z");
    private static final SqlLimits LIMITS = new SqlLimits(1 << 30, 1 << 30, 1, 10, 1_000);

    private static Engine engine;

    @TempDir
    Path folder;

    @BeforeAll
    static void open() throws IOException {
        engine = Engine.over(List.of(), Map.of());
        StatisticsFilter.stopClock(engine, NOW);
    }

    @AfterAll
    static void close() throws IOException {
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COPY t TO 'x'",
                "WITH a AS (COPY t TO 'x') SELECT 1",
                "WITH a AS (INSERT INTO t VALUES (1) RETURNING *) SELECT 1",
                "SELECT (WITH a AS (DELETE FROM t RETURNING 1) SELECT 1)",
                "ATTACH 'x'",
                "INSTALL httpfs",
                "LOAD httpfs",
                "SET threads = 4",
                "SET VARIABLE a = 1; SELECT 1",
                "PRAGMA version",
                "CALL pragma_version()",
                "EXPLAIN ANALYZE SELECT 1",
                "CREATE TABLE a AS SELECT 1",
                "DROP VIEW t",
                "SELECT 1; SELECT 2",
                "-- nothing",
                "DESCRIBE t",
                "SELECT * FROM (SHOW TABLES)",
                "SELECT * FROM read_text('x')",
                "SELECT 1 ORDER BY (SELECT count(*) FROM glob('*'))",
                "SELECT 1 LIMIT (FROM query('SELECT 1'))",
                "SELECT * FROM information_schema.views",
                "SELECT * FROM t AT (VERSION => 1)",
                "SELECT system.main.CURRENT_SETTING('threads')",
                "SELECT ('SELECT 1').json_serialize_plan()",
                "SELECT $1"
            })
    void refused(String sql) {
        assertThatThrownBy(() -> Select.parse(sql, engine))
                .isInstanceOfSatisfying(
                        SqlException.class, e -> assertThat(e.error()).isEqualTo(SqlError.NOT_ALLOWED));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FROM t;",
                "/* a */ SET timeoutMs = '5'; -- b\nSET skipUpsert=true;FROM t",
                "SELECT DISTINCT ON (a) a::DECIMAL(9, 2), b::INT[], {'x': 1}, list_transform(c, lambda x: x + 1) FROM t ORDER BY 1 DESC NULLS LAST, 2 ASC LIMIT 5 OFFSET 1",
                "SELECT a, sum(b) FILTER (c > 1), rank() OVER (ORDER BY a) FROM t GROUP BY ROLLUP (a) HAVING true QUALIFY true",
                "SELECT * EXCLUDE (a), COLUMNS('b'), INTERVAL 1 DAY, CASE WHEN a THEN 1 END FROM t USING SAMPLE 10%",
                "FROM t ASOF JOIN t u USING (a), (VALUES (1)) v UNION ALL BY NAME FROM t EXCEPT FROM t LIMIT 10%",
                "PIVOT t ON a IN (1) USING sum(b)",
                "UNPIVOT t ON a, b"
            })
    void admitted(String sql) throws IOException {
        assertThat(Select.parse(sql, engine).describe().tables()).containsExactly("t");
    }

    @Test
    void everyMacroThatHidesAQueryIsRefused() throws IOException {
        try (ResultRows macros = engine.select("SELECT list(function_name) FROM duckdb_functions()"
                + " WHERE function_type = 'macro' AND macro_definition ILIKE '%select%'")) {
            assertThat((List<?>) macros.next()[0]).isNotEmpty().allMatch(SelectRules.REFUSED_FUNCTIONS::contains);
        }
    }

    @Test
    void aNameFromAWithMeansNothingOutsideIt() throws IOException {
        Select select = Select.parse(
                "SELECT count(*) FROM duckdb_types, (WITH duckdb_types AS (SELECT 1) FROM duckdb_types)", engine);
        try (Engine own = Engine.over(List.of(), Map.of())) {
            TableViews.define(select.describe(), List.of(), own);
            assertThatThrownBy(() -> ResultFile.write(select, own, LIMITS, folder.resolve("rows")))
                    .hasMessageContaining("There is no table duckdb_types");
        }
    }

    /** The segments are the first, second and third of January. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            FROM t WHERE ts >= '2026-01-03' | {2}
            FROM t WHERE ts < DATE '2026-01-02' AND lower(k) = 'a' | {0}
            FROM t x WHERE x.TS BETWEEN '2026-01-02' AND '2026-01-02 12:00:00' | {1}
            FROM t WHERE ts > now() - INTERVAL 1 HOUR | {1,2}
            FROM t WHERE ts > now() + INTERVAL 1 DAY | {}
            FROM t WHERE ts >= '2026-01-03' OR k = 'a' | {0,1,2}
            FROM t WHERE ts >= '2026-01-03' UNION ALL FROM t WHERE ts < '2026-01-02' | {0,2}
            FROM t WHERE ts >= '2026-01-03' AND k IN (SELECT k FROM t) | {0,1,2}
            FROM t JOIN u USING (k) WHERE t.ts >= '2026-01-03' | {2}
            FROM t JOIN u USING (k) WHERE u.ts >= '2026-01-03' | {0,1,2}
            FROM t ASOF JOIN u USING (k) WHERE t.ts >= '2026-01-03' | {0,1,2}
            FROM u LEFT JOIN t USING (k) WHERE t.ts IS NULL OR t.ts >= '2026-01-03' | {0,1,2}
            FROM t x(ts, other) WHERE ts >= '2026-01-03' | {0,1,2}
            FROM (FROM t LIMIT 1) WHERE ts >= '2026-01-03' | {0,1,2}
            FROM t WHERE ts > now() + to_days((5 + random())::INT) | {0,1,2}
            FROM t JOIN u USING (k) WHERE ts >= '2026-01-03' OR user = 'bob' | {0,1,2}
            FROM t WHERE ts >= current_date | {2}
            FROM t WHERE ts >= '2026-01-03' USING SAMPLE 10 ROWS | {0,1,2}
            FROM t WHERE ts + INTERVAL 2 DAY >= '2026-01-03' | {0,1,2}
            """)
    void pruning(String sql, String needed) throws IOException {
        assertThat(needed(sql, field(2, "ts", DataType.TIMESTAMP, null))).hasToString(needed);
    }

    @Test
    void anEpochColumnIsPrunedInItsOwnUnit() throws IOException {
        String sql = "FROM t WHERE ts >= " + NOW.getEpochSecond();
        assertThat(needed(sql, field(2, "ts", DataType.LONG, "1:SECONDS:EPOCH")))
                .hasToString("{2}");
        assertThat(needed(sql, field(2, "ts", DataType.LONG, "1:MILLISECONDS:EPOCH")))
                .hasToString("{0,1,2}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1::TINYINT | INT | 1
            sum(1) | LONG | 1
            9223372036854775808::HUGEINT | BIG_DECIMAL | 9223372036854775808
            0.1::FLOAT | FLOAT | 0.1
            'NaN'::DOUBLE | DOUBLE | "NaN"
            1.50 | BIG_DECIMAL | "1.50"
            true | BOOLEAN | true
            TIMESTAMP '1969-12-31 23:59:59.000001' | TIMESTAMP | "1969-12-31 23:59:59.000001"
            now() | TIMESTAMP | "2026-01-03 00:00:00.0"
            current_date | STRING | "2026-01-03"
            unhex('ff00') | BYTES | "ff00"
            [1, NULL] | INT_ARRAY | [1,null]
            [now()] | TIMESTAMP_ARRAY | ["2026-01-03 00:00:00.0"]
            [[1]] | STRING | "[[1]]"
            {'a': 1} | STRING | "{'a': 1}"
            NULL::VARCHAR | STRING | null
            """)
    void values(String expression, String type, String json) throws IOException {
        Path file = folder.resolve("rows");
        Select select = Select.parse("SELECT %s AS a, 2 AS a; -- end".formatted(expression), engine);
        assertThat(ResultFile.write(select, engine, LIMITS, file))
                .isEqualTo(new Messages.Result(List.of("a", "a"), List.of(type, "INT"), 1));
        assertThat(file).hasContent("[[" + json + ",2]]");
    }

    @Test
    void aResultOfTooManyBytesIsRefused() {
        assertThatThrownBy(() -> ResultFile.write(
                        Select.parse("SELECT repeat('x', 1000)", engine), engine, LIMITS, folder.resolve("rows")))
                .hasMessageContaining("maxResultSize");
    }

    private static RoaringBitmap needed(String sql, Field time) throws IOException {
        List<TimeRange> days = Stream.of(2, 1, 0)
                .map(back -> NOW.minus(Duration.ofDays(back)))
                .map(start -> new TimeRange(start, start.plusSeconds(86_399)))
                .toList();
        List<Field> fields = List.of(field(1, "k", DataType.STRING, null), time);
        return TimePruning.needed(Select.parse(sql, engine), new Messages.Prune("t", fields, time, days), engine);
    }

    private static Field field(int id, String name, DataType type, String format) {
        return new Field(id, name, type, false, 0, Field.Role.DATE_TIME, format, null, null, null, false);
    }
}
