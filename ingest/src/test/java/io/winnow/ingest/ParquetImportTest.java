package io.winnow.ingest;

import static io.winnow.ingest.RowFormat.JSONL;
import static io.winnow.ingest.RowFormat.PARQUET;
import static io.winnow.ingest.TestTable.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files written by DuckDB, which shares no code with the reader. */
class ParquetImportTest {
    private static final String TYPE = PARQUET.contentType();

    private static Connection duckDb;

    @TempDir
    Path directory;

    @BeforeAll
    static void connect() throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duckDb.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            (-7)::TINYINT                               | INT         | -7
            255::UTINYINT                               | INT         | 255
            4294967295::UINTEGER                        | LONG        | 4294967295
            18446744073709551615::UBIGINT               | BIG_DECIMAL | 18446744073709551615.00
            7::BIGINT                                   | INT         | 7
            7::BIGINT                                   | STRING      | "7"
            1::INTEGER                                  | BOOLEAN     | true
            9007199254740992::BIGINT                    | DOUBLE      | 9.007199254740992E15
            1152921504606846976::DOUBLE                 | LONG        | 1152921504606846976
            0.5::FLOAT                                  | DOUBLE      | 0.5
            0.1::DOUBLE                                 | FLOAT       | 0.1
            'nan'::DOUBLE                               | FLOAT       | "NaN"
            0.1::DOUBLE                                 | BIG_DECIMAL | 0.10
            (-1.5)::DECIMAL(4,1)                        | BIG_DECIMAL | -1.50
            0.1::DECIMAL(18,6)                          | DOUBLE      | 0.1
            (-12345678901234567890.25)::DECIMAL(38,4)   | BIG_DECIMAL | -12345678901234567890.25
            '1969-12-31 23:59:59.999'::TIMESTAMP_MS     | TIMESTAMP   | "1969-12-31T23:59:59.999Z"
            '2024-01-31 09:30:00.000001'::TIMESTAMP     | TIMESTAMP   | "2024-01-31T09:30:00.000001Z"
            '2024-01-31 09:30:00.0000019'::TIMESTAMP_NS | TIMESTAMP   | "2024-01-31T09:30:00.000001Z"
            '2024-01-31 09:30:00+01'::TIMESTAMPTZ       | STRING      | "2024-01-31T08:30:00Z"
            86400000::BIGINT                            | TIMESTAMP   | "1970-01-02T00:00:00Z"
            DATE '1900-01-31'                           | TIMESTAMP   | "1900-01-31T00:00:00Z"
            DATE '2024-01-31'                           | STRING      | "2024-01-31"
            TIME '09:30:00.25'                          | STRING      | "09:30:00.25"
            '31/01/2024'                                | TIMESTAMP   | "2024-01-31T00:00:00Z"
            '42'                                        | INT         | 42
            'a'::ENUM('a','b')                          | STRING      | "a"
            encode('Zoë')                               | STRING      | "Zoë"
            unhex('00ff')                               | BYTES       | "00ff"
            'f23e4567-e89b-12d3-a456-426614174000'::UUID | UUID       | "f23e4567-e89b-12d3-a456-426614174000"
            NULL::INTEGER                               | UUID        | null
            [1, NULL, 3]                                | LONG[]      | [1,null,3]
            []::INTEGER[]                               | INT[]       | []
            NULL::INTEGER[]                             | INT[]       | null
            'a;b'                                       | STRING[]    | ["a;b"]
            [[1], [], NULL]                             | JSON        | "[[1],[],null]"
            [{a: 1}]                                    | JSON[]      | ["{\\"a\\":1}"]
            MAP {1: [true], 2: NULL}                    | JSON        | "{\\"1\\":[true],\\"2\\":null}"
            {d: DATE '2024-01-31', j: '[1]'::JSON}      | JSON        | "{\\"d\\":\\"2024-01-31\\",\\"j\\":[1]}"
            """)
    void convertsWhatLosesNothing(String expression, String type, String exported) throws Exception {
        TestTable table = TestTable.of("v " + type);
        List<List<Object>> rows =
                table.post(TYPE, file("SELECT " + expression + " AS v")).rows();
        assertThat(table.export(JSONL, rows)).asString(UTF_8).isEqualTo("{\"v\":" + exported + "}\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            4294967295::UINTEGER                          | INT         | found "4294967295", expected a whole number
            18446744073709551615::UBIGINT                 | LONG        | found "18446744073709551615"
            9007199254740993::BIGINT                      | DOUBLE      | DOUBLE holds exactly
            16777217::INTEGER                             | FLOAT       | FLOAT holds exactly
            pi()                                          | FLOAT       | FLOAT holds exactly
            1e300                                         | FLOAT       | FLOAT holds exactly
            1.5::DOUBLE                                   | LONG        | a whole number
            'nan'::DOUBLE                                 | INT         | found "NaN"
            1.005::DECIMAL(9,3)                           | BIG_DECIMAL | 2 after it
            2::INTEGER                                    | BOOLEAN     | true, false
            12::INTEGER                                   | BYTES       | BYTES holds exactly
            '03/04/2024'                                  | TIMESTAMP   | dateOrder=DMY
            DATE '2024-01-31'                             | INT         | a time needs a TIMESTAMP
            unhex('ff')                                   | STRING      | found "0xff", expected UTF-8 text
            [1]                                           | INT         | a list needs a multi-value or JSON column
            {a: 1}                                        | STRING      | nested values need a JSON column
            [INTERVAL 1 DAY]                              | JSON        | INTERVAL
            """)
    void refusesWhatWouldChange(String expression, String type, String message) throws Exception {
        assertThat(TestTable.of("v " + type).refusal(TYPE, file("SELECT " + expression + " AS v")))
                .startsWith("INVALID_ROW: Row 1, column \"v\"")
                .contains(message);
    }

    @Test
    void countsTimesInTheUnitOfAnEpochFormat() throws Exception {
        TestTable hours = TestTable.of("at INT").withTime("at", "1:HOURS:EPOCH");
        assertThat(hours.post(TYPE, file("SELECT DATE '1970-01-03' AS \"at\"")).rows())
                .containsExactly(row(48));
        assertThat(hours.refusal(TYPE, file("SELECT TIMESTAMP '1970-01-03 00:30:00' AS \"at\"")))
                .contains("a whole number of the units of its format, 1:HOURS:EPOCH");
    }

    @ParameterizedTest
    @CsvSource({"uncompressed,V1", "snappy,V2", "gzip,V1", "zstd,V2", "lz4_raw,V1", "brotli,V1", "brotli,V2"})
    void readsEveryRowGroupInOrder(String codec, String version) throws Exception {
        byte[] file = file(
                "SELECT range AS id, CASE WHEN range % 3 > 0 THEN 'n' || range % 7 END AS name FROM range(5000)",
                ", ROW_GROUP_SIZE 2048, COMPRESSION " + codec + ", PARQUET_VERSION " + version);
        assertThat(TestTable.of("id INT", "name STRING").post(TYPE, file).rows())
                .isEqualTo(IntStream.range(0, 5_000)
                        .mapToObj(id -> row(id, id % 3 > 0 ? "n" + id % 7 : null))
                        .toList());
    }

    @Test
    void writesADateAsTheFormatOfItsFieldDoes() throws Exception {
        TestTable days = TestTable.of("d INT").withTime("d", "SIMPLE_DATE_FORMAT|yyyyMMdd|Asia/Tokyo");
        assertThat(days.post(TYPE, file("SELECT DATE '2024-01-31' AS d")).rows())
                .containsExactly(row(20_240_131));
        assertThat(days.refusal(TYPE, file("SELECT TIMESTAMP '2024-01-31 09:30:00' AS d")))
                .contains("holds exactly");
    }

    @Test
    void settlesAmbiguousTextByALaterRow() throws Exception {
        byte[] file = file("SELECT unnest(['1,234', '1,5']) AS v");
        assertThat(TestTable.of("v DOUBLE").post(TYPE, file).rows()).containsExactly(row(1.234), row(1.5));
    }

    @Test
    void matchesColumnsByName() throws Exception {
        TestTable table = TestTable.of("id INT", "name STRING", "absent LONG");
        TestTable.Posted posted = table.post(TYPE, file("SELECT 'a' AS \"Name\", INTERVAL 1 DAY AS other, 1 AS id"));
        assertThat(posted.rows()).containsExactly(row(1, "a", null));
        assertThat(posted.batch().ignoredColumns()).containsExactly("other");
        assertThat(table.refusal(TYPE, file("SELECT 1 AS other"))).startsWith("INVALID_FILE: No name");
    }

    @Test
    void numbersRowsAcrossRowGroups() throws Exception {
        byte[] file = file("SELECT nullif(range, 4500) AS id FROM range(5000)", ", ROW_GROUP_SIZE 2048");
        assertThat(TestTable.of("id INT").withRules("id", null, null, true).refusal(TYPE, file))
                .startsWith("INVALID_ROW: Row 4501, column \"id\"");
    }

    @Test
    void stagesNothingWithoutRows() throws Exception {
        TestTable table = TestTable.of("id INT");
        assertThat(table.post(TYPE, file("SELECT 1 AS id LIMIT 0")).batch().segments())
                .isEmpty();
        assertThat(table.post(TYPE, new byte[0]).batch().segments()).isEmpty();
    }

    @Test
    void limitsWhatASmallFileUnpacksTo() throws Exception {
        TestTable table = TestTable.of("v JSON");
        assertThat(table.refusal(TYPE, file("SELECT repeat('1', 17000000) AS v")))
                .startsWith("TOO_LARGE: Row 1 is over the limit of 16,777,216 characters");
        assertThat(table.refusal(TYPE, file("SELECT range(1000001) AS v"))).contains("TOO_LARGE", "1,000,000 items");
        assertThat(table.refusal(TYPE, file("SELECT NULL::INTEGER" + "[]".repeat(51) + " AS v")))
                .contains("TOO_LARGE", "100 levels");
    }

    @Test
    void saysWhyABodyIsNotParquet() throws Exception {
        TestTable table = TestTable.of("id INT");
        byte[] whole = file("SELECT 1 AS id");
        assertThat(table.refusal(PARQUET, "id\n1\n")).contains("INVALID_FILE", "does not start with PAR1");
        assertThat(table.refusal(PARQUET, "PARE")).contains("encrypted");
        assertThat(table.refusal(PARQUET, "PAR1")).contains("cut off");
        assertThat(table.refusal(TYPE, Arrays.copyOf(whole, whole.length - 9))).contains("cut off");
    }

    private byte[] file(String query) throws SQLException, IOException {
        return file(query, "");
    }

    private byte[] file(String query, String options) throws SQLException, IOException {
        Path file = directory.resolve("input.parquet");
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet" + options + ")");
        }
        return Files.readAllBytes(file);
    }
}
