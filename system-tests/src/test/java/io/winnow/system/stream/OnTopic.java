package io.winnow.system.stream;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.KafkaBroker;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestTable;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tests of a table that consumes the topic of its own name. */
abstract class OnTopic extends OnSharedCluster {
    static final String START = "stream.kafka.consumer.prop.auto.offset.reset";

    final KafkaBroker broker = KafkaBroker.shared();

    /** Edits the config that is sent next. */
    TestTable consuming(TestTable table, String... settings) {
        return table.with(
                "/ingestionConfig/streamIngestionConfig/streamConfigMaps",
                Api.json("[" + broker.streamConfigs(table.name(), settings) + "]"));
    }

    TestTable createWithTopic(TestTable table, int partitions, String... settings) {
        broker.createTopic(table.name(), partitions);
        return consuming(table, settings).create();
    }

    /** Returns the answer's part about the stream. */
    JsonNode create(TestTable table) {
        api().createSchema(table.schemaJson());
        return api().createTable(table.configJson()).path("stream");
    }

    void send(TestTable table, int partition, String... keys) {
        broker.send(
                table.name(), partition, Stream.of(keys).map(OnTopic::message).toArray(String[]::new));
    }

    static String message(String key) {
        return "{\"key\":\"" + key + "\",\"seq\":1,\"payload\":\"x\"}";
    }

    List<String> keys(TestTable table) {
        return api().rows(table.name()).stream()
                .map(row -> row.get("key").asText())
                .toList();
    }

    JsonNode status(TestTable table) {
        return api().get(table.path() + "/status").ok().json();
    }

    JsonNode post(TestTable table, String route) {
        return api().post(table.path() + "/" + route, "").ok().json();
    }

    /** Until all that was sent is committed, and nothing is wrong. Returns the stream's status. */
    JsonNode awaitCaughtUp(TestTable table) {
        return awaitStatus(
                table,
                stream -> stream.get("lag").asLong(-1) == 0
                        && stream.get("problems").isEmpty());
    }

    /** Returns its message. */
    String awaitProblem(TestTable table, String code) {
        return awaitStatus(
                        table, stream -> stream.at("/problems/0/code").asText().equals(code))
                .at("/problems/0/message")
                .asText();
    }

    JsonNode awaitStatus(TestTable table, Predicate<JsonNode> condition) {
        return Api.waitFor("the status of " + table.name())
                .pollInterval(Duration.ofMillis(250))
                .until(() -> status(table).get("stream"), condition);
    }
}
