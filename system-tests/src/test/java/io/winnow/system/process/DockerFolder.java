package io.winnow.system.process;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.Yaml;

/** The files in {@code docker/}, of a checkout or a distribution. */
record DockerFolder(Path home) {
    private static final Pattern METRIC = Pattern.compile("\\b(winnow|pinot)_\\w+");

    /** The file's documents, with their anchors and merges resolved. */
    List<JsonNode> yaml(String name) throws IOException {
        List<JsonNode> documents = new ArrayList<>();
        new Yaml().loadAll(read(name)).forEach(document -> documents.add(Json.MAPPER.valueToTree(document)));
        return documents;
    }

    /** What follows the instruction, on each line of the Dockerfile that has it. */
    List<String> instructions(String instruction) throws IOException {
        return read("Dockerfile")
                .lines()
                .filter(line -> line.startsWith(instruction + " "))
                .map(line -> line.substring(instruction.length() + 1))
                .toList();
    }

    Set<String> metricsOfAlerts() throws IOException {
        return metricsIn(yaml("prometheus/alerts.yaml").get(0));
    }

    Set<String> metricsOfDashboard() throws IOException {
        return metricsIn(Api.json(read("grafana/winnow.json")));
    }

    private static Set<String> metricsIn(JsonNode file) {
        return new TreeSet<>(METRIC.matcher(file.toString())
                .results()
                .map(MatchResult::group)
                .toList());
    }

    private String read(String name) throws IOException {
        return Files.readString(home.resolve("docker").resolve(name));
    }
}
