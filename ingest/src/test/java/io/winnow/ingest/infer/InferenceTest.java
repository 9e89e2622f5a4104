package io.winnow.ingest.infer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.ingest.FileTypes;
import io.winnow.ingest.SampleFile;
import io.winnow.ingest.StagedSegment;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.transform.JsonTrees;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InferenceTest {
    private final Map<String, String> options = new HashMap<>();
    private List<String> key = List.of();
    private String time;
    private Path file;

    @TempDir
    Path folder;

    private Inferred infer(String name, String content) throws IOException {
        return infer(Files.writeString(folder.resolve(name), content));
    }

    private Inferred infer(Path sample) throws IOException {
        file = sample;
        return Inference.of(sample(options), new Inference.Wishes(null, key, time, null, options));
    }

    private SampleFile sample(Map<String, String> readOptions) {
        return new SampleFile(
                file, FileTypes.ofFileName(file.toString()).orElseThrow(), ReadOptions.parse(readOptions, ""), folder);
    }

    /** The rows that the inferred table gets from the file, as JSON arrays in the file's order of columns. */
    private List<String> loaded(Inferred inferred) throws IOException {
        Schema schema = SchemaParser.parse(inferred.schema(), null).value();
        var config = TableConfigParser.parse(inferred.table(), schema);
        assertThat(config.warnings()).isEmpty();
        assertThat(config.unrecognizedProperties()).isEmpty();
        var columns = inferred.columns().stream()
                .map(column -> schema.find(column.name()).orElseThrow().column())
                .toList();
        List<String> rows = new ArrayList<>();
        for (StagedSegment segment :
                sample(inferred.readOptions()).stage(schema, config.value()).segments()) {
            try (SegmentReader reader = SegmentReader.open(segment.file().path())) {
                for (RowCursor cursor = reader.read(columns, null); cursor.next(); ) {
                    rows.add(JsonTrees.write(Arrays.asList(cursor.row())));
                }
            }
        }
        return rows;
    }

    private static String types(Inferred inferred) {
        return inferred.columns().stream()
                .map(column -> column.name() + " " + column.type())
                .collect(Collectors.joining(", "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            1 & -20                      | LONG            | 1 & -20
            1 & 2.5                      | DOUBLE          | 1.0 & 2.5
            1.234 & 1e-05                | DOUBLE          | 1.234 & 1.0E-5
            1 & NaN                      | DOUBLE          | 1.0 & "NaN"
            "1,234.5" & "1,000"          | DOUBLE          | 1234.5 & 1000.0
            "1,234" & "0,5"              | DOUBLE          | 1.234 & 0.5
            "1,234" & 7                  | STRING          | "1,234" & "7"
            1 & 0.12345678901234567891   | BIG_DECIMAL(20) | 1.00000000000000000000 & 0.12345678901234567891
            9007199254740993 & 0.5       | BIG_DECIMAL(1)  | 9007199254740993.0 & 0.5
            1234 & 01234                 | STRING          | "1234" & "01234"
            1 & 1234567890123456789      | STRING          | "1" & "1234567890123456789"
            +4915112345 & 1              | STRING          | "+4915112345" & "1"
            12E3 & 1                     | STRING          | "12E3" & "1"
            1e999 & 0.5                  | STRING          | "1e999" & "0.5"
            1 & NULL                     | STRING          | "1" & "NULL"
            TRUE & true                  | BOOLEAN         | true & true
            yes & No                     | BOOLEAN         | true & false
            NO & NO                      | STRING          | "NO" & "NO"
            Y & T                        | STRING          | "Y" & "T"
            0 & 1                        | LONG            | 0 & 1
            2024-04-03 & 3 Apr 2024 9:30 | TIMESTAMP       | "2024-04-03T00:00:00Z" & "2024-04-03T09:30:00Z"
            03/04/2024 & 25/04/2024      | TIMESTAMP       | "2024-04-03T00:00:00Z" & "2024-04-25T00:00:00Z"
            03/04/2024 & 04/05/2024      | STRING          | "03/04/2024" & "04/05/2024"
            25/04/2024 & 04/25/2024      | STRING          | "25/04/2024" & "04/25/2024"
            2024-04-03 & 2024-02-30      | STRING          | "2024-04-03" & "2024-02-30"
            2024-04-03T00:00:00.000000001Z | STRING        | "2024-04-03T00:00:00.000000001Z"
            """)
    void aColumnGetsATypeThatHoldsEveryValue(String cells, String type, String values) throws IOException {
        Inferred inferred = infer("a.csv", "k,v\nk," + String.join("\nk,", cells.split(" & ")) + "\n");

        assertThat(types(inferred)).isEqualTo("k STRING, v " + type);
        assertThat(loaded(inferred))
                .isEqualTo(Arrays.stream(values.split(" & "))
                        .map(value -> "[\"k\"," + value + "]")
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,city,price\n1,Oslo,1.5\n2,Rome,2\n",
                "\uFEFFid;city;price\r\n1;Oslo;1,5\r\n;;\r\n2;Rome;2\r\n",
                "Sales, by city\n\nid\tcity\tprice\n1\tOslo\t1.5\n2\tRome\t2",
                "Sales,,\nExported by,Ann,\n,,\nid,city,price\n1,Oslo,1.5\n2,Rome,2\n",
                "id, city, price\n1, Oslo, 1.5\n2, Rome, 2\n",
                "id|city|price||\n1|Oslo|1.5||\n2|Rome|2||\n",
                "\"id\",\"city\",\"price\"\n\"1\",\"Oslo\",\"1.5\"\n\"\",\"\",\"\"\n\"2\",\"Rome\",\"2\"\n"
            })
    void findsTheHeaderOfAFileAsPeopleSaveIt(String content) throws IOException {
        Inferred inferred = infer("a.csv", content);

        assertThat(types(inferred)).isEqualTo("id LONG, city STRING, price DOUBLE");
        assertThat(loaded(inferred)).containsExactly("[1,\"Oslo\",1.5]", "[2,\"Rome\",2.0]");
    }

    @Test
    void aFileOfOneColumnMayHoldOtherDelimiters() throws IOException {
        assertThat(loaded(infer("a.csv", "note\na;b\nc\nd|e\n"))).containsExactly("[\"a;b\"]", "[\"c\"]", "[\"d|e\"]");
    }

    @Test
    void aFileWithoutAHeaderNeedsNames() throws IOException {
        assertThatThrownBy(() -> infer("a.csv", "1,Oslo\n2,Rome\n"))
                .hasMessageContainingAll("Line 1", "header=id,name");
        options.put("header", "id,city");
        assertThat(loaded(infer(file))).containsExactly("[1,\"Oslo\"]", "[2,\"Rome\"]");
    }

    @Test
    void namesThatASchemaRefusesStillLoad() throws IOException {
        String longName = "n".repeat(300);
        Inferred inferred =
                infer("a.csv", ",id,ID,\"two\nlines\",winnow$x,\"a \"\"b\"\" (€)\"," + longName + "\n0,1,2,3,4,5,6\n");

        assertThat(inferred.columns())
                .extracting(Inferred.Column::name)
                .containsExactly("column_1", "id_1", "ID_2", "two lines", "winnow_x", "a \"b\" (€)", "n".repeat(239));
        assertThat(loaded(inferred)).containsExactly("[0,1,2,3,4,5,6]");

        inferred = infer("b.csv", "Title\na;\"b;c\";a\n1;2;3\n4;5;6\n");
        assertThat(types(inferred)).isEqualTo("a LONG, b;c LONG, a_2 LONG");
        assertThat(loaded(inferred)).containsExactly("[1,2,3]", "[4,5,6]");
        assertThat(loaded(infer("c.json", "{\"\":1,\"a\":2,\"a \":3,\"\\u0000\":4}")))
                .containsExactly("[1,2,3,4]");
    }

    @Test
    void anAmbiguousDateIsNamedWithItsOption() throws IOException {
        String content = "id,day\n1,03/04/2024\n";

        assertThat(infer("a.csv", content).notes()).anyMatch(note -> note.matches("\"day\" .*dateOrder=DMY.*"));
        time = "day";
        assertThatThrownBy(() -> infer(file)).hasMessageContainingAll("\"03/04/2024\"", "dateOrder=DMY");
        options.put("dateOrder", "MDY");
        assertThat(loaded(infer(file))).containsExactly("[1,\"2024-03-04T00:00:00Z\"]");
    }

    @Test
    void oneColumnSettlesAnotherAndTheOptionIsKeptForTheNextFile() throws IOException {
        Inferred inferred = infer("a.csv", "a;b;x;y\n03.04.2024;25.04.2024;1.234;0,5\n");

        assertThat(inferred.readOptions()).isEqualTo(Map.of("dateOrder", "DMY", "decimalMark", "comma"));
        assertThat(loaded(inferred)).containsExactly("[\"2024-04-03T00:00:00Z\",\"2024-04-25T00:00:00Z\",1234,0.5]");
    }

    @Test
    void pointsOutRowsOfUnitsOrTotalsAndSerialDates() throws IOException {
        Inferred inferred = infer("a.csv", "id,weight,date,city\n,kg,,\n1,2,45385,Oslo\n2,3,45386,7\nTotal,5,,\n");

        assertThat(types(inferred)).isEqualTo("id STRING, weight STRING, date LONG, city STRING");
        assertThat(inferred.columns())
                .extracting(Inferred.Column::why)
                .containsExactly(
                        "\"Total\" stands among LONG values",
                        "\"kg\" stands among LONG values",
                        "whole numbers; if they are a spreadsheet's dates, add dateFormat=excel",
                        "text");
        assertThat(inferred.notes())
                .filteredOn(note -> note.contains("totals or units"))
                .hasSize(2);
    }

    @Test
    void pointsOutSignsAndATotalsRowThatEveryTypeWouldTake() throws IOException {
        assertThatThrownBy(() -> infer("a.csv", "city,n,price\nOslo,1,$5.50\nRome,2,$7\nTotal,3,\n"))
                .hasMessageContainingAll("Line 4", "skipTotals=true");
        options.put("skipTotals", "true");
        Inferred inferred = infer(file);

        assertThat(loaded(inferred)).containsExactly("[\"Oslo\",1,\"$5.50\"]", "[\"Rome\",2,\"$7\"]");
        assertThat(inferred.notes()).anyMatch(note -> note.matches("\"price\" .*without the sign.*"));
    }

    @Test
    void optionsGiveBetterTypes() throws IOException {
        options.putAll(Map.of("nullStringValue", "NA", "dateFormat", "excel"));

        assertThat(loaded(infer("a.csv", "n,Order Date,size\nNA,45385,45385\n1,45386,7\n")))
                .containsExactly("[null,\"2024-04-03T00:00:00Z\",45385]", "[1,\"2024-04-04T00:00:00Z\",7]");
    }

    @Test
    void jsonKeepsItsOwnTypesAndEveryKey() throws IOException {
        Path gzipped = folder.resolve("2024 events.jsonl.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzipped))) {
            out.write("""
                    {"zip":"1234","n":1,"at":"2024-04-03T00:00:00Z","tags":[],"doc":{"a":1.50},"mixed":1,"odd":"plain"}
                    {"zip":"5678","n":1e300,"at":null,"tags":[1,2],"doc":[{}],"mixed":"x","odd":{"a":1},"late":true}
                    """.getBytes(UTF_8));
        }
        Inferred inferred = infer(gzipped);

        assertThat(inferred.schema().path("schemaName").asText()).isEqualTo("2024_events");
        assertThat(types(inferred))
                .isEqualTo("zip STRING, n DOUBLE, at TIMESTAMP, tags LONG[], doc JSON, mixed STRING, odd_json JSON,"
                        + " late BOOLEAN");
        assertThat(loaded(inferred))
                .containsExactly(
                        "[\"1234\",1.0,\"2024-04-03T00:00:00Z\",[],\"{\\\"a\\\":1.50}\",\"1\",\"\\\"plain\\\"\",null]",
                        "[\"5678\",1.0E300,null,[1,2],\"[{}]\",\"x\",\"{\\\"a\\\":1}\",true]");
    }

    @Test
    void parquetKeepsItsTypes() throws IOException, SQLException {
        Path parquet = folder.resolve("a.parquet");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute("""
                    COPY (SELECT 1::INT i, 0.5::FLOAT f, 1.50::DECIMAL(9, 2) d, '2024-04-03' s, DATE '2024-04-03' AS day,
                      TIMESTAMP_NS '2024-04-03 00:00:00.000000001' ns, '\\xFF'::BLOB b, ['\\xFE'::BLOB] bs, {a: 1} o,
                      18446744073709551615::UBIGINT u) TO '%s'""".formatted(parquet));
        }
        Inferred inferred = infer(parquet);

        assertThat(types(inferred))
                .isEqualTo("i LONG, f FLOAT, d BIG_DECIMAL(2), s STRING, day TIMESTAMP, ns STRING, b BYTES, bs BYTES[],"
                        + " o JSON, u BIG_DECIMAL(0)");
        assertThat(loaded(inferred))
                .containsExactly(
                        "[1,0.5,1.50,\"2024-04-03\",\"2024-04-03T00:00:00Z\",\"2024-04-03T00:00:00.000000001Z\","
                                + "\"ff\",[\"fe\"],\"{\\\"a\\\":1}\",18446744073709551615]");
    }

    @Test
    void avroKeepsItsTypes() throws IOException {
        var record = SchemaBuilder.record("r")
                .fields()
                .requiredLong("id")
                .optionalDouble("x")
                .endRecord();
        Path avro = folder.resolve("a.avro");
        try (DataFileWriter<GenericRecord> writer =
                new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(record)).create(record, avro.toFile())) {
            writer.append(new GenericRecordBuilder(record)
                    .set("id", Long.MAX_VALUE)
                    .set("x", 2.0)
                    .build());
        }

        assertThat(loaded(infer(avro))).containsExactly("[9223372036854775807,2.0]");
    }

    @Test
    void choosesTimeAndComparisonColumnsAndWarnsOfRepeatedKeys() throws IOException {
        key = List.of("order id");
        Inferred inferred = infer("a.csv", """
                Order_ID,shipped,createdAt,updated_at,phone
                1,,1712102400,1712102400000,1712102400
                1,2024-04-03,1712102400,1712102400001,1712102400
                """);

        assertThat(inferred.schema().path("primaryKeyColumns")).hasToString("[\"Order_ID\"]");
        assertThat(inferred.schema().findValuesAsText("format"))
                .containsExactly("TIMESTAMP", "EPOCH|SECONDS", "EPOCH|MILLISECONDS");
        assertThat(inferred.table().findPath("timeColumnName").asText()).isEqualTo("createdAt");
        assertThat(inferred.table().findPath("comparisonColumns")).hasToString("[\"updated_at\"]");
        assertThat(inferred.notes()).anyMatch(note -> note.contains("would not show 1 of its rows"));
    }

    @Test
    void refusesWhatItCannotStandBehind() {
        assertThatThrownBy(() -> infer("a.csv", "")).hasMessageContaining("no values");
        assertThatThrownBy(() -> infer("a.csv", "id,name\n")).hasMessageContaining("no values");
        assertThatThrownBy(() -> infer("a.csv", "id,name\n1,a\n2,b\n3,c,d\n"))
                .hasMessageContaining("Line 4 has 3 cells");
        key = List.of("id");
        assertThatThrownBy(() -> infer("a.csv", "id,name\n1,a\n")).hasMessageContaining("--comparison");
        assertThatThrownBy(() -> infer("a.csv", "no,at\n1,2024-04-03\n")).hasMessageContaining("no column \"id\"");
        assertThatThrownBy(() -> infer("a.csv", "id,at\n1,2024-04-03\n,2024-04-03\n"))
                .hasMessageContainingAll("Line 3", "primary key");
    }
}
