package io.winnow.system.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cli.Main;
import io.winnow.cli.commands.Surroundings;
import io.winnow.cli.text.Display;
import io.winnow.system.support.Api;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.TestTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamRoutesTest extends OnTopic {
    @Test
    void aKeyedTableTakesTheTopicsCountAndRoutesByKey() {
        TestTable table = upsertTable().with("/tableIndexConfig", Map.of());
        broker.createTopic(table.name(), 3);
        send(table, 1, "before", "before");

        JsonNode start = create(consuming(table, START, "largest"));

        assertThat(start.get("startOffsets")).hasToString("{\"0\":0,\"1\":2,\"2\":0}");
        assertThat(start.get("message").asText()).contains("end of the topic", "Up to 2 earlier messages");
        broker.growTopic(table.name(), 4);
        for (int partition = 0; partition < 4; partition++) {
            broker.send(
                    table.name(), partition, "{\"key\":\"a\",\"seq\":%d,\"payload\":\"p%1$d\"}".formatted(partition));
        }
        assertThat(awaitCaughtUp(table).get("partitions")).hasSize(4);
        assertThat(table.visible()).containsExactly("a=p3");

        // The same JSON again, a new column, and the topic's fourth partition all leave the table its three.
        assertThat(table.putConfig().ok().json().at("/stream/startOffsets"))
                .hasToString("{\"0\":1,\"1\":3,\"2\":1,\"3\":1}");
        table.withColumn("{\"name\":\"added\",\"dataType\":\"INT\"}")
                .putSchema()
                .ok();
        broker.send(table.name(), 0, "{\"key\":\"a\",\"seq\":9,\"added\":7}");
        awaitCaughtUp(table);
        assertThat(api().rows(table.name()).get(0).get("added").asInt()).isEqualTo(7);
        assertThat(api().get(table.path()).ok().json().findValuesAsText("numPartitions"))
                .containsExactly("3");
    }

    @Test
    void theManualsExampleWorksFromTheCommandLine(@TempDir Path folder) throws IOException {
        broker.createTopic("flights", 1);
        Path config = Files.writeString(
                folder.resolve("table.json"),
                new ManualPage("kafka.md").json(0).replace("localhost:9092", broker.address()));
        Path schema = Path.of("..", "examples", "flights", "schema.json");
        broker.send("flights", 0, "not a flight");

        assertThat(winnow("tables", "create", "--schema", schema, "--config", config))
                .contains("Topic flights: Reading starts at the oldest message.");

        api().post("/tables/flights/forceCommit", "").ok();
        Api.waitFor("the commit")
                .pollInterval(Duration.ofMillis(250))
                .until(() -> winnow("status", "flights").contains("topic flights: lag 0, 1 rejected message"));
    }

    private String winnow(Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int exitCode = Main.run(
                new Surroundings(InputStream.nullInputStream(), out, out, Display.Kind.PIPE, Clock.systemUTC()),
                Stream.concat(Stream.of(arguments), Stream.of("--controller", api().url()))
                        .map(Object::toString)
                        .toArray(String[]::new));
        assertThat(exitCode).as(out.toString(UTF_8)).isZero();
        return out.toString(UTF_8);
    }

    @Test
    void aRowThatCannotBeMergedDoesNotStopItsStream() {
        TestTable table = upsertTable()
                .withColumn("{\"name\":\"hits\",\"dataType\":\"INT\"}")
                .with("/upsertConfig/mode", "PARTIAL")
                .with("/upsertConfig/partialUpsertStrategies/hits", "INCREMENT");
        createWithTopic(table, 1);
        String hit = "{\"key\":\"a\",\"seq\":1,\"hits\":%d}";
        broker.send(table.name(), 0, hit.formatted(2), hit.formatted(Integer.MAX_VALUE), "bad", hit.formatted(3));

        assertThat(awaitCaughtUp(table).get("rejectedMessages").asLong()).isEqualTo(2);

        assertThat(api().rows(table.name()).get(0).get("hits").asInt()).isEqualTo(5);
        assertThat(api().get(table.path() + "/rejectedMessages").ok().json().findValuesAsText("reason"))
                .anySatisfy(reason -> assertThat(reason).contains("hits", "kafka/0 from 0"));
    }

    @Test
    void pauseResumeAndLag() throws IOException {
        TestTable table = createWithTopic(keylessTable(), 1);
        send(table, 0, "a");
        awaitCaughtUp(table);

        JsonNode paused = post(table, "pauseConsumption?comment=upgrade");
        send(table, 0, "b", "c");
        cluster.controller().restart(Map.of());

        assertThat(paused.get("pauseFlag").asBoolean()).isTrue();
        assertThat(paused.get("comment").asText()).isEqualTo("upgrade");
        assertThat(paused.get("consumingSegments")).isEmpty();
        assertThat(api().get(table.path() + "/pauseStatus").ok().json()).isEqualTo(paused);
        String labels = "{partition=\"0\",table=\"" + table.name() + "\",tableType=\"REALTIME\"}";
        Api.waitFor("the lag's metric")
                .until(() -> api().get("/metrics").text().contains("winnow_stream_lag_offsets" + labels + " 2\n"));
        JsonNode info = api().get(table.path() + "/consumingSegmentsInfo")
                .ok()
                .json()
                .at("/_segmentToConsumingInfoMap/" + table.name() + "__0__consuming/0");
        assertThat(info.get("consumerState").asText()).isEqualTo("NOT_CONSUMING");
        assertThat(info.get("partitionOffsetInfo")).isEqualTo(Api.json("""
                {"currentOffsetsMap":{"0":"1"},"latestUpstreamOffsetMap":{"0":"3"},"recordsLagMap":{"0":"2"}}"""));
        assertThat(api().post(table.path() + "/forceCommit", "").error(400, "INVALID_REQUEST"))
                .contains("paused");

        assertThat(post(table, "resumeConsumption").get("pauseFlag").asBoolean())
                .isFalse();
        awaitCaughtUp(table);
        assertThat(keys(table)).containsExactly("a", "b", "c");

        post(table, "pauseConsumption");
        send(table, 0, "passed over");
        assertThat(post(table, "resumeConsumption?consumeFrom=largest")
                        .at("/stream/startOffsets/0")
                        .asLong())
                .isEqualTo(4);
        send(table, 0, "d");
        awaitCaughtUp(table);
        assertThat(keys(table)).containsExactly("a", "b", "c", "d");
        api().post(table.path() + "/resumeConsumption?consumeFrom=middle", "").error(400, "INVALID_REQUEST");
    }

    @Test
    void aForcedCommitDoesNotWaitForTheInterval() {
        TestTable table = createWithTopic(keylessTable(), 2, "stream.commit.interval", "1h");
        send(table, 0, "a");
        send(table, 1, "b");
        assertThat(status(table).at("/stream/lag").asLong()).isEqualTo(2);

        String job = post(table, "forceCommit").get("forceCommitJobId").asText();

        JsonNode done = Api.waitFor("the forced commit")
                .until(
                        () -> api().get("/tables/forceCommitStatus/" + job).ok().json(),
                        status -> status.get("numberOfSegmentsYetToBeCommitted").asInt() == 0);
        assertThat(keys(table)).containsExactlyInAnyOrder("a", "b");
        assertThat(Api.json(done.get("segmentsForceCommitted").asText())).hasSize(2);
        api().get("/tables/forceCommitStatus/other").error(404, "NOT_FOUND");
        api().post(table.path() + "/forceCommit?partitions=2", "").error(400, "INVALID_REQUEST");
        api().post(keylessTable().create().path() + "/pauseConsumption", "").error(400, "INVALID_REQUEST");
    }

    @Test
    void badMessagesAreKeptAside() {
        TestTable table = createWithTopic(upsertTable(), 1);
        broker.send(table.name(), 0, message("a"), "{\"key\":", "{\"seq\":1}", message("b"));

        assertThat(awaitCaughtUp(table).get("rejectedMessages").asLong()).isEqualTo(2);

        assertThat(keys(table)).containsExactlyInAnyOrder("a", "b");
        String route = table.path() + "/rejectedMessages";
        JsonNode first = api().get(route + "?limit=1").ok().json();
        assertThat(first.at("/messages/0/offset").asLong()).isEqualTo(1);
        assertThat(Base64.getDecoder()
                        .decode(first.at("/messages/0/valueBase64").asText()))
                .asString(UTF_8)
                .isEqualTo("{\"key\":");
        JsonNode second = api().get(route + "?after=" + first.get("next")).ok().json();
        assertThat(second.findValuesAsText("offset")).containsExactly("2");
        assertThat(second.at("/messages/0/reason").asText()).contains("\"key\"");
        assertThat(second.has("next")).isFalse();
        assertThat(api().get("/metrics").text())
                .contains("winnow_stream_rejected_messages_total{table=\"" + table.name()
                        + "\",tableType=\"REALTIME\"} 2\n");

        api().delete(route).ok();
        assertThat(api().get(route).ok().json()).isEqualTo(Api.json("{\"total\":2,\"kept\":0,\"messages\":[]}"));
    }
}
