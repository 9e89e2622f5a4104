package io.winnow.system.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/**
 * The compose file's services as plain processes, for a machine with no engine. A folder stands for the image, and
 * holds what the Dockerfile copies. Host names stay as they are, so the roles take themselves to be on a network, but
 * a hosts file leads them all to loopback. Each port of each service becomes a free one.
 */
final class PlainCompose {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Pattern ADDRESS = Pattern.compile("([\\w.-]+):(\\d{4,5})\\b");
    private static final Pattern PORT_PROPERTY = Pattern.compile("(?i)(.*port=)(\\d+)");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+):([?-])(.*)}");

    private final Processes processes;
    private final Path image;
    private final List<String> entryPoint;
    private final JsonNode services;
    private final Map<String, Integer> ports = new HashMap<>();

    PlainCompose(Processes processes, DockerFolder docker) throws IOException {
        this.processes = processes;
        image = processes.folder().resolve("image");
        entryPoint = Api.texts(Api.json(docker.instructions("ENTRYPOINT").get(0)));
        services = docker.yaml("compose.yaml").get(0).get("services");
        for (String copy : docker.instructions("COPY")) {
            String[] paths = copy.split(" ");
            link(docker.home().resolve(paths[0]), inImage(paths[1]));
        }
        List<String> hosts = new ArrayList<>(
                List.of(LOOPBACK, "localhost", InetAddress.getLocalHost().getHostName()));
        services.fieldNames().forEachRemaining(hosts::add);
        Files.writeString(processes.folder().resolve("hosts"), String.join(" ", hosts));
    }

    /** The services that run Winnow's image. */
    List<String> roles() {
        return services.properties().stream()
                .filter(service -> service.getValue().get("image").asText().equals("winnow"))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** @param variables those of the user who runs {@code docker compose} */
    WinnowProcess startRole(String service, Map<String, String> variables) throws IOException {
        Map<String, String> environment = new HashMap<>(Distribution.ENVIRONMENT);
        services.get(service)
                .get("environment")
                .properties()
                .forEach(entry -> environment.put(
                        entry.getKey(), interpolate(entry.getValue().asText(), variables)));
        environment.merge("JAVA_OPTS", " -Djdk.net.hosts.file=../hosts " + Distribution.JAVA_OPTS, String::concat);

        Path volume = Files.createDirectories(processes.folder().resolve(service));
        List<String> command = new ArrayList<>(List.of("bash", "-c", "cd \"$0\" && exec \"$@\"", volume.toString()));
        command.add(inImage(entryPoint.get(0)).toString());
        command.addAll(entryPoint.subList(1, entryPoint.size()));
        Api.texts(services.get(service).get("command")).forEach(word -> command.add(withFreePorts(service, word)));
        return processes.launch(service, command, environment);
    }

    /** As Kafka's image does, it makes a property of each variable, formats the folder, and runs the broker. */
    void startKafka() throws Exception {
        Map<String, String> settings = new HashMap<>();
        services.at("/kafka/environment")
                .properties()
                .forEach(entry -> settings.put(
                        entry.getKey()
                                .replaceFirst("^KAFKA_", "")
                                .replace('_', '.')
                                .toLowerCase(Locale.ROOT),
                        withFreePorts("kafka", entry.getValue().asText())));
        String folder = processes.folder().resolve("kafka").toString();
        settings.put("log.dirs", folder);
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                .setNodeId(Integer.parseInt(settings.get("node.id")))
                .setClusterId(Uuid.randomUuid().toString())
                .setReleaseVersion(MetadataVersion.latestProduction())
                .setControllerListenerName(settings.get("controller.listener.names"))
                .setMetadataLogDirectory(folder)
                .addDirectory(folder)
                .run();
        Files.write(
                processes.folder().resolve("kafka.properties"),
                settings.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + entry.getValue())
                        .toList());

        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(List.of(Distribution.JAVA_OPTS.split(" ")));
        command.addAll(List.of("-Djdk.net.hosts.file=hosts", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of("kafka.Kafka", "kafka.properties"));
        processes.launch("kafka", command, Map.of());
    }

    boolean passesHealthCheck(String service) throws IOException, InterruptedException {
        List<String> test = Api.texts(services.get(service).at("/healthcheck/test"));
        assertThat(test).hasSize(3).startsWith("CMD");
        // Bash does not read the hosts file.
        String address = withFreePorts(service, test.get(2));
        assertThat(address).startsWith(service + ":");
        List<String> command = List.of(inImage(test.get(1)).toString(), address.replace(service, LOOPBACK));
        return processes.launch("healthy", command, Map.of()).exitCode() == 0;
    }

    /** Where this machine reaches the one port that the service publishes. */
    String published(String service) {
        String mapping = services.get(service).at("/ports/0").asText();
        return LOOPBACK + ":" + freePort(service, mapping.substring(mapping.lastIndexOf(':') + 1));
    }

    /** Replaces the ports in a text that the service reads. */
    String withFreePorts(String service, String text) {
        Matcher property = PORT_PROPERTY.matcher(text);
        if (property.matches()) {
            return property.group(1) + freePort(service, property.group(2));
        }
        return ADDRESS.matcher(text).replaceAll(address -> {
            String host = address.group(1);
            return host + ":" + freePort(host.equals(LOOPBACK) ? service : host, address.group(2));
        });
    }

    private int freePort(String service, String port) {
        return ports.computeIfAbsent(service + ":" + port, absent -> {
            while (true) {
                try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK))) {
                    if (!ports.containsValue(socket.getLocalPort())) {
                        return socket.getLocalPort();
                    }
                } catch (IOException e) {
                    throw new IllegalStateException("No port is free", e);
                }
            }
        });
    }

    private static String interpolate(String text, Map<String, String> variables) {
        Matcher variable = VARIABLE.matcher(text);
        if (!variable.matches()) {
            return text;
        }
        if (variable.group(2).equals("?")) {
            assertThat(variables).containsKey(variable.group(1));
        }
        return variables.getOrDefault(variable.group(1), variable.group(3));
    }

    private Path inImage(String path) {
        return image.resolve(path.substring(1));
    }

    private static void link(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.createLink(copy, file);
            }
        }
    }
}
