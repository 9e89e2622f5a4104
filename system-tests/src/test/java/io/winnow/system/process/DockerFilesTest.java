package io.winnow.system.process;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cluster.zk.ZooKeeperSettings;
import io.winnow.controller.ControllerSettings;
import io.winnow.minion.MinionSettings;
import io.winnow.server.ServerSettings;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.system.support.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@link ComposeIT} cannot see by running the files in {@code docker/}. */
class DockerFilesTest {
    private static final DockerFolder DOCKER = new DockerFolder(Path.of(".."));
    private static final int STOP_LIMIT_SECONDS = 25;

    record Role(String name, List<Setting<?>> honoured, Setting<Long> port) {
        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Role> roles() {
        return Stream.of(
                new Role("zookeeper", ZooKeeperSettings.DECLARED, ZooKeeperSettings.PORT),
                new Role("controller", ControllerSettings.DECLARED, ControllerSettings.PORT),
                new Role("server", ServerSettings.DECLARED, ServerSettings.PORT),
                new Role("minion", MinionSettings.DECLARED, MinionSettings.PORT));
    }

    @ParameterizedTest
    @MethodSource("roles")
    void aManifestFitsItsRole(Role role) throws IOException {
        List<JsonNode> manifest = DOCKER.yaml("kubernetes/" + role.name() + ".yaml");
        JsonNode pod = manifest.get(0).at("/spec/template/spec");
        JsonNode container = pod.at("/containers/0");
        assertThat(container.at("/args/0").asText()).isEqualTo(role.name());
        Map<String, String> properties = properties(container);

        assertThat(role.honoured()).map(Setting::key).containsAll(properties.keySet());
        long port = TaskSettings.parse(role.honoured(), properties).get(role.port());
        assertThat(container.at("/ports/0/containerPort").asLong()).isEqualTo(port);
        assertThat(manifest.get(1).at("/spec/ports/0/port").asLong()).isEqualTo(port);
        for (String probe : List.of("startupProbe", "readinessProbe", "livenessProbe")) {
            assertThat(container.get(probe).findValue("port")).isEqualTo(container.at("/ports/0/name"));
        }
        if (!role.name().equals("zookeeper")) {
            assertThat(container.at("/readinessProbe/httpGet/path").asText()).isEqualTo("/health");
            assertThat(properties).containsEntry("access.openHealth", "true").containsValue(zooKeeperService());
        }
        assertThat(pod.get("terminationGracePeriodSeconds").asInt()).isGreaterThan(STOP_LIMIT_SECONDS);
        assertThat(container.findValuesAsText("mountPath")).containsAll(DOCKER.instructions("WORKDIR"));
        assertThat(pod.at("/securityContext/fsGroup").asText()).isIn(DOCKER.instructions("USER"));

        assertThat(container.get("env"))
                .filteredOn(variable -> variable.get("name").asText().startsWith("WINNOW_"))
                .isNotEmpty()
                .allMatch(variable -> variable.path("valueFrom").has("secretKeyRef"))
                .allSatisfy(variable -> assertThat(Path.of("../docker/entrypoint"))
                        .content()
                        .contains(variable.get("name").asText() + "\n"));
    }

    @Test
    void composeHasNoSecretAndPublishesOnlyOnLoopback() throws IOException {
        JsonNode services = DOCKER.yaml("compose.yaml").get(0).get("services");
        assertThat(services.findValues("ports").stream().flatMap(ports -> Api.texts(ports).stream()))
                .isNotEmpty()
                .allMatch(port -> port.startsWith("127.0.0.1:"));
        for (String secret : List.of("WINNOW_ADMIN_CREDENTIALS", "WINNOW_ZOOKEEPER_CREDENTIALS")) {
            assertThat(services.findValuesAsText(secret))
                    .isNotEmpty()
                    .allMatch(value -> value.startsWith("${" + secret + ":?"));
        }
        assertThat(services.findValuesAsText("stop_grace_period"))
                .isNotEmpty()
                .allMatch(period -> Integer.parseInt(period.replace("s", "")) > STOP_LIMIT_SECONDS);
        assertThat(DOCKER.instructions("USER")).singleElement().asString().matches("[1-9]\\d*");
    }

    /** A script that prints its arguments and its properties stands in for {@code bin/winnow}. */
    @Test
    void theEntryPointJoinsAFileArgumentsAndSecrets(@TempDir Path bin) throws Exception {
        Files.copy(Path.of("../docker/entrypoint"), bin.resolve("entrypoint"));
        Path winnow = Files.writeString(bin.resolve("winnow"), """
                #!/usr/bin/env bash
                echo "$1 $2${WINNOW_ADMIN_CREDENTIALS:-}"
                if [ "$2" = -c ]; then grep . "$3"; fi""");
        assertThat(winnow.toFile().setExecutable(true)).isTrue();
        Files.writeString(bin.resolve("own"), "a=file");
        Map<String, String> variables =
                Map.of("WINNOW_CONF", "own", "WINNOW_ADMIN_CREDENTIALS", "ops:x\\y\n", "WINNOW_READ_CREDENTIALS", "");

        assertThat(enter(bin, variables, 0, "minion", "a=two\nlines"))
                .isEqualTo("minion -c\na=file\na=two\\nlines\naccess.admin.credentials=ops:x\\\\y\n");
        assertThat(enter(bin, variables, 0, "zookeeper")).isEqualTo("zookeeper -c\na=file\n");
        assertThat(enter(bin, Map.of(), 0, "status", "flights")).isEqualTo("status flights\n");
        assertThat(enter(bin, Map.of(), 0, "server", "--help")).isEqualTo("server --help\n");
        assertThat(enter(bin, Map.of(), 2, "server", "-c", "own")).contains("KEY=VALUE");
        assertThat(enter(bin, Map.of("WINNOW_CONF", "absent"), 2, "server")).contains("WINNOW_CONF is absent");
    }

    private static String enter(Path bin, Map<String, String> variables, int exitCode, String... arguments)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of("bash", "entrypoint"), Stream.of(arguments))
                .toList());
        builder.environment().keySet().removeIf(variable -> variable.startsWith("WINNOW_"));
        builder.environment().putAll(variables);
        Path log = bin.resolve("log");
        builder.directory(bin.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
        WinnowProcess process = new WinnowProcess(builder.start(), log);
        assertThat(process.exitCode()).as(process.output()).isEqualTo(exitCode);
        return process.output();
    }

    /** As Kubernetes fills them in. It leaves a variable that the container does not define as it stands. */
    private static Map<String, String> properties(JsonNode container) {
        Map<String, String> properties = new HashMap<>();
        for (String argument : Api.texts(container.get("args")).stream().skip(1).toList()) {
            for (JsonNode variable : container.get("env")) {
                argument = argument.replace("$(" + variable.get("name").asText() + ")", "filled-in");
            }
            assertThat(argument).doesNotContain("$(");
            String[] keyAndValue = argument.split("=", 2);
            properties.put(keyAndValue[0], keyAndValue[1]);
        }
        return properties;
    }

    private static String zooKeeperService() throws IOException {
        JsonNode service = DOCKER.yaml("kubernetes/zookeeper.yaml").get(1);
        return service.at("/metadata/name").asText() + ":" + service.at("/spec/ports/0/port");
    }
}
