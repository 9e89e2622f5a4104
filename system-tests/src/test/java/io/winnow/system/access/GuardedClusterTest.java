package io.winnow.system.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cluster.Parts;
import io.winnow.cluster.Plugins;
import io.winnow.cluster.access.Login;
import io.winnow.cluster.zk.ZooKeeperNode;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.controller.Controller;
import io.winnow.controller.ControllerSettings;
import io.winnow.minion.Minion;
import io.winnow.minion.MinionSettings;
import io.winnow.server.Server;
import io.winnow.server.ServerSettings;
import io.winnow.system.support.Api;
import io.winnow.system.support.Cli;
import io.winnow.system.support.Reply;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Two controllers, a server and a minion, all with credentials and TLS. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GuardedClusterTest {
    private static final String ADMIN = "admin-token-0123456789";
    private static final String READER = "reader-token-0123456789";
    private static final String ADMIN_USER = "ops:pässword";
    private static final Map<String, String> AGAINST_THEIR_VERB = Map.of(
            "GET /periodictask/run",
            "writes",
            "POST /tables/{table}/validDocIdsMetadata",
            "reads",
            "POST /sql",
            "reads",
            "POST /query/sql",
            "reads");

    private final Parts parts = new Parts();
    private final Map<URI, String> documents = new LinkedHashMap<>();
    private Certificate certificate;
    private HttpClient client;
    private URI leader;
    private URI standby;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        certificate = Certificate.in(folder);
        client = new Login(null, certificate.pem()).client().build();
        String zooKeeper = parts.add(ZooKeeperNode.start(new ZooKeeperSettings("127.0.0.1", 0, folder.resolve("zk"))))
                .connectString();
        Map<String, String> properties = new HashMap<>(Map.of(
                "access.admin.credentials",
                ADMIN + ", " + ADMIN_USER,
                "access.read.credentials",
                READER + ",viewer:secret",
                "tls.keystore.path",
                certificate.keyStore().toString(),
                "tls.keystore.password",
                Certificate.PASSWORD,
                "tls.caCerts.path",
                certificate.pem().toString(),
                "controller.zk.str",
                zooKeeper,
                "pinot.zk.server",
                zooKeeper));
        Stream.of("controller.port", "pinot.server.adminapi.port", "pinot.minion.port")
                .forEach(key -> properties.put(key, "0"));
        Stream.of("controller.data.dir", "controller.local.temp.dir", "pinot.server.instance.dataDir", "dataDir")
                .forEach(key -> properties.put(key, folder.resolve(key).toString()));
        Plugins plugins = new Plugins(Plugins.builtIn());
        Clock clock = Clock.systemUTC();
        leader = parts.add(Controller.start(ControllerSettings.parse(properties), plugins, clock))
                .url();
        awaitHealthy(leader);
        properties.put("controller.local.temp.dir", folder.resolve("standby").toString());
        standby = parts.add(Controller.start(ControllerSettings.parse(properties), plugins, clock))
                .url();
        documents.put(leader, "/openapi.json");
        documents.put(standby, "/openapi.json");
        documents.put(parts.add(Server.start(ServerSettings.parse(properties))).url(), "/help/server.json");
        documents.put(
                parts.add(Minion.start(MinionSettings.parse(properties), plugins, clock))
                        .url(),
                "/help/minion.json");
        documents.keySet().forEach(this::awaitHealthy);
    }

    @AfterAll
    void stop() {
        parts.close();
    }

    @Test
    void everyDocumentedRouteRefusesStrangersAndEveryWriteRefusesReaders() {
        int walked = 0;
        for (Map.Entry<URI, String> role : documents.entrySet()) {
            JsonNode paths = send(leader, "GET", role.getValue(), bearer(READER))
                    .ok()
                    .json()
                    .get("paths");
            for (Map.Entry<String, JsonNode> path : paths.properties()) {
                for (Map.Entry<String, JsonNode> operation : path.getValue().properties()) {
                    walk(role.getKey(), operation.getKey().toUpperCase(Locale.ROOT), path.getKey());
                    walked++;
                }
            }
        }
        assertThat(walked).isGreaterThan(200);
    }

    private void walk(URI role, String verb, String template) {
        String route = verb + " " + template;
        String path = template.replaceAll("\\{[^}]*}", "absent");
        Reply stranger = send(role, verb, path, null);
        assertThat(stranger.status()).as(route).isEqualTo(401);
        assertThat(stranger.headers().allValues("WWW-Authenticate")).hasSize(2);
        assertThat(send(role, verb, path, bearer(ADMIN + "x")).status())
                .as(route)
                .isEqualTo(401);

        boolean reads = verb.matches("GET|HEAD") != AGAINST_THEIR_VERB.containsKey(route);
        Reply reader = send(role, verb, path, bearer(READER));
        assertThat(reader.status())
                .as("%s: %s", route, reader)
                .matches(status -> status != 401 && reads == (status != 403));
    }

    @Test
    void whatRolesSayToEachOtherIsNotForReaders() {
        URI server = List.copyOf(documents.keySet()).get(2);
        for (Map.Entry<URI, String> route : List.of(
                Map.entry(leader, "/internal/files?key=cluster/controls"),
                Map.entry(standby, "/internal/loads/input"),
                Map.entry(leader, "/tables/../internal/files"),
                Map.entry(leader, "/%69nternal/files"),
                Map.entry(server, "/internal/copies"))) {
            send(route.getKey(), "GET", route.getValue(), null).error(401, "UNAUTHORIZED");
            assertThat(send(route.getKey(), "GET", route.getValue(), bearer(READER))
                            .status())
                    .as(route.getValue())
                    .isIn(403, 404);
        }
        send(leader, "GET", "/internal/files", bearer(READER)).error(403, "FORBIDDEN");
        send(leader, "GET", "/help", null).error(401, "UNAUTHORIZED");
    }

    @Test
    void onlyTheConsolesOwnFilesNeedNoCredentials() {
        for (URI controller : List.of(leader, standby)) {
            assertThat(send(controller, "GET", "/", null).ok().header("Content-Security-Policy"))
                    .contains("default-src 'self'", "frame-ancestors 'none'");
            send(controller, "GET", "/console/main.js", null).ok();
            send(controller, "POST", "/", null).error(401, "UNAUTHORIZED");
            for (String view : List.of("session", "overview", "tasks", "tables/t", "tables/t.js", "tables/t/map")) {
                send(controller, "GET", "/console/api/" + view, null).error(401, "UNAUTHORIZED");
            }
            assertThat(send(controller, "GET", "/console/api/session", bearer(READER))
                            .text())
                    .contains("\"admin\":false");
            send(controller, "POST", "/console/api/tables/t/preview", bearer(READER))
                    .error(403, "FORBIDDEN");
        }
    }

    @Test
    void aWiderBindAddressNeedsCredentialsToo() {
        assertThatThrownBy(() -> ControllerSettings.parse(Map.of("controller.bindAddress", "0.0.0.0")))
                .hasMessageContaining("Anyone who can reach 0.0.0.0");
    }

    @Test
    void theMainJobRunsThroughAStandby(@TempDir Path folder) throws IOException {
        Path schema = Files.writeString(folder.resolve("schema.json"), """
                {"schemaName": "t", "primaryKeyColumns": ["k"], "dimensionFieldSpecs":
                 [{"name": "k", "dataType": "STRING"}, {"name": "n", "dataType": "LONG"}]}""");
        Path table = Files.writeString(folder.resolve("table.json"), """
                {"tableName": "t", "tableType": "REALTIME", "upsertConfig": {"comparisonColumn": "n"},
                 "task": {"taskTypeConfigsMap": {"UpsertCompactMergeTask": {"bufferTimePeriod": "0s"}}}}""");
        winnow(ADMIN_USER, "tables create --schema", schema, "--config", table).ok();
        winnow(ADMIN, "ingest t", Files.writeString(folder.resolve("1.csv"), "k,n\na,1\nb,1\n"))
                .ok();
        winnow(ADMIN, "ingest t", Files.writeString(folder.resolve("2.csv"), "k,n\nb,2\n"))
                .ok();
        winnow(ADMIN, "run --mode scheduleAndExecute --table t").ok();

        assertThat(winnow("viewer:secret", "export t --format csv").ok().out()).isEqualTo("k,n\na,1\nb,2\n");
        assertThat(send(standby, "GET", "/segments/t", bearer(READER)).text()).contains("compacted__");
        assertThat(send(standby, "GET", "/tasks/subtask/workers/progress?subTaskState=SUCCEEDED", bearer(READER))
                        .text())
                .contains("Task_UpsertCompactMergeTask");
        send(standby, "GET", "/tables/t/plan?bufferTimePeriod=1d", bearer(READER))
                .error(403, "FORBIDDEN");
        send(standby, "GET", "/tables/t;x=%2Frows", bearer(READER)).error(400, "INVALID_REQUEST");
        assertThat(winnow(READER, "verify t").error(1)).contains("may only read");
        assertThat(winnow("viewer:wrong", "status").error(1)).contains("not known", "WINNOW_CREDENTIALS");
        assertThat(new Cli(standby).run("status --credentials", ADMIN).error(1)).contains("Cannot trust", "--ca-certs");
    }

    private Cli.Result winnow(String credentials, String command, Object... arguments) {
        return new Cli(standby)
                .run(
                        command,
                        Stream.concat(
                                        Stream.of(arguments),
                                        Stream.of("--credentials", credentials, "--ca-certs", certificate.pem()))
                                .toArray());
    }

    private void awaitHealthy(URI role) {
        Api.waitFor(role + " to be healthy")
                .until(() -> send(role, "GET", "/health", bearer(READER)).status() == 200);
    }

    private static String bearer(String token) {
        return "Bearer " + token;
    }

    private Reply send(URI role, String verb, String path, String authorization) {
        assertThat(role).hasScheme("https");
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(role + path)).method(verb, HttpRequest.BodyPublishers.noBody());
        if (authorization != null) {
            request.header("Authorization", authorization);
        }
        HttpResponse<byte[]> answer = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .join();
        return new Reply(answer.statusCode(), answer.headers(), answer.body());
    }
}
