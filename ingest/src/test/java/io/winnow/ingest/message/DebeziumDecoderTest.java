package io.winnow.ingest.message;

import static io.winnow.table.config.DecoderConfig.DEBEZIUM_DECODER;
import static io.winnow.table.config.DecoderConfig.JSON_DECODER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The resources are real messages; their README says how they were made. */
class DebeziumDecoderTest {
    private static final String UPSERT =
            "'upsertConfig':{'mode':'FULL','comparisonColumns':['lsn'],'deleteRecordColumn':'deleted'}";
    private static final String ORDERS = schema(
            "customer STRING",
            "quantity INT",
            "price BIG_DECIMAL','scale':'2",
            "weight BIG_DECIMAL','scale':'4",
            "ratio DOUBLE",
            "paid BOOLEAN",
            "due TIMESTAMP",
            "slot STRING",
            "packed TIMESTAMP",
            "placed TIMESTAMP",
            "shipped TIMESTAMP",
            "token UUID",
            "label BYTES",
            "tags STRING','singleValueField':'false",
            "fees DOUBLE','singleValueField':'false",
            "details JSON");
    private static final String[] TYPES = {
        "type.price=Decimal(10,2)",
        "type.fees=decimal(2)",
        "type.due=Date",
        "type.slot=MicroTime",
        "type.packed=Timestamp",
        "type.placed=MicroTimestamp"
    };

    private static String schema(String... columns) {
        StringBuilder json = new StringBuilder(
                "'primaryKeyColumns':['id'],'dimensionFieldSpecs':["
                        + "{'name':'id','dataType':'INT'},{'name':'lsn','dataType':'LONG'},{'name':'deleted','dataType':'BOOLEAN'}");
        for (String column : columns) {
            json.append(",{'name':'" + column.replaceFirst(" ", "','dataType':'") + "'}");
        }
        return json + "]";
    }

    private static Topic topic(String schema, String... props) {
        return table(schema, UPSERT, props);
    }

    private static Topic table(String schema, String settings, String... props) {
        return new Topic(
                schema,
                settings,
                DEBEZIUM_DECODER,
                Stream.concat(Stream.of("envelope.lsn=source.lsn"), Stream.of(props))
                        .toArray(String[]::new));
    }

    private static String event(String op, String before, String after) {
        return "{'before':%s,'after':%s,'source':{'lsn':9,'table':'t','ts_us':1000001},'op':'%s','ts_ms':5}"
                .formatted(before, after, op);
    }

    private static Map<String, String> tombstone(String id) {
        return Map.of("id", id, "lsn", "9", "deleted", "true");
    }

    private static List<String[]> lines(String resource) {
        try (InputStream in = DebeziumDecoderTest.class.getResourceAsStream("/debezium/" + resource)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split("\t"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Map<String, String>> source() {
        Topic plain = new Topic(ORDERS, "", JSON_DECODER);
        return lines("orders-final.jsonl").stream()
                .map(line -> plain.rows(line[0]).get(0))
                .toList();
    }

    private static List<Map<String, String>> replay(Topic topic, List<String[]> messages) {
        Map<String, Map<String, String>> table = new HashMap<>();
        for (String[] message : messages) {
            for (Map<String, String> row : topic.rows(message[0], message[1])) {
                assertThat(row.remove("lsn")).isNotNull();
                table.put(row.get("id"), row);
                if (Boolean.parseBoolean(row.remove("deleted"))) {
                    assertThat(table.remove(row.get("id"))).containsOnlyKeys("id");
                }
            }
        }
        return List.copyOf(table.values());
    }

    @Test
    void endsEqualToTheSourceTable() {
        assertThat(replay(topic(ORDERS), lines("orders-with-schemas.tsv")))
                .hasSize(5)
                .containsExactlyInAnyOrderElementsOf(source());
        assertThat(replay(topic(ORDERS, TYPES), lines("orders.tsv"))).containsExactlyInAnyOrderElementsOf(source());
    }

    @Test
    void aSchemaComesBeforeASetting() {
        assertThat(replay(
                        topic(ORDERS, "type.price=Decimal(5)", "type.placed=Timestamp"),
                        lines("orders-with-schemas.tsv")))
                .containsExactlyInAnyOrderElementsOf(source());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void withoutASchemaEachMissingSettingIsNamed(int missing) {
        Topic topic = topic(
                ORDERS,
                Stream.of(TYPES).filter(type -> !type.equals(TYPES[missing])).toArray(String[]::new));
        assertThat(topic.refusal(lines("orders.tsv").get(0)[1]))
                .contains("Set stream.kafka.decoder.prop." + TYPES[missing].split("=")[0] + " to");
    }

    @Test
    void readsTheConnectorsOtherModes() {
        List<String[]> modes = lines("other-modes.tsv");
        Map<String, String> expected = new HashMap<>(source().get(0));
        assertThat(replay(topic(ORDERS), modes.subList(2, 3))).containsExactly(expected);

        expected.put("slot", "09:30:00.123456Z");
        assertThat(replay(topic(ORDERS, "type.label=Hex"), modes.subList(0, 1))).containsExactly(expected);
        String bare = modes.get(0)[1].replaceFirst(".*\"payload\":(.*)}", "$1");
        assertThat(replay(topic(ORDERS, "type.label=Hex"), List.<String[]>of(new String[] {null, bare})))
                .containsExactly(expected);
        assertThat(topic(ORDERS).refusal(modes.get(0)[1])).contains("base64 or hex", "type.label");

        expected.putAll(Map.of("slot", "09:30:00.123", "placed", "2024-01-31T09:30:00.123Z"));
        assertThat(replay(topic(ORDERS), modes.subList(1, 2))).containsExactly(expected);
    }

    @Test
    void followsASchemaThatChanges() {
        Topic topic = topic(ORDERS);
        String message = lines("orders-with-schemas.tsv").get(0)[1];
        assertThat(topic.rows(message).get(0)).containsEntry("price", "19.99");
        assertThat(topic.rows(message.replace("\"scale\":\"2\"", "\"scale\":\"1\""))
                        .get(0))
                .containsEntry("price", "199.90");
        assertThat(topic.refusal(lines("orders.tsv").get(0)[1])).contains("type.price");
        assertThat(topic.rows(message.replace("{\"schema\":{", "{ \"schema\" : {"))
                        .get(0))
                .containsEntry("price", "19.99");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            DOUBLE    | Plain         | '1234'                      | 1234.0
            DOUBLE    | Decimal(2)    | 12.5                        | 12.5
            DOUBLE    |               | 'NaN'                       | NaN
            LONG      |               | 9007199254740993            | 9007199254740993
            LONG      | Decimal(0)    | '/w=='                      | -1
            STRING    | Plain         | 12                          | 12
            STRING    | Date          | 19782                       | 2024-02-29
            STRING    |               | {'scale':1,'value':'Dw=='}  | 1.5
            TIMESTAMP | Plain         | 1000                        | 1970-01-01T00:00:01Z
            TIMESTAMP | NanoTimestamp | 1999                        | 1970-01-01T00:00:00.000001Z
            TIMESTAMP |               | '2024-01-31T11:30:00+02:00' | 2024-01-31T09:30:00Z
            BYTES     | Base64        | 'abcd'                      | 69b71d
            BYTES     |               | '-_8='                      | fbff
            JSON      |               | {'x':1.50,'y':[true,null]}  | {"x":1.50,"y":[true,null]}
            """)
    void readsAValue(String column, String type, String json, String expected) {
        Topic topic = topic(schema("v " + column), "type.v=" + (type == null ? "" : type));
        assertThat(topic.rows(event("c", null, "{'id':1,'v':" + json + "}")).get(0))
                .containsEntry("v", expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            DOUBLE    |                | '1234'    | its scale
            INT       | Decimal(2)     | 'B88='    | found "19.99"
            DOUBLE    | Decimal(2)     | '19.99'   | expected base64
            DOUBLE    | Decimal(2)     | ''        | a decimal of 1 to 200 digits
            TIMESTAMP | MicroTimestamp | 1.5       | a whole number
            TIMESTAMP | ZonedTimestamp | 'infinity'| a time such as
            STRING    | MicroTime      | -1        | a time of day
            BYTES     |                | 'abcd'    | base64 or hex
            """)
    void refusesAValue(String column, String type, String json, String reason) {
        Topic topic = topic(schema("v " + column), "type.v=" + (type == null ? "" : type));
        assertThat(topic.refusal(event("c", null, "{'id':1,'v':" + json + "}"))).contains("column \"v\"", reason);
    }

    @Test
    void convertsATimeToTheUnitOfAnEpochColumn() {
        String schema = schema() + ",'dateTimeFieldSpecs':[{'name':'at','dataType':'LONG','format':'EPOCH|SECONDS'}]";
        String message = event("c", null, "{'id':1,'at':7000000}");
        assertThat(topic(schema, "type.at=MicroTimestamp").rows(message).get(0)).containsEntry("at", "7");
        assertThat(topic(schema).refusal(message)).contains("type.at");
    }

    @Test
    void fillsColumnsFromTheEnvelope() {
        Topic topic = topic(
                schema("kind STRING", "origin STRING", "changed TIMESTAMP", "seen LONG", "tx STRING"),
                "envelope.kind=op",
                "envelope.origin=source.table",
                "envelope.changed=source.ts_us",
                "envelope.seen=ts_ms",
                "envelope.tx=transaction.id");
        assertThat(topic.rows(event("r", null, "{'id':1,'lsn':'its own'}")))
                .containsExactly(Map.of(
                        "id", "1",
                        "lsn", "9",
                        "deleted", "false",
                        "kind", "r",
                        "origin", "t",
                        "changed", "1970-01-01T00:00:01.000001Z",
                        "seen", "5"));
        assertThat(topic.refusal(event("r", null, "{'id':1}").replace("'lsn':9", "'lsn':null")))
                .contains("no source.lsn", "stream.kafka.decoder.prop.envelope.lsn");
    }

    @Test
    void aDeleteFindsItsKeyInEitherPlace() {
        Topic topic = topic(schema("name STRING"));
        assertThat(topic.rows("{'id':3}", event("d", null, null))).containsExactly(tombstone("3"));
        assertThat(topic.rows(event("d", "{'id':0,'name':''}", null))).containsExactly(tombstone("0"));
        assertThat(topic.rows("Struct{id=3}", event("d", "{'id':3}", null))).containsExactly(tombstone("3"));
        assertThat(topic.refusal(event("d", null, null))).contains("neither in \"before\" nor");
    }

    @Test
    void aBlankInBeforeNeverDeletesAnotherRow() {
        Topic topic = topic(schema("name STRING"));
        assertThat(topic.refusal("{'name':'a'}", event("d", "{'id':0,'name':'a'}", null)))
                .contains("message.key.columns");
        assertThat(topic.refusal("{'serial':7}", event("d", "{'id':0,'serial':7}", null)))
                .contains("message.key.columns");
        assertThat(topic.rows("{'serial':7}", event("d", "{'id':4,'serial':7}", null)))
                .containsExactly(tombstone("4"));
    }

    @Test
    void transformsSeeDecodedValuesAndCannotStopADelete(@TempDir Path scratch) throws IOException {
        Topic topic =
                table(schema("day LONG", "cost DOUBLE", "total DOUBLE", "name STRING','notNull':'true"), UPSERT + """
                ,'ingestionConfig':{'filterConfig':{'filterFunction':'quantity < 2'},'transformConfigs':[
                  {'columnName':'day','transformFunction':'toEpochDays(placed)'},
                  {'columnName':'cost','transformFunction':'price'},
                  {'columnName':'total','transformFunction':'quantity'},
                  {'columnName':'name','transformFunction':'customer'}]}""");
        List<String[]> messages = lines("orders-with-schemas.tsv");
        assertThat(topic.stored(scratch, null, messages.get(0)[1]).get(0))
                .containsAllEntriesOf(Map.of("day", "19753", "cost", "19.99", "total", "2.0", "name", "Ada"));
        assertThat(topic.stored(scratch, null, messages.get(1)[1])).isEmpty();
        assertThat(topic.stored(scratch, messages.get(7)[0], messages.get(7)[1]).get(0))
                .containsOnlyKeys("id", "lsn", "deleted")
                .containsEntry("deleted", "true");
    }

    @Test
    void aKeyMayBeComputed(@TempDir Path scratch) throws IOException {
        Topic topic = table(schema("name STRING"), UPSERT + """
                ,'ingestionConfig':{'transformConfigs':[{'columnName':'id','transformFunction':'toEpochSeconds(ms)'}]}""");
        assertThat(topic.stored(scratch, "{'ms':3000}", event("d", null, null))).containsExactly(tombstone("3"));
        assertThat(topic.stored(scratch, null, event("d", "{'ms':3000,'name':''}", null)))
                .containsExactly(tombstone("3"));
        assertThat(topic.stored(scratch, null, event("u", "{'ms':3000}", "{'ms':4000}")))
                .containsExactly(tombstone("3"), Map.of("id", "4", "lsn", "9", "deleted", "false"));
        assertThat(topic.refusal("{'name':'a'}", event("d", "{'ms':0,'name':'a'}", null)))
                .contains("message.key.columns");
    }

    @Test
    void anUpdateOfTheKeyDeletesTheOldOne() {
        Topic topic = topic(schema());
        Map<String, String> row = Map.of("id", "2", "lsn", "9", "deleted", "false");
        assertThat(topic.rows("{'id':2}", event("u", "{'id':1}", "{'id':2}"))).containsExactly(tombstone("1"), row);
        assertThat(topic.rows("{'id':2}", event("u", "{'id':2}", "{'id':2}"))).containsExactly(row);
    }

    @Test
    void theSourcesOwnDeleteColumnCounts() {
        assertThat(topic(schema()).rows(event("u", null, "{'id':2,'deleted':true}")))
                .containsExactly(tombstone("2"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "body STRING",
                "scan BYTES",
                "doc JSON",
                "words STRING','singleValueField':'false",
                "counts INT','singleValueField':'false"
            })
    void neverStoresThePlaceholderOfALargeValue(String column) {
        assertThat(topic(schema(column)).refusal(lines("notes.tsv").get(0)[1]))
                .contains("column \"" + column.split(" ")[0], "REPLICA IDENTITY");
    }

    @Test
    void aPlaceholderIsHarmlessIfItsColumnIsLeftOutOrBeforeHasTheValue() {
        assertThat(topic(schema("title STRING"))
                        .rows(lines("notes.tsv").get(0)[1])
                        .get(0))
                .containsEntry("title", "second");
        assertThat(topic(schema("body STRING"), "unavailable.value.placeholder=?")
                        .rows(event("u", "{'id':1,'body':'long'}", "{'id':1,'body':'?'}"))
                        .get(0))
                .containsEntry("body", "long");
    }

    @Test
    void aPartialUpsertKeepsTheOldValueForAPlaceholder() {
        String update = lines("notes.tsv").get(0)[1];
        Topic partial = table(schema("body STRING"), UPSERT.replace("FULL", "PARTIAL"));
        assertThat(partial.rows(update).get(0)).containsOnlyKeys("id", "lsn", "deleted");
        // After a change of key, the new key has no old value.
        assertThat(partial.refusal(update.replace("\"op\":\"u\"", "\"op\":\"c\"")))
                .contains("REPLICA IDENTITY");
        String forced = UPSERT.replace("'FULL'", "'PARTIAL','defaultPartialUpsertStrategy':'FORCE_OVERWRITE'");
        assertThat(table(schema("body STRING"), forced).refusal(update)).contains("REPLICA IDENTITY");
    }

    @Test
    void skipsNoticesAndRefusesTheRest() {
        Topic topic = topic(schema());
        assertThat(lines("notices.tsv"))
                .hasSize(4)
                .allMatch(line -> topic.rows(line[0], line[1]).isEmpty());
        assertThat(topic.rows("{'schema':null,'payload':null}")).isEmpty();
        assertThat(topic.refusal(lines("notes.tsv").get(1)[1])).contains("truncated");
        assertThat(topic.refusal("{'id':1}")).contains("not a change event");
        assertThat(topic.refusal("{'id':1,'op':'m'}")).contains("not a change event");
        assertThat(topic.refusal("[1]")).contains("not a change event");
        assertThat(topic.refusal(event("x", null, null))).contains("\"op\" is \"x\"");
        assertThat(topic.refusal(event("c", null, "{'other':1}"))).contains("any of the columns");
        assertThat(topic.refusal(event("c", null, "{'id':1,'ID':2}"))).contains("the same column");
        assertThat(topic.refusal(event("c", null, "{'id':1}") + "{}")).contains("more than one");
        assertThat(topic.refusal("[".repeat(200))).contains("100 levels");
        assertThat(topic.refusal(null, new byte[] {'{', -1})).contains("not UTF-8");
    }

    @Test
    void damageGivesRowsOrARefusal() {
        TextDecoderTest.assertSurvivesDamage(
                topic(ORDERS, TYPES), lines("orders.tsv").get(0)[1]);
        TextDecoderTest.assertSurvivesDamage(
                topic(ORDERS), lines("orders-with-schemas.tsv").get(0)[1]);
    }
}
