package io.winnow.apidocs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OpenApiTest {
    private static final Path COMMITTED = Path.of("src/main/resources/io/winnow/apidocs");
    private static final String REGENERATE = "mvn -q test -pl api-docs -am -Dtest=OpenApiTest -Dopenapi.write=true";

    @ParameterizedTest
    @EnumSource(Role.class)
    void theCommittedDocumentIsUpToDate(Role role) throws IOException {
        Path file = COMMITTED.resolve(role.id() + ".json");
        String generated = new OpenApiDocument(role).text();
        if (Boolean.getBoolean("openapi.write")) {
            Files.writeString(file, generated);
        }

        assertThat(Files.readAllLines(file))
                .withFailMessage(
                        "api-docs/%s is stale. Run this from the root, and commit the result: %s", file, REGENERATE)
                .isEqualTo(generated.lines().toList());
    }

    @ParameterizedTest
    @EnumSource(Role.class)
    void everyPublicRouteIsThereAndIsDescribed(Role role) {
        OpenApiDocument document = new OpenApiDocument(role);
        List<String> gaps = new ArrayList<>();
        document.operations().forEach((route, operation) -> {
            if (operation.path("summary").asText().isBlank() || !operation.has("tags")) {
                gaps.add(route + " needs @Operation(summary), and a @Tag on its class");
            }
            for (JsonNode parameter : operation.path("parameters")) {
                if (!parameter.has("description")) {
                    gaps.add(route + " needs " + parameter.get("name") + " in api-docs' parameters.yaml");
                }
            }
            if (operation.has("requestBody") && operation.get("requestBody").findValue("example") == null) {
                gaps.add(route + " needs a body in api-docs' examples.yaml");
            }
        });

        assertThat(gaps).isEmpty();
        assertThat(document.operations().keySet())
                .hasSize((int) role.resources().stream()
                        .flatMap(resource -> Stream.of(resource.getMethods()))
                        .filter(RouteReader::isDocumented)
                        .count())
                .contains("GET /health", "GET /metrics")
                .containsAll(document.routesWithExamples())
                .noneMatch(route -> route.contains("/internal"));
    }
}
