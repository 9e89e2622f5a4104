package io.winnow.system.process;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.cluster.access.Credential;
import io.winnow.system.support.Api;
import io.winnow.system.support.Cli;
import io.winnow.system.support.ManualPage;
import io.winnow.system.support.Reply;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The Dockerfile's entry point, and the compose file's commands and properties, run against the unpacked archive. */
@EnabledIfSystemProperty(
        named = "slow.tests",
        matches = "true",
        disabledReason = "It starts seven JVMs. Run it with -Dslow.tests=true")
class ComposeIT {
    /** A properties file would take its backslash for an escape, and a shell its space and dollar. */
    private static final String ADMIN = "ops:a\\user $HOME=#1";

    private static final String READER = "a-token-for-prometheus";
    private static final String ZOOKEEPER = "winnow:for-zookeeper";
    private static final Map<String, String> SECRETS = Map.of(
            "WINNOW_ADMIN_CREDENTIALS",
            ADMIN,
            "WINNOW_READ_CREDENTIALS",
            READER,
            "WINNOW_ZOOKEEPER_CREDENTIALS",
            ZOOKEEPER);

    @RegisterExtension
    final Processes processes = new Processes();

    private final Map<String, WinnowProcess> roles = new LinkedHashMap<>();
    private DockerFolder docker;
    private PlainCompose compose;
    private Flights flights;
    private Api controller;

    /** One test, because the cluster takes most of its time to start. */
    @Test
    void theClusterMergesConsumesAndExportsWhatIsWatched() throws Exception {
        docker = new DockerFolder(Distribution.unpack(processes));
        compose = new PlainCompose(processes, docker);
        flights = Flights.bundled();
        controller = new Api(URI.create("http://" + compose.published("controller")));
        start();

        assertThat(controller.get("/tables").status()).isEqualTo(401);
        assertThat(new Cli(controller.url())
                        .run("tables delete flights", "--credentials", READER)
                        .exits(1)
                        .err())
                .contains("read");
        loadFlights();
        planARollup();
        consumeATopic();
        awaitMergedFlights();
        exportsWhatIsWatched();

        WinnowProcess minion = roles.get("minion-1");
        minion.stop();
        assertThat(minion.exitCode()).isZero();
        assertThat(compose.passesHealthCheck("minion-1")).isFalse();
        assertThat(roles.values())
                .allSatisfy(role -> assertThat(role.output())
                        .contains("zookeeper.credentials=*****")
                        .doesNotContain("does not honour", ADMIN, READER, ZOOKEEPER));
    }

    private void start() throws Exception {
        WinnowProcess unguarded = compose.startRole(
                "zookeeper", Map.of("WINNOW_ADMIN_CREDENTIALS", "", "WINNOW_ZOOKEEPER_CREDENTIALS", ""));
        assertThat(unguarded.exitCode()).as(unguarded.output()).isEqualTo(2);
        assertThat(unguarded.output()).contains("Set zookeeper.credentials");

        compose.startKafka();
        for (String role : compose.roles()) {
            roles.put(role, compose.startRole(role, SECRETS));
        }
        roles.forEach((name, role) -> assertThat(role.address()).contains(name + ":"));
        for (String role : rolesWithHttp()) {
            Api.waitFor(role + " to be healthy").until(() -> compose.passesHealthCheck(role));
        }
    }

    private void loadFlights() {
        Path example = docker.home().resolve("examples/flights");
        winnow(
                "",
                "tables create",
                "--schema",
                example.resolve("schema.json"),
                "--config",
                example.resolve("table.json"));
        int half = flights.lines().size() / 2;
        ingest(Flights.TABLE, flights.lines().subList(0, half));
        ingest(Flights.TABLE, flights.lines().subList(half, flights.lines().size()));
    }

    private void awaitMergedFlights() {
        Api.waitFor("the schedule to merge the flights").untilAsserted(() -> {
            List<JsonNode> files =
                    Api.items(read(controller, "/tables/flights/files").json().path("files"));
            assertThat(files).hasSize(Flights.PARTITIONS);
            assertThat(Figures.sum(files, "rows")).isEqualTo(flights.visible().rows());
        });
        assertThat(Figures.of(rows(Flights.TABLE))).isEqualTo(flights.visible());
    }

    private void planARollup() throws IOException {
        create("daily", new ManualPage("merge-rollup.md").json(0));
        ingest("daily", flights.lines().subList(0, 10));
        winnow("", "tasks run daily --no-wait");
    }

    /** A program on the machine writes through the published port, and the table reads through the inner one. */
    private void consumeATopic() throws Exception {
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", compose.published("kafka")),
                new StringSerializer(),
                new StringSerializer())) {
            String flight = """
                    {"day": "2001-01-01", "origin": "SFO", "destination": "JFK", "delay": 7, "distance": 2586,
                     "departure": 978336000000}""";
            producer.send(new ProducerRecord<>("flights", flight)).get();
        }
        String broker = compose.withFreePorts("controller", "kafka:9092");
        create("streamed", new ManualPage("kafka.md").json(0).replace("localhost:9092", broker));
        Api.waitFor("the message to be a row")
                .untilAsserted(() -> assertThat(Figures.of(rows("streamed"))).isEqualTo(new Figures(1, 7, 2586)));
    }

    private void exportsWhatIsWatched() throws IOException {
        Set<String> ofAlerts = docker.metricsOfAlerts();
        Set<String> ofDashboard = docker.metricsOfDashboard();
        assertThat(ofAlerts).contains("winnow_leader");
        assertThat(ofDashboard).contains("winnow_table_segments");
        Api.waitFor("every metric of the alerts and the dashboard").untilAsserted(() -> {
            Set<String> exported = new HashSet<>();
            for (String role : rolesWithHttp()) {
                Api api = new Api(URI.create(roles.get(role).address().replace(role, "127.0.0.1")));
                read(api, "/metrics").ok().text().lines().forEach(line -> exported.add(line.split("[{ ]")[0]));
            }
            assertThat(exported).containsAll(ofAlerts).containsAll(ofDashboard);
        });
    }

    private List<String> rolesWithHttp() {
        return roles.keySet().stream().filter(role -> !role.equals("zookeeper")).toList();
    }

    /** A table with the flights' columns, under another name. */
    private void create(String table, String config) throws IOException {
        ObjectNode schema = flights.example().schema().deepCopy();
        Path schemaFile = Files.writeString(
                processes.folder().resolve("schema.json"),
                schema.put("schemaName", table).toString());
        Path configFile = Files.writeString(
                processes.folder().resolve("table.json"),
                ((ObjectNode) Api.json(config)).put("tableName", table).toString());
        winnow("", "tables create", "--schema", schemaFile, "--config", configFile);
    }

    private void ingest(String table, List<String> lines) {
        winnow(flights.example().header() + "\n" + String.join("\n", lines), "ingest " + table + " --format csv");
    }

    private List<JsonNode> rows(String table) {
        return winnow("", "export " + table).lines().map(Api::json).toList();
    }

    private String winnow(String input, String command, Object... arguments) {
        Object[] all = Stream.concat(Stream.of(arguments), Stream.of("--credentials", ADMIN))
                .toArray();
        return new Cli(controller.url()).withInput(input).run(command, all).ok().out();
    }

    private static Reply read(Api api, String path) {
        return api.send(api.request(path)
                .header("Authorization", Credential.parse(READER, "the test").header()));
    }
}
