package io.winnow.table.config;

import static io.winnow.table.config.Configs.assertRefused;
import static io.winnow.table.config.DecoderConfig.CSV_DECODER;
import static io.winnow.table.config.DecoderConfig.DEBEZIUM_DECODER;
import static io.winnow.table.config.DecoderConfig.JSON_DECODER;
import static io.winnow.table.config.DecoderConfig.PREFIX;
import static io.winnow.table.error.ErrorCode.INVALID_TABLE_CONFIG;
import static io.winnow.table.error.ErrorCode.UNSUPPORTED_SETTING;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.table.config.DebeziumConfig.Kind;
import io.winnow.table.config.DebeziumConfig.Type;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DecoderConfigTest {
    private static final String UPSERT = "upsertConfig:{mode:'FULL',deleteRecordColumn:'deleted'},";
    private static final String LSN = "envelope.ts=source.lsn";

    private static Parsed<TableConfig> parse(String settings, String decoder, String... props) {
        StringBuilder stream = new StringBuilder("streamType:'kafka','stream.kafka.topic.name':'orders',"
                + "'stream.kafka.broker.list':'127.0.0.1:9092','stream.kafka.decoder.class.name':'" + decoder + "'");
        for (String prop : props) {
            stream.append(",'" + PREFIX + prop.replaceFirst("=", "':'") + "'");
        }
        return Configs.table(settings + "tableIndexConfig:{streamConfigs:{" + stream + "}}");
    }

    private static DecoderConfig decoder(Parsed<TableConfig> parsed) {
        return parsed.value().ingestion().stream().decoder();
    }

    @Test
    void knowsPinotsClassNames() {
        assertThat(decoder(parse("", "org.apache.pinot.plugin.stream.kafka.KafkaJSONMessageDecoder")))
                .isEqualTo(decoder(parse("", JSON_DECODER)));
        Parsed<TableConfig> csv =
                parse("", CSV_DECODER, "format=CSV", "header=id\\tnote", "delimiter=\\t", "quoteMode=ALL");
        assertThat(decoder(csv).format()).isEqualTo(DecoderConfig.Format.CSV);
        assertThat(decoder(csv).options().csv().delimiter()).isEqualTo('\t');
        assertThat(csv.warnings()).singleElement().asString().contains("quoteMode");
    }

    @Test
    void refusesAnyOtherDecoderByName() {
        assertRefused(
                () -> parse(
                        "",
                        "org.apache.pinot.plugin.inputformat.avro.confluent.KafkaConfluentSchemaRegistryAvroMessageDecoder"),
                UNSUPPORTED_SETTING,
                "no KafkaConfluentSchemaRegistryAvroMessageDecoder here",
                JSON_DECODER);
    }

    @Test
    void reportsOptionsThatItDoesNotRead() {
        assertRefused(() -> parse("", CSV_DECODER, "Delimiter=;"), INVALID_TABLE_CONFIG, PREFIX + "delimiter");
        assertRefused(() -> parse("", JSON_DECODER, "timeZone=Mars"), INVALID_TABLE_CONFIG, PREFIX + "timeZone");
        assertThat(parse("", JSON_DECODER, "delimiter=;").unrecognizedProperties())
                .containsOnlyKeys("/tableIndexConfig/streamConfigs/" + PREFIX + "delimiter");
    }

    @Test
    void storesDebeziumsSettings() throws IOException {
        Parsed<TableConfig> parsed =
                parse(UPSERT, DEBEZIUM_DECODER, LSN, "type.price=decimal(10, 2)", "type.Note=MicroTime");
        DecoderConfig decoder = decoder(parsed);
        assertThat(decoder.debezium())
                .isEqualTo(new DebeziumConfig(
                        Map.of("ts", "source.lsn"),
                        Map.of("price", new Type(Kind.DECIMAL, 2), "Note", new Type(Kind.MICRO_TIME, 0)),
                        "__debezium_unavailable_value"));
        assertThat(parsed.warnings())
                .satisfiesExactly(
                        first -> assertThat(first).contains("type.Note names no column"),
                        second -> assertThat(second).contains("envelope.ts", "can lose to the snapshot's row"));
        assertThat(parse(UPSERT, DEBEZIUM_DECODER, "envelope.ts=ts_ms").warnings())
                .isEmpty();
        assertThat(Json.MAPPER.readValue(Json.bytes(decoder), DecoderConfig.class))
                .isEqualTo(decoder);
    }

    @Test
    void debeziumNeedsATableThatCanDelete() {
        for (String settings : new String[] {"", "upsertConfig:{mode:'FULL'},"}) {
            assertRefused(() -> parse(settings, DEBEZIUM_DECODER, LSN), INVALID_TABLE_CONFIG, "deleteRecordColumn");
        }
        assertRefused(
                () -> parse(UPSERT, DEBEZIUM_DECODER), INVALID_TABLE_CONFIG, "envelope.ts is missing", "source.lsn");
    }

    @Test
    void refusesDebeziumSettingsThatMakeNoSense() {
        Map.of(
                        "envelope.note=after.note", "such as source.lsn",
                        "envelope.nope=op", "no column nope",
                        "envelope.deleted=op", "the decoder itself fills",
                        "type.price=Decimal", "Decimal(scale), Base64, Hex, Date, Time, MicroTime")
                .forEach((prop, reason) ->
                        assertRefused(() -> parse(UPSERT, DEBEZIUM_DECODER, LSN, prop), INVALID_TABLE_CONFIG, reason));
    }
}
