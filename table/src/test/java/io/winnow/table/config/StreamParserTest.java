package io.winnow.table.config;

import static io.winnow.table.config.Configs.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.table.config.StreamConfig.StartingPoint;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.json.Json;
import io.winnow.table.secret.Secrets;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StreamParserTest {
    private static final String MAP = """
            {streamType:'kafka','stream.kafka.topic.name':'orders','stream.kafka.broker.list':'a:9092, SSL://b:9093',
             'stream.kafka.decoder.class.name':'org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder'}""";
    private static final String PLAIN = "org.apache.kafka.common.security.plain.PlainLoginModule";

    @Test
    void readsEitherPlaceAlike() {
        Parsed<TableConfig> old = parse(
                "stream.kafka.consumer.type", "lowlevel",
                "stream.kafka.consumer.factory.class.name",
                        "org.apache.pinot.plugin.stream.kafka20.KafkaConsumerFactory");
        StreamConfig stream = old.value().ingestion().stream();

        assertThat(old.warnings()).isEmpty();
        assertThat(old.unrecognizedProperties()).isEmpty();
        assertThat(stream.topic()).isEqualTo("orders");
        assertThat(stream.connection()).isEqualTo(new StreamConfig.Connection("a:9092,b:9093", Map.of()));
        assertThat(stream.startFrom()).isEqualTo(StartingPoint.LARGEST);
        assertThat(stream.readCommitted()).isFalse();
        assertThat(stream.commitIntervalMs()).isEqualTo(4_000);
        String newer = "ingestionConfig:{streamIngestionConfig:{streamConfigMaps:[" + MAP + "]}}";
        assertThat(Configs.table(newer).value().ingestion().stream()).isEqualTo(stream);
        assertRefused(
                () -> Configs.table(newer + ",tableIndexConfig:{streamConfigs:" + MAP + "}"),
                ErrorCode.INVALID_TABLE_CONFIG,
                "keep one of the two");
    }

    @Test
    void anOfflineTableConsumesNothingAndSaysSo() {
        Parsed<TableConfig> parsed = TableConfigParser.parse(
                Configs.json("{tableName:'orders',tableType:'OFFLINE',tableIndexConfig:{streamConfigs:" + MAP + "}}"),
                Configs.ORDERS);

        assertThat(parsed.value().ingestion().stream()).isNull();
        assertThat(parsed.warnings()).singleElement().asString().contains("only a REALTIME table");
    }

    @ParameterizedTest
    @CsvSource({
        "smallest,SMALLEST,0",
        "Earliest,SMALLEST,0",
        "latest,LARGEST,0",
        "1d2h,PERIOD,93600000",
        "2026-01-31T01:00:00+01:00,TIMESTAMP,1769817600000"
    })
    void readsWhereToStart(String text, StartingPoint.Kind kind, long millis) {
        assertThat(stream("stream.kafka.consumer.prop.auto.offset.reset", text).startFrom())
                .isEqualTo(new StartingPoint(kind, millis));
    }

    @Test
    void readsIsolationAndInterval() {
        assertThat(stream("stream.kafka.isolation.level", "read_committed").readCommitted())
                .isTrue();
        assertThat(stream("isolation.level", "read_committed").readCommitted()).isTrue();
        assertThat(stream("stream.commit.interval", "250").commitIntervalMs()).isEqualTo(250);
        assertThat(stream("stream.commit.interval", "1m").commitIntervalMs()).isEqualTo(60_000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            stream.kafka.topic.name                      | a,b           | one topic's name
            stream.kafka.broker.list                     | localhost     | host:port
            stream.kafka.broker.list                     | a:70000       | host:port
            stream.kafka.consumer.prop.auto.offset.reset | 2026-01-31    | a time such as
            stream.kafka.consumer.prop.auto.offset.reset | -2d           | a period such as
            stream.kafka.isolation.level                 | serializable  | READ_COMMITTED
            stream.commit.interval                       | 0s            | from 10 milliseconds
            security.protocol                            | TLS           | SASL_SSL
            sasl.login.callback.handler.class            | com.example.A | cannot name code
            stream.kafka.consumer.prop.sasl.login.class  | com.example.A | cannot name code
            ssl.engine.factory.class                     | com.example.A | cannot name code
            interceptor.classes                          | com.example.A | cannot name code
            config.providers                             | file          | cannot name code
            sasl.kerberos.kinit.cmd                      | kinit         | cannot name code
            """)
    void refusesABadValueByItsKey(String key, String value, String advice) {
        assertRefused(() -> parse(key, value), ErrorCode.INVALID_TABLE_CONFIG, key, advice);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "com.sun.security.auth.module.JndiLoginModule required password=\"hunter2\";",
                "com.sun.security.auth.module.LdapLoginModule required password=\"hunter2\";",
                PLAIN + " optional; com.example.Module required password=\"hunter2\";",
                "/* " + PLAIN + " required */ com.example.Module required password=\"hunter2\";",
                PLAIN + " required password=\"hunter2\n; com.example.Module required a=\";",
                PLAIN + " required password=\"hunter2\""
            })
    void refusesAnyOtherLoginModuleWithoutShowingItsPassword(String jaas) {
        assertThatThrownBy(() -> parse("sasl.jaas.config", jaas))
                .hasMessageContaining("login module")
                .satisfies(e -> assertThat(Secrets.mask(e.getMessage())).doesNotContain("hunter2"));
    }

    @Test
    void passesSecurityKeysOnAndMasksThemInEveryForm() {
        String jaas = PLAIN + " required username='app' password=\"hunter2;\\\"\";";
        TableConfig config = parse(
                        "security.protocol", "sasl_ssl",
                        "stream.kafka.consumer.prop.sasl.jaas.config", jaas,
                        "ssl.key.password", "hunter2",
                        "ssl.keystore.key", "-----BEGIN PRIVATE KEY----- hunter2",
                        "ssl.endpoint.identification.algorithm", "")
                .value();

        assertThat(config.ingestion().stream().connection().properties())
                .containsEntry("security.protocol", "SASL_SSL")
                .containsEntry("sasl.jaas.config", jaas)
                .containsEntry("ssl.endpoint.identification.algorithm", "")
                .hasSize(5);
        assertThat(config.ingestion().toString()).doesNotContain("hunter2");
        assertThat(Secrets.mask(config.toString())).doesNotContain("hunter2");
        assertThat(Secrets.mask((JsonNode) Json.MAPPER.valueToTree(config)).toString())
                .doesNotContain("hunter2");
    }

    @Test
    void theBlanksOfATemplateAreNotPassedOn() {
        Parsed<TableConfig> parsed = parse(
                "stream.kafka.decoder.prop.format", "JSON",
                "key.serializer", "org.apache.kafka.common.serialization.ByteArraySerializer",
                "ssl.truststore.location", "/etc/trust.p12",
                "ssl.truststore.password", "",
                "ssl.keystore.location", "",
                "ssl.keystore.password", "",
                "ssl.key.password", "",
                "sasl.jaas.config", "");

        assertThat(parsed.value().ingestion().stream().connection().properties())
                .isEqualTo(Map.of("ssl.truststore.location", "/etc/trust.p12", "ssl.truststore.password", ""));
        assertThat(parsed.unrecognizedProperties()).isEmpty();
    }

    @Test
    void refusesPinotsOwnKeysForCertificatesWithoutShowingThem() {
        assertThatThrownBy(() -> parse("stream.kafka.ssl.client.key", "hunter2"))
                .hasMessageContainingAll("stream.kafka.ssl.client.key", "ssl.keystore.key")
                .hasMessageNotContaining("hunter2");
    }

    private static StreamConfig stream(String key, String value) {
        return parse(key, value).value().ingestion().stream();
    }

    private static Parsed<TableConfig> parse(String... keysAndValues) {
        JsonNode json =
                Configs.json("{tableName:'orders',tableType:'REALTIME',tableIndexConfig:{streamConfigs:" + MAP + "}}");
        for (int index = 0; index < keysAndValues.length; index += 2) {
            ((ObjectNode) json.at("/tableIndexConfig/streamConfigs"))
                    .put(keysAndValues[index], keysAndValues[index + 1]);
        }
        return TableConfigParser.parse(json, Configs.ORDERS);
    }
}
