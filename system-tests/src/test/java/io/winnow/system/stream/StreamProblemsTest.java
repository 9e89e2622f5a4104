package io.winnow.system.stream;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.KafkaBroker;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StreamProblemsTest extends OnTopic {
    @Test
    void anUnreachableBrokerShowsAndLosesNothing() throws IOException {
        TestTable healthy = createWithTopic(keylessTable(), 1);
        TestTable table = keylessTable();
        broker.createTopic(table.name(), 1);
        send(table, 0, "before the table");
        // Bound and not listening, so that the port refuses and no one else can take it.
        try (Socket reserved = new Socket()) {
            reserved.bind(new InetSocketAddress("127.0.0.1", 0));
            String address = "127.0.0.1:" + reserved.getLocalPort();

            JsonNode start = create(consuming(table, "stream.kafka.broker.list", address, START, "largest"));

            assertThat(start.has("startOffsets")).isFalse();
            assertThat(start.get("message").asText()).contains("could not be asked", address);
            send(table, 0, "meanwhile");
            send(healthy, 0, "other");
            table.append("posted,1,x");
            awaitCaughtUp(healthy);
            assertThat(awaitProblem(table, "BROKER_UNREACHABLE")).contains(address, "stream.kafka.broker.list");
            assertThat(status(table).at("/ingestionStatus/ingestionState").asText())
                    .isEqualTo("UNHEALTHY");

            consuming(table, START, "largest").putConfig().ok();
            awaitCaughtUp(table);
        }
        assertThat(keys(table)).containsExactly("posted", "meanwhile");
    }

    @Test
    void aTopicThatIsMissingThenMadeAgainThenChanged() {
        TestTable table = keylessTable();
        assertThat(create(consuming(table, START, "largest")).get("message").asText())
                .contains("There is no topic");
        assertThat(awaitProblem(table, "TOPIC_MISSING")).contains("Create it");
        broker.createTopic(table.name(), 1);
        send(table, 0, "a");
        awaitCaughtUp(table);

        broker.deleteTopic(table.name());
        broker.createTopic(table.name(), 1);
        send(table, 0, "b", "c");
        assertThat(awaitProblem(table, "TOPIC_REPLACED")).contains("consumeFrom=smallest");
        assertThat(keys(table)).containsExactly("a");
        post(table, "resumeConsumption?consumeFrom=smallest");
        awaitCaughtUp(table);

        String other = table.name() + "-other";
        broker.createTopic(other, 1);
        broker.send(other, 0, message("d"), message("e"), message("f"));
        JsonNode answer = consuming(table, "stream.kafka.topic.name", other)
                .putConfig()
                .ok()
                .json();
        assertThat(answer.at("/stream/startOffsets")).hasToString("{\"0\":0}");
        awaitCaughtUp(table);
        assertThat(keys(table)).containsExactly("a", "b", "c", "d", "e", "f");
    }

    @Test
    void anOffsetOutOfRangeStopsItsPartitionUntilTheGapIsAccepted() {
        TestTable table = createWithTopic(keylessTable(), 2);
        post(table, "pauseConsumption");
        send(table, 0, "deleted", "kept");
        send(table, 1, "other");
        broker.deleteBefore(table.name(), 0, 1);
        post(table, "resumeConsumption");

        assertThat(awaitProblem(table, "OFFSET_OUT_OF_RANGE"))
                .contains("Partition 0", "offset 0", "consumeFrom=available");
        awaitStatus(table, stream -> stream.at("/partitions/1/offset").asLong() == 1);
        assertThat(keys(table)).containsExactly("other");

        // A resume that has to wait for its offsets is not overruled by a later config.
        consuming(table, "security.protocol", "SSL", "ssl.truststore.location", "missing.p12")
                .putConfig()
                .ok();
        assertThat(post(table, "resumeConsumption?consumeFrom=available")
                        .at("/stream/message")
                        .asText())
                .contains("could not be asked", "missing.p12");
        consuming(table, START, "largest").putConfig().ok();
        awaitCaughtUp(table);
        assertThat(keys(table)).containsExactly("other", "kept");
    }

    @Test
    void saslOverTlsWithAWrongPasswordThenNoTrustThenBoth() {
        TestTable table = keylessTable();
        broker.createTopic(table.name(), 1);
        send(table, 0, "a");

        assertThat(create(withLogin(table, "wrong-password", broker.tlsSettings()))
                        .toString())
                .contains("refused access")
                .doesNotContain("wrong-password");
        assertThat(awaitProblem(table, "ACCESS_DENIED")).doesNotContain("wrong-password");
        assertThat(withLogin(table, KafkaBroker.PASSWORD, Map.of()).putConfig().text())
                .contains("refused access", "SSL handshake failed");

        withLogin(table, KafkaBroker.PASSWORD, broker.tlsSettings()).putConfig().ok();
        awaitCaughtUp(table);

        // A config that is read and sent back keeps its secret.
        JsonNode shown = api().get(table.path()).ok().json().get("REALTIME");
        assertThat(shown.toString()).doesNotContain(KafkaBroker.PASSWORD);
        api().put(table.path(), shown.toString()).ok();
        send(table, 0, "b");
        awaitCaughtUp(table);
        assertThat(keys(table)).containsExactly("a", "b");
    }

    private TestTable withLogin(TestTable table, String password, Map<String, String> tls) {
        List<String> settings = new ArrayList<>(List.of(
                "stream.kafka.broker.list",
                broker.saslAddress(),
                "security.protocol",
                "SASL_SSL",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=\"%s\";"
                        .formatted(KafkaBroker.USER, password)));
        tls.forEach((key, value) -> settings.addAll(List.of(key, value)));
        return consuming(table, settings.toArray(String[]::new));
    }
}
