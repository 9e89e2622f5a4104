package io.winnow.apidocs;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.swagger.v3.core.util.Yaml;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.json.Json;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A role's routes, with what annotations cannot say well: shared parameter descriptions, bodies and examples. */
final class OpenApiDocument {
    private static final Path FLIGHTS = Path.of("..", "examples", "flights");
    private static final List<String> FIRST_TAGS =
            List.of("Schemas", "Tables", "Rows", "Streams", "Segments", "Upkeep", "Tasks");
    private static final JsonNode PARAMETERS = yaml("/parameters.yaml");
    private static final JsonNode EXAMPLES = yaml("/examples.yaml");

    private final Role role;
    private final ObjectNode root;
    private final SortedMap<String, ObjectNode> operations = new TreeMap<>();

    OpenApiDocument(Role role) {
        this.role = role;
        ObjectNode read = RouteReader.read(role);
        root = Json.MAPPER.createObjectNode().put("openapi", read.get("openapi").asText());
        root.putObject("info")
                .put("title", "Winnow " + role.id())
                .put("version", "1")
                .put("description", role.description + " A field with no value is null or absent.");
        ArrayNode tags = root.putArray("tags");
        ObjectNode paths = root.putObject("paths").setAll(sorted(read.get("paths")));
        paths.properties()
                .forEach(path -> path.getValue()
                        .properties()
                        .forEach(verb -> operations.put(
                                verb.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey(),
                                (ObjectNode) verb.getValue())));
        operations.forEach(this::complete);
        operations.values().stream()
                .map(operation -> operation.at("/tags/0").asText())
                .distinct()
                .sorted(Comparator.<String>comparingInt(
                                tag -> FIRST_TAGS.contains(tag) ? FIRST_TAGS.indexOf(tag) : FIRST_TAGS.size())
                        .thenComparing(Comparator.naturalOrder()))
                .forEach(tag -> tags.addObject().put("name", tag));
        ObjectNode components = root.putObject("components");
        components.putObject("schemas").setAll(sorted(read.at("/components/schemas")));
        components.putObject("responses").set("Error", errorResponse());
        ObjectNode schemes = components.putObject("securitySchemes");
        // The empty choice is that of a role with no credentials set.
        ArrayNode choices = root.putArray("security");
        choices.addObject();
        for (String scheme : List.of("bearer", "basic")) {
            schemes.putObject(scheme).put("type", "http").put("scheme", scheme);
            choices.addObject().putArray(scheme);
        }
    }

    /** By verb and path, such as {@code GET /tables}. */
    SortedMap<String, ObjectNode> operations() {
        return operations;
    }

    Set<String> routesWithExamples() {
        return sorted(EXAMPLES.path(role.id())).keySet();
    }

    String text() throws JsonProcessingException {
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        return Json.MAPPER.writer(layout).writeValueAsString(root) + "\n";
    }

    private void complete(String route, ObjectNode operation) {
        JsonNode example = EXAMPLES.path(EXAMPLES.get("everyRole").has(route) ? "everyRole" : role.id())
                .path(route);
        // Swagger numbers the methods that share a name, so a new route would rename others.
        operation.put(
                "operationId",
                route.toLowerCase(Locale.ROOT).replaceAll("\\W+", "_").replaceFirst("_$", ""));
        operation
                .path("parameters")
                .forEach(parameter -> describe(route, (ObjectNode) parameter, example.path("parameters")));
        if (example.has("body")) {
            ObjectNode content =
                    operation.putObject("requestBody").put("required", true).putObject("content");
            example.get("body").properties().forEach(type -> content.set(type.getKey(), media(type.getValue())));
        }
        ObjectNode success = Json.MAPPER.createObjectNode().put("description", "Success");
        if (example.has("produces")) {
            example.get("produces")
                    .properties()
                    .forEach(type -> success.withObjectProperty("content").set(type.getKey(), media(type.getValue())));
        } else if (operation.at("/responses/default").has("content")) {
            success.set("content", operation.at("/responses/default/content"));
        }
        if (example.has("answer")) {
            success.withObjectProperty("content")
                    .withObjectProperty(MediaType.APPLICATION_JSON)
                    .set("example", example.get("answer"));
        }
        ObjectNode responses = operation.putObject("responses").set("200", success);
        responses.putObject("default").put("$ref", "#/components/responses/Error");
    }

    /** An annotation's description wins, then the entry with the longest prefix of the path. */
    private static void describe(String route, ObjectNode parameter, JsonNode examples) {
        String name = parameter.get("name").asText();
        String path = route.substring(route.indexOf(' ') + 1);
        SortedMap<String, JsonNode> entries =
                sorted(PARAMETERS.path(parameter.get("in").asText()));
        JsonNode shared = entries.keySet().stream()
                .filter(key ->
                        key.equals(name) || (key.contains(" under ") && (name + " under " + path).startsWith(key)))
                .max(Comparator.comparingInt(String::length))
                .map(entries::get)
                .orElseGet(parameter::objectNode);
        if (shared.isTextual() || shared.has("description")) {
            parameter.putIfAbsent("description", shared.isTextual() ? shared : shared.get("description"));
        }
        if (shared.has("schema")) {
            parameter.withObjectProperty("schema").setAll((ObjectNode) shared.get("schema"));
        }
        if (examples.has(name) || shared.has("example")) {
            parameter.set("example", examples.has(name) ? examples.get(name) : shared.get("example"));
        }
    }

    /** A media type object, in which {@code flights} names a file whose JSON, or whose first lines, are the example. */
    private static JsonNode media(JsonNode given) {
        ObjectNode media = given.deepCopy();
        JsonNode file = media.remove("flights");
        if (file != null) {
            try {
                String text = Files.readString(FLIGHTS.resolve(file.asText()));
                if (file.asText().endsWith(".json")) {
                    media.set("example", Json.MAPPER.readTree(text));
                } else {
                    media.put("example", text.lines().limit(4).collect(Collectors.joining("\n", "", "\n")));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return media;
    }

    private static JsonNode errorResponse() {
        ObjectNode response = EXAMPLES.get("error").deepCopy();
        ArrayNode codes = response.withArray("/content/application~1json/schema/properties/errorCode/enum");
        Stream.of(ErrorCode.values()).forEach(code -> codes.add(code.name()));
        return response;
    }

    private static SortedMap<String, JsonNode> sorted(JsonNode object) {
        SortedMap<String, JsonNode> fields = new TreeMap<>();
        object.properties().forEach(field -> fields.put(field.getKey(), field.getValue()));
        return fields;
    }

    private static JsonNode yaml(String resource) {
        try (InputStream in = OpenApiDocument.class.getResourceAsStream(resource)) {
            return Yaml.mapper().readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
