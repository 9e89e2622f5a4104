package io.winnow.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.table.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;

/** A table with one task, and its rows as lines of CSV. */
public record Example(JsonNode schema, JsonNode table, String header, List<String> rows) {
    /** The build copies {@code examples/flights} into the jar. */
    public static Example flights() throws IOException {
        List<String> lines = bundled("2001-01-01_02.csv").lines().toList();
        return new Example(
                Json.MAPPER.readTree(bundled("schema.json")),
                Json.MAPPER.readTree(bundled("table.json")),
                lines.get(0),
                lines.subList(1, lines.size()));
    }

    String tableName() {
        return table.path("tableName").asText();
    }

    String taskType() {
        return table.at("/task/taskTypeConfigsMap").fieldNames().next();
    }

    JsonNode tableWithoutTask() {
        return table.<ObjectNode>deepCopy().without("task");
    }

    /** The rows in order, cut evenly into CSV files. */
    List<byte[]> batches(int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> rows.subList(index * rows.size() / count, (index + 1) * rows.size() / count))
                .map(batch -> (header + "\n" + String.join("\n", batch) + "\n").getBytes(UTF_8))
                .toList();
    }

    private static String bundled(String name) throws IOException {
        String path = "/examples/flights/" + name;
        try (InputStream in = requireNonNull(Example.class.getResourceAsStream(path), path)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
