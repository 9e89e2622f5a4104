package io.winnow.ingest;

import static io.winnow.ingest.TestTable.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.segment.RowCursor;
import io.winnow.segment.SegmentReader;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransformsTest {
    private static final String CSV = "text/csv";
    private static final String JSON = "application/json";
    private static final Instant APRIL_3 = Instant.parse("2024-04-03T00:00:00Z");

    private final ObjectNode schemaJson = Json.MAPPER.createObjectNode().put("schemaName", "t");
    private final ObjectNode tableJson =
            Json.MAPPER.createObjectNode().put("tableName", "t").put("tableType", "REALTIME");
    private ReadOptions options = ReadOptions.NONE;
    private StagedBatch batch;

    @TempDir
    Path scratch;

    /** Each is a name, a type and, after an equals sign, a transform. */
    private void columns(String... columns) {
        ArrayNode specs = schemaJson.putArray("dimensionFieldSpecs");
        for (String column : columns) {
            String[] parts = column.split(" ", 4);
            specs.addObject()
                    .put("name", parts[0])
                    .put("dataType", parts[1].replace("[]", ""))
                    .put("singleValueField", !parts[1].endsWith("[]"));
            if (parts.length > 2) {
                transform(parts[0], parts[3]);
            }
        }
    }

    private void transform(String column, String function) {
        tableJson
                .withArray("/ingestionConfig/transformConfigs")
                .addObject()
                .put("columnName", column)
                .put("transformFunction", function);
    }

    private void filter(String function) {
        tableJson.withObject("/ingestionConfig/filterConfig").put("filterFunction", function);
    }

    private void upsert() {
        schemaJson.putArray("primaryKeyColumns").add("id");
        tableJson
                .putObject("upsertConfig")
                .put("mode", "FULL")
                .put("comparisonColumn", "v")
                .put("deleteRecordColumn", "gone");
    }

    private List<List<Object>> load(String contentType, String body) throws IOException {
        return load(contentType, body.getBytes(UTF_8));
    }

    private List<List<Object>> load(String contentType, byte[] body) throws IOException {
        Schema schema = SchemaParser.parse(schemaJson, null).value();
        // Through its stored form, as every role gets it.
        TableConfig config = Json.MAPPER.readValue(
                Json.bytes(TableConfigParser.parse(tableJson, schema).value()), TableConfig.class);
        batch = Stager.stage(
                new RowInput(new ByteArrayInputStream(body), contentType, options, Map.of()), schema, config, scratch);
        List<List<Object>> rows = new ArrayList<>();
        for (StagedSegment segment : batch.segments()) {
            try (SegmentReader reader = SegmentReader.open(segment.file().path())) {
                for (RowCursor cursor = reader.read(schema.columns(), null); cursor.next(); ) {
                    rows.add(row(cursor.row().clone()));
                }
            }
        }
        return rows;
    }

    @Test
    void aNumberThatIsOnlyPassedOnNeedsItsUnit() throws IOException {
        columns("sent TIMESTAMP = jsonPathLong(p, '$.ts')", "early TIMESTAMP = fromEpochDays(d)");
        String body = "{\"p\": {\"ts\": 1712102400}, \"d\": 10}";

        assertThatThrownBy(() -> load(JSON, body)).hasMessageContainingAll("\"sent\"", "dateFormat=epochSeconds");
        options = ReadOptions.parse(Map.of("dateFormat", "epochSeconds"), "");
        assertThat(load(JSON, body)).containsExactly(row(APRIL_3, Instant.parse("1970-01-11T00:00:00Z")));
    }

    @Test
    void everyFormatGivesTheSameRows() throws IOException, SQLException {
        columns(
                "id LONG = order_no",
                "city STRING = jsonPathString(who, '$.city')",
                "tags STRING[] = jsonPathArray(who, '$.tags')",
                "raw JSON = jsonFormat(who)",
                "at TIMESTAMP = fromEpochSeconds(seconds)");
        filter("amount < 10");
        List<List<Object>> expected =
                List.of(row(7L, "Oslo", List.of("a", "b"), "{\"city\":\"Oslo\",\"tags\":[\"a\",\"b\"]}", APRIL_3));

        for (Map.Entry<String, byte[]> body : Map.of(
                        JSON,
                        """
                        {"order_no":7,"who":{"city":"Oslo","tags":["a","b"]},"seconds":1712102400,"amount":10,"other":1}
                        {"order_no":8,"who":{"city":"Rome","tags":[]},"seconds":0,"amount":9,"other":1}
                        """.getBytes(UTF_8),
                        CSV,
                        """
                        Order No;WHO;seconds;amount;other
                        7;"{""city"": ""Oslo"", ""tags"": [""a"",""b""]}";1712102400;10;1
                        8;;0;9;1
                        """.getBytes(UTF_8),
                        "application/avro",
                        avro(),
                        RowFormat.PARQUET.contentType(),
                        parquet())
                .entrySet()) {
            assertThat(load(body.getKey(), body.getValue())).as(body.getKey()).isEqualTo(expected);
            assertThat(batch.filteredRows()).isEqualTo(1);
            assertThat(batch.ignoredColumns()).containsExactly("other");
        }
    }

    private static byte[] avro() throws IOException {
        var who = SchemaBuilder.record("who")
                .fields()
                .requiredString("city")
                .name("tags")
                .type(SchemaBuilder.array().items().stringType())
                .noDefault()
                .endRecord();
        var order = SchemaBuilder.record("order")
                .fields()
                .requiredInt("order_no")
                .name("who")
                .type(who)
                .noDefault()
                .requiredLong("seconds")
                .requiredDouble("amount")
                .requiredInt("other")
                .endRecord();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> writer =
                new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(order)).create(order, out)) {
            for (int number = 7; number <= 8; number++) {
                writer.append(new GenericRecordBuilder(order)
                        .set("order_no", number)
                        .set(
                                "who",
                                new GenericRecordBuilder(who)
                                        .set("city", "Oslo")
                                        .set("tags", List.of("a", "b"))
                                        .build())
                        .set("seconds", 1_712_102_400L)
                        .set("amount", 17.0 - number)
                        .set("other", 1)
                        .build());
            }
        }
        return out.toByteArray();
    }

    private byte[] parquet() throws IOException, SQLException {
        Path file = scratch.resolve("orders.parquet");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute("""
                    COPY (SELECT n AS order_no, {city: 'Oslo', tags: ['a', 'b']} AS who, 1712102400 AS seconds,
                      (17 - n)::DECIMAL(9, 2) AS amount, 1 AS other FROM range(7, 9) t(n)) TO '%s'""".formatted(file));
        }
        return Files.readAllBytes(file);
    }

    @Test
    void aRenamedColumnIsReadAsItsDestinationIs() throws IOException {
        columns("at TIMESTAMP = Datum", "price DOUBLE = \"Preis (EUR)\"", "tags INT[] = Nummern");

        assertThat(load(CSV, "Datum\tPreis (EUR)\tNummern\n03.04.2024\t1.234,5\t1;2\n25.04.2024\t\t\n"))
                .containsExactly(
                        row(APRIL_3, 1234.5, List.of(1, 2)), row(Instant.parse("2024-04-25T00:00:00Z"), null, null));
    }

    @Test
    void aColumnOfAnyTypeCanBeRenamedOnceOrTwice() throws IOException {
        Map<String, String> samples = Map.of(
                "JSON", "{\"a\":[1.50]}",
                "JSON[]", "[{\"a\":1},[2]]",
                "BYTES", "\"00ff\"",
                "UUID", "\"123e4567-e89b-12d3-a456-426614174000\"",
                "BIG_DECIMAL", "12345678901234567890.5",
                "FLOAT", "0.1",
                "BOOLEAN", "\"yes\"",
                "TIMESTAMP", "1712102400000",
                "STRING", "1.50",
                "LONG[]", "[1,null]");
        for (Map.Entry<String, String> sample : samples.entrySet()) {
            String type = sample.getKey();
            tableJson.remove("ingestionConfig");
            columns(
                    "a " + type,
                    "b " + type + " = once",
                    "c " + type + " = twice",
                    "d " + type + " = twice",
                    "e " + type + " = a");

            List<Object> row = load(JSON, "{\"a\":%s,\"once\":%1$s,\"twice\":%1$s}".formatted(sample.getValue()))
                    .get(0);

            assertThat(row).as(type).doesNotContainNull().containsOnly(row.get(0));
        }
    }

    @Test
    void functionsReadTextWithTheOptionsOfItsBody() throws IOException {
        columns("day INT = toEpochDays(at)");
        filter("price > 1000");
        String body = "at;price\n03/04/2024;1,234\n";

        assertThatThrownBy(() -> load(CSV, body)).hasMessageContainingAll("Line 2", "toEpochDays", "dateOrder=DMY");
        options = ReadOptions.parse(Map.of("dateOrder", "DMY", "decimalMark", "comma"), "");
        assertThat(load(CSV, body)).containsExactly(row(19_816));
        options = ReadOptions.parse(Map.of("dateOrder", "DMY", "decimalMark", "point"), "");
        assertThat(load(CSV, body)).isEmpty();
    }

    @Test
    void anExpressionReadsNumbersAsTheColumnsBesideItDo() throws IOException {
        columns("id INT", "weight DOUBLE");
        filter("total < 100");

        assertThat(load(CSV, "id;weight;total\n1;0,5;1.234\n2;0,5;99,5\n")).containsExactly(row(1, 0.5));
        assertThat(load(CSV, "id,weight,total\n1,0.5,1.234\n2,0.5,\"1,234\"\n")).containsExactly(row(2, 0.5));
        assertThatThrownBy(() -> load(CSV, "id;total\n1;1.234\n")).hasMessageContainingAll("Line 2", "decimalMark");
    }

    @Test
    void columnsWithoutATypeCompareByWhatTheyMean() throws IOException {
        columns("id INT");
        filter("paid < due OR day < '2024-01-01'");

        assertThat(load(CSV, """
                        id;paid;due;day
                        1;9,5;10,5;2024-04-25
                        2;10,5;9,5;25.04.2023
                        3;1.000,5;999;01.02.2024
                        4;b;a;2024-01-01 10:00
                        """)).containsExactly(row(3), row(4));
    }

    @Test
    void aDefaultDoesNotHideAnAmbiguousNumber() throws IOException {
        columns("price DOUBLE = jsonPathDouble(p, '$.price', -1)");

        assertThat(load(JSON, "{\"p\": {\"price\": \"n/a\"}}")).containsExactly(row(-1.0));
        assertThatThrownBy(() -> load(JSON, "{\"p\": {\"price\": \"1,234\"}}")).hasMessageContaining("decimalMark");
    }

    @Test
    void oneMessageDoesNotSettleTheSpellingOfTheNext() throws IOException {
        columns("id INT");
        filter("total < 100");
        Schema schema = SchemaParser.parse(schemaJson, null).value();
        TableConfig config = TableConfigParser.parse(tableJson, schema).value();

        try (Staging staging = new Staging(schema, config, options, scratch)) {
            assertThat(staging.add(new Object[] {1, "100,5"})).isTrue();
            staging.startMessage();
            assertThat(staging.add(new Object[] {2, "1.234"})).isFalse();
        }
    }

    @Test
    void aValueThatTheRowBringsIsKeptAndOthersReadIt() throws IOException {
        columns("day INT = toEpochDays(ms)", "ms LONG = fromDateTime(text, 'dd.MM.yyyy')");
        transform("text", "jsonPathString(doc, '$.date')");

        assertThat(load(JSON, """
                        {"doc":{"date":"03.04.2024"}} {"ms":86400000,"doc":{"date":"03.04.2024"}} {"day":5,"ms":0} {"doc":null}
                        """))
                .containsExactly(row(19_816, APRIL_3.toEpochMilli()), row(1, 86_400_000L), row(5, 0L), row(null, null));
    }

    @Test
    void resultsTakeTheTypeOfTheirColumn() throws IOException {
        columns(
                "f FLOAT = jsonPathDouble(d, '$.n')",
                "s STRING = jsonPath(d, '$.n')",
                "j JSON = jsonPath(d, '$.o')",
                "flag INT = jsonPath(d, '$.n') > 0",
                "many LONG[] = jsonPath(d, '$.o.a')",
                "one LONG[] = jsonPathLong(d, '$.o.a[0]')",
                "none INT = jsonPath(d, '$.blank')");

        assertThat(load(JSON, "{\"d\":{\"n\":0.123456789010,\"o\":{\"a\":[1,null,\"3\"]},\"blank\":\"\"}}"))
                .containsExactly(row(
                        0.12345679f,
                        "0.123456789010",
                        "{\"a\":[1,null,\"3\"]}",
                        1,
                        row(1L, null, 3L),
                        List.of(1L),
                        null));
    }

    @Test
    void anErrorNamesTheRowTheColumnAndTheFunction() {
        columns("day INT = toEpochDays(fromDateTime(text, 'yyyy-MM-dd'))", "n INT = jsonPathDouble(doc, '$.n')");
        filter("day = 0 OR amount > 5");

        assertThatThrownBy(() -> load(CSV, "text\n2024-04-03\nsoon\n"))
                .hasMessageStartingWith("Line 3, column \"day\": fromDateTime cannot take \"soon\"; expected a time");
        assertThatThrownBy(() -> load(JSON, "{\"doc\":{\"n\":1.5}}"))
                .hasMessageContainingAll("Line 1, column \"n\": found \"1.5\"", "It came from jsonPathDouble.");
        assertThatThrownBy(() -> load(CSV, "amount\nlots\n"))
                .hasMessageStartingWith(
                        "Line 2, column \"amount\": in filterFunction, greaterThan cannot take \"lots\"");
        assertThatThrownBy(() -> load(JSON, "{\"doc\":{\"n\":1e999999999}}"))
                .hasMessageContainingAll("Line 1, column \"doc\"", "within the limits");
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void keysAreMadeBeforeRowsAreCheckedAndRouted() throws IOException {
        columns("id INT = jsonPathLong(doc, '$.id')", "v INT", "gone BOOLEAN");
        upsert();
        tableJson
                .withObject("/tableIndexConfig/segmentPartitionConfig/columnPartitionMap/id")
                .put("functionName", "Modulo")
                .put("numPartitions", 4);
        filter("kind = 'heartbeat'");

        assertThat(load(JSON, "{\"kind\":\"heartbeat\"} {\"doc\":{\"id\":7},\"v\":1}"))
                .containsExactly(row(7, 1, null));
        assertThat(batch.segments().get(0).partition()).isEqualTo(3);
    }

    @Test
    void aTombstoneIsJudgedOnlyByWhatItHolds() throws IOException {
        columns(
                "id INT = jsonPathLong(key, '$.id')",
                "v INT = jsonPathLong(key, '$.v', 1)",
                "gone BOOLEAN = op = 'd'",
                "status STRING = jsonPathString(doc, '$.status', 'draft')",
                "at LONG = fromDateTime(text, 'yyyy-MM-dd')");
        upsert();
        filter("status = 'draft' OR owner IS NULL OR size > 9 OR tenant != 'ours'");

        assertThat(load(JSON, """
                        {"op":"d","key":{"id":1}}
                        {"op":"d","key":{"id":2},"text":"0000","size":"n/a"}
                        {"op":"d","key":{"id":3},"tenant":"theirs"}
                        {"op":"c","key":{"id":4},"owner":"me"}
                        {"op":"c","key":{"id":5},"doc":{"status":"paid"}}
                        {"op":"c","key":{"id":6},"doc":{"status":"paid"},"owner":"me"}
                        """))
                .containsExactly(
                        row(1, 1, true, null, null), row(2, 1, true, null, null), row(6, 1, false, "paid", null));
        assertThatThrownBy(() -> load(JSON, "{\"op\":\"d\",\"key\":{\"id\":\"x\"}}"))
                .hasMessageContainingAll("column \"id\"", "jsonPathLong");
    }

    @Test
    void aTombstoneNeedsNoValueForANotNullColumn() throws IOException {
        columns("id INT", "v INT", "gone BOOLEAN", "status STRING = jsonPathString(doc, '$.status')");
        ((ObjectNode) schemaJson.at("/dimensionFieldSpecs/3")).put("notNull", true);
        upsert();

        assertThat(load(JSON, "{\"id\":1,\"v\":2,\"gone\":true}")).containsExactly(row(1, 2, true, null));
        assertThatThrownBy(() -> load(JSON, "{\"id\":1,\"v\":2}")).hasMessageContaining("notNull");
    }
}
