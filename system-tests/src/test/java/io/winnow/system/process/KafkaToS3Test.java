package io.winnow.system.process;

import static io.winnow.system.process.Flights.PARTITIONS;
import static io.winnow.system.process.Flights.TABLE;
import static io.winnow.system.support.Api.MERGE;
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
import io.winnow.minion.Minion;
import io.winnow.minion.MinionSettings;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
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
        try (Parts parts = new Parts()) {
            Map<String, String> properties = startAllButServers(parts, s3);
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

            Api.waitFor("the rest to be consumed").until(() -> storedRows() >= flights.lines().size());
            Api.waitFor("the latest flights").until(() -> Figures.of(api.rows(TABLE)), flights.visible()::equals);
            api.post("/tables/" + TABLE + "/pauseConsumption", "").ok();
            api.scheduleUntilAtRest(TABLE, MERGE);

            Figures visible = Figures.of(api.rows(TABLE));
            Figures all = Figures.of(api.rows(EVERY_FLIGHT));
            List<JsonNode> files = api.files(TABLE);
            System.out.printf("Latest: %s in %d files. All: %s%n", visible, files.size(), all);
            assertThat(visible).isEqualTo(flights.visible());
            assertThat(all).isEqualTo(new Figures(flights.lines().size(), sumOfCell(4), sumOfCell(5)));
            List<S3Path> objects = files.stream()
                    .map(file -> S3Path.parse(file.get("uri").asText()))
                    .toList();
            assertThat(Figures.inObjects(s3, objects, processes.folder())).isEqualTo(flights.visible());
        }
    }

    /** Returns properties that suit any role. */
    private Map<String, String> startAllButServers(Parts parts, SeaweedFs s3) throws IOException {
        Path folder = processes.folder();
        String zooKeeper = parts.add(ZooKeeperNode.start(new ZooKeeperSettings("127.0.0.1", 0, folder.resolve("zk"))))
                .connectString();
        Map<String, String> properties = new HashMap<>(s3.properties(S3Settings.CONTROLLER_PREFIX));
        properties.put("controller.data.dir", s3.newFolder().toString());
        properties.put("controller.zk.str", zooKeeper);
        properties.put("pinot.zk.server", zooKeeper);
        for (String port : List.of("controller.port", "pinot.server.adminapi.port", "pinot.minion.port")) {
            properties.put(port, "0");
        }
        for (String key : List.of("controller.local.temp.dir", "pinot.server.instance.dataDir", "dataDir")) {
            properties.put(key, folder.resolve(key).toString());
        }
        Plugins plugins = new Plugins(Plugins.builtIn());
        Clock clock = Clock.systemUTC();
        api = new Api(parts.add(Controller.start(ControllerSettings.parse(properties), plugins, clock))
                .url());
        parts.add(Minion.start(MinionSettings.parse(properties), plugins, clock));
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
        Api.waitFor("a quarter to be consumed").until(() -> storedRows() >= total / 4 && !api.files(TABLE).isEmpty());
        Api.waitFor("commits amid arriving messages").until(() -> {
            send(slicesSent < SLICES * 3 / 4 ? 2 : 0);
            return storedRows() > total / 3;
        });
        send(SLICES / 20);
        victim.kill();
        System.out.printf("Killed with %d of %d slices sent%n", slicesSent, SLICES);
    }

    /** Keyed by origin, so that the flights of one route stay in order. */
    private void send(int slices) {
        long total = flights.lines().size();
        List<String> lines =
                flights.lines().subList((int) (total * slicesSent / SLICES), (int) (total * (slicesSent + slices) / SLICES));
        slicesSent += slices;
        kafka.send(lines.stream()
                .map(line -> new ProducerRecord<>(TOPIC, cell(line, 2).getBytes(UTF_8), line.getBytes(UTF_8)))
                .toList());
    }

    private long storedRows() {
        return Figures.sum(api.files(EVERY_FLIGHT), "rows");
    }

    private long sumOfCell(int index) {
        return flights.lines().stream().mapToLong(line -> Long.parseLong(cell(line, index))).sum();
    }

    private static String cell(String line, int index) {
        return line.split(",", -1)[index];
    }
}
