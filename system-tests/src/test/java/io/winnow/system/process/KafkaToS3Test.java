package io.winnow.system.process;

import static io.winnow.system.process.Flights.PARTITIONS;
import static io.winnow.system.process.Flights.TABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.cluster.Parts;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.zk.ZooKeeperNode;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.controller.Controller;
import io.winnow.controller.ControllerSettings;
import io.winnow.s3.S3Objects;
import io.winnow.s3.S3Path;
import io.winnow.s3.S3Settings;
import io.winnow.server.Server;
import io.winnow.server.ServerSettings;
import io.winnow.system.support.Api;
import io.winnow.system.support.KafkaBroker;
import io.winnow.system.support.SeaweedFs;
import io.winnow.table.config.DecoderConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * The flights go through Kafka into tables on S3, and the consuming server gets {@code kill -9} midway. That server is
 * a process of its own, with no credentials for S3. {@link Flights#chosen} says how to run this on more flights.
 */
class KafkaToS3Test {
    private static final String TOPIC = "flights-to-s3";
    /** An upsert would hide a message that is counted twice. This table has no key, and shows it. */
    private static final String EVERY_FLIGHT = "everyFlight";

    private static final int SLICES = 200;

    @RegisterExtension
    final Processes processes = new Processes();

    private Flights flights;
    private KafkaBroker kafka;
    private Api api;
    private int slicesSent;

    @Test
    void everyMessageCountsOnce() throws Exception {
        SeaweedFs s3 = SeaweedFs.shared();
        S3Path store = s3.newFolder();
        try (Parts parts = new Parts()) {
            Map<String, String> properties = startController(parts, s3, store);
            WinnowProcess victim = processes.role(
                    List.of("-Dzk.session.timeout=6000"),
                    "server",
                    "pinot.zk.server=" + properties.get("pinot.zk.server"),
                    "pinot.server.adminapi.port=0",
                    "pinot.server.instance.dataDir=victim");
            flights = Flights.chosen(processes.folder());
            kafka = KafkaBroker.shared();
            kafka.createTopic(TOPIC, PARTITIONS);
            victim.api();
            createTables();

            killMidway(victim);
            send(SLICES - slicesSent);
            parts.add(Server.start(ServerSettings.parse(properties)));

            waitFor("the rest to be consumed")
                    .until(() -> storedRows() >= flights.lines().size());
            Figures visible =
                    waitFor("the latest flights").until(() -> Figures.of(api.rows(TABLE)), flights.visible()::equals);
            Figures all = Figures.of(api.rows(EVERY_FLIGHT));
            System.out.printf("Latest: %s. All: %s%n", visible, all);
            assertThat(all).isEqualTo(new Figures(flights.lines().size(), sumOfCell(4), sumOfCell(5)));
            assertThat(api.files(TABLE))
                    .map(file -> S3Path.parse(file.get("uri").asText()))
                    .isNotEmpty()
                    .isSubsetOf(s3.objects().list(store).stream()
                            .map(S3Objects.Entry::path)
                            .toList());
        }
    }

    /** Returns properties that suit a server too. */
    private Map<String, String> startController(Parts parts, SeaweedFs s3, S3Path store) throws IOException {
        Path folder = processes.folder();
        String zooKeeper = parts.add(ZooKeeperNode.start(new ZooKeeperSettings("127.0.0.1", 0, folder.resolve("zk"))))
                .connectString();
        Map<String, String> properties = new HashMap<>(s3.properties(S3Settings.CONTROLLER_PREFIX));
        properties.put("controller.data.dir", store.toString());
        properties.put("controller.zk.str", zooKeeper);
        properties.put("pinot.zk.server", zooKeeper);
        properties.put("controller.port", "0");
        properties.put("controller.local.temp.dir", folder.resolve("controller").toString());
        properties.put("pinot.server.adminapi.port", "0");
        properties.put(
                "pinot.server.instance.dataDir", folder.resolve("successor").toString());
        Plugins plugins = new Plugins(Plugins.builtIn());
        api = new Api(parts.add(Controller.start(ControllerSettings.parse(properties), plugins, Clock.systemUTC()))
                .url());
        api.awaitHealthy();
        return properties;
    }

    private void createTables() {
        JsonNode stream = Api.json(kafka.streamConfigs(
                TOPIC,
                DecoderConfig.CLASS_NAME,
                DecoderConfig.CSV_DECODER,
                DecoderConfig.PREFIX + "header",
                flights.example().header(),
                "stream.commit.interval",
                "500"));
        ObjectNode table = flights.unscheduledTable();
        table.withObject("/tableIndexConfig").set("streamConfigs", stream);
        flights.create(api, table);

        ObjectNode schema = flights.example().schema().deepCopy();
        schema.put("schemaName", EVERY_FLIGHT).remove("primaryKeyColumns");
        api.createSchema(schema.toString());
        table.put("tableName", EVERY_FLIGHT).remove(List.of("upsertConfig", "task"));
        api.createTable(table.toString());
    }

    /** Messages are arriving, and some have been committed, at the moment of the kill. */
    private void killMidway(WinnowProcess victim) {
        int total = flights.lines().size();
        send(SLICES / 4);
        waitFor("a quarter to be consumed")
                .until(() -> storedRows() >= total / 4 && !api.files(TABLE).isEmpty());
        waitFor("commits amid arriving messages").until(() -> {
            send(slicesSent < SLICES * 3 / 5 ? 5 : 0);
            return storedRows() > total / 3;
        });
        send(SLICES / 20);
        victim.kill();
        System.out.printf("Killed with %d of %d slices sent%n", slicesSent, SLICES);
    }

    /** Keyed by origin, so that the flights of one route stay in order. */
    private void send(int slices) {
        long total = flights.lines().size();
        List<String> lines = flights.lines()
                .subList((int) (total * slicesSent / SLICES), (int) (total * (slicesSent + slices) / SLICES));
        slicesSent += slices;
        kafka.send(lines.stream()
                .map(line -> new ProducerRecord<>(TOPIC, cell(line, 2).getBytes(UTF_8), line.getBytes(UTF_8)))
                .toList());
    }

    /** Each look at a table asks a server for all its bitmaps. */
    private static ConditionFactory waitFor(String what) {
        return Api.waitFor(what).pollInterval(Duration.ofMillis(250));
    }

    private long storedRows() {
        return Figures.sum(api.files(EVERY_FLIGHT), "rows");
    }

    private long sumOfCell(int index) {
        return flights.lines().stream()
                .mapToLong(line -> Long.parseLong(cell(line, index)))
                .sum();
    }

    private static String cell(String line, int index) {
        return line.split(",", -1)[index];
    }
}
