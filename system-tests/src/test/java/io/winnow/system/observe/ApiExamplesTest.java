package io.winnow.system.observe;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestServer;
import io.winnow.system.support.TestTable;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Does what a reader of {@code /help} does, with nothing but the documents that the controller serves. */
@Timeout(120)
class ApiExamplesTest extends OnSharedCluster {
    private static final String EXECUTE = "POST /tasks/execute";
    private static final List<String> FIRST = List.of(
            "POST /schemas",
            "POST /tables",
            "PUT /tables/{name}",
            "POST /tables/{name}/rows",
            "GET /tables/{name}/plan",
            EXECUTE);
    private static final String START = "POST /segments/{name}/startReplaceSegments";

    /** These need a table without keys, and with a second table most other examples would have to name a type. */
    private static final List<String> WITHOUT_KEYS = List.of(
            START,
            "POST /segments",
            "POST /v2/segments",
            "POST /segments/{name}/endReplaceSegments",
            "GET /segments/{name}/lineage",
            "POST /segments/{name}/revertReplaceSegments");

    private static final List<String> LAST = List.of(
            "POST /tasks/schedule",
            "DELETE /segments/{name}/{segment}",
            "DELETE /tables/{name}",
            "DELETE /schemas/{name}");
    private static final String TASK = "Task_UpsertCompactMergeTask_example";

    /** A segment's name holds the time at which it was written, so no example can have a real one. */
    private static final String EXAMPLE_SEGMENT = "compacted__flights__0__1798212358582__0";

    private static final String EXAMPLE_ENTRY = "0b6f3c1e-52a4-4d0e-9a57-3f1d8c2e7b90";

    private String segment = EXAMPLE_SEGMENT;
    private String entry = EXAMPLE_ENTRY;

    @Test
    void everyExampleWorksAndItsAnswerHasTheShapeShown() {
        Map<String, JsonNode> controller = withExamples("/openapi.json");
        assertThat(controller).containsKeys(FIRST.toArray(String[]::new)).containsKeys(LAST.toArray(String[]::new));

        for (String route : FIRST) {
            tryOut(api(), route, controller.get(route));
            if (route.endsWith("/rows")) {
                api().awaitInformedPlan("flights", Api.MERGE);
            }
        }
        segment = TestTable.outputs(api().awaitCompleted(TASK)).get(0);
        Api server = Api.waitFor("a server to have " + segment)
                .until(
                        () -> cluster.servers().stream()
                                .map(TestServer::api)
                                .filter(api -> api.get("/segments/flights_REALTIME/" + segment + "/validDocIdsBitmap")
                                                .status()
                                        == 200)
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow();
        withExamples("/help/server.json").forEach((route, operation) -> tryOut(server, route, operation));
        withExamples("/help/minion.json")
                .forEach((route, operation) -> tryOut(cluster.minion(TestCluster.MINION), route, operation));
        controller.keySet().stream()
                .filter(route -> Stream.of(FIRST, WITHOUT_KEYS, LAST).noneMatch(routes -> routes.contains(route)))
                .forEach(route -> tryOut(api(), route, controller.get(route)));
        api().createTable("{\"tableName\": \"flights\", \"tableType\": \"OFFLINE\"}");
        for (String route : WITHOUT_KEYS) {
            tryOut(api(), route, controller.get(route));
            if (route.equals(START)) {
                entry = api().get("/segments/flights_OFFLINE/lineage")
                        .json()
                        .get("lineageEntries")
                        .fieldNames()
                        .next();
            }
        }
        LAST.forEach(route -> tryOut(api(), route, controller.get(route)));
    }

    @Test
    void anErrorIsAsShown() {
        JsonNode shown = api().get("/openapi.json")
                .ok()
                .json()
                .at("/components/responses/Error/content/application~1json/example");

        assertThat(api().get("/tables/trains").json()).isEqualTo(shown);
    }

    @Test
    void theHelpPageLoadsEverythingFromTheController() {
        Reply page = api().get("/help").ok();
        List<String> links = Pattern.compile("(?:src|href)=\"(?!data:)([^\"]+)")
                .matcher(page.text())
                .results()
                .map(link -> link.group(1))
                .toList();

        assertThat(page.header("Content-Type")).startsWith("text/html");
        assertThat(page.header("Content-Security-Policy")).startsWith("default-src 'self';");
        assertThat(links).contains("/help/swagger-ui-bundle.js").allSatisfy(link -> {
            assertThat(link).startsWith("/help");
            assertThat(api().get(link).ok().body()).isNotEmpty();
        });
        api().get("/help/broker.json").error(404, "NOT_FOUND");
    }

    private Map<String, JsonNode> withExamples(String document) {
        Map<String, JsonNode> operations = new LinkedHashMap<>();
        api().get(document)
                .ok()
                .json()
                .get("paths")
                .properties()
                .forEach(path -> path.getValue().properties().forEach(verb -> {
                    JsonNode operation = verb.getValue();
                    if (operation.has("requestBody")
                            || path.getKey().endsWith("ReplaceSegments")
                            || operation.get("responses").findValue("example") != null) {
                        operations.put(verb.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey(), operation);
                    }
                }));
        return operations;
    }

    private void tryOut(Api role, String route, JsonNode operation) {
        String verb = route.split(" ")[0];
        String target = target(route.split(" ")[1], operation);
        if (!operation.has("requestBody")) {
            check(route, operation, role.send(role.request(target).method(verb, BodyPublishers.noBody())));
        }
        operation.at("/requestBody/content").properties().forEach(type -> {
            JsonNode example = type.getValue().get("example");
            if (example != null) {
                String body = real(example.isTextual() ? example.asText() : example.toString());
                check(
                        route,
                        operation,
                        role.send(role.request(target)
                                .header("Content-Type", type.getKey())
                                .method(verb, BodyPublishers.ofString(body))));
            }
        });
    }

    private String target(String template, JsonNode operation) {
        String path = template;
        List<String> query = new ArrayList<>();
        for (JsonNode parameter : operation.path("parameters")) {
            String name = parameter.get("name").asText();
            String value = real(parameter.path("example").asText());
            if (parameter.get("in").asText().equals("path")) {
                path = path.replace("{" + name + "}", value);
            } else if (!value.isEmpty()) {
                query.add(name + "=" + value);
            }
        }
        return query.isEmpty() ? path : path + "?" + String.join("&", query);
    }

    private String real(String example) {
        return example.replace(EXAMPLE_SEGMENT, segment).replace(EXAMPLE_ENTRY, entry);
    }

    private void check(String route, JsonNode operation, Reply reply) {
        assertThat(reply.status()).as("%s: %s", route, reply).isEqualTo(200);
        if (!operation.at("/responses/200").has("content")) {
            assertThat(reply.body()).as(route).isEmpty();
            return;
        }
        String type = reply.header("Content-Type").split(";")[0];
        JsonNode media = operation.at("/responses/200/content").get(type);
        assertThat(media).as("%s as %s", route, type).isNotNull();
        if (type.equals(Api.JSON) && media.has("example")) {
            assertThat(hasShape(reply.json(), Api.json(real(media.get("example").toString()))))
                    .as("%s answers %s, and shows %s", route, reply.text(), media.get("example"))
                    .isTrue();
        }
    }

    /** Every field and item of the example is there, with the same JSON type. */
    private static boolean hasShape(JsonNode real, JsonNode example) {
        if (real.getNodeType() != example.getNodeType()) {
            return false;
        }
        return example.isArray()
                ? Api.items(example).stream()
                        .allMatch(shown -> Api.items(real).stream().anyMatch(item -> hasShape(item, shown)))
                : example.properties().stream()
                        .allMatch(field -> hasShape(real.path(field.getKey()), field.getValue()));
    }
}
