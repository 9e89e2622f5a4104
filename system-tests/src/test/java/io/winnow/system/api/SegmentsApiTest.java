package io.winnow.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.Damage;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.Reply;
import io.winnow.system.support.TestServer;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The routes that show a table's segments and their valid rows. */
class SegmentsApiTest extends OnSharedCluster {
    private TestTable table;
    private String first;
    private String second;

    @BeforeEach
    void loadTwoSegments() {
        table = upsertTable().create();
        first = table.append("a,1,x", "b,1,x", "c,1,x");
        second = table.append("a,2,y", "b,2,DEL");
    }

    @Test
    void aDownloadIsTheFileThatTheMetadataDescribes() throws IOException {
        assertThat(api().get("/segments/" + table.name()).ok().json())
                .isEqualTo(Api.json("[{\"REALTIME\": [\"%s\", \"%s\"]}]".formatted(first, second)));

        byte[] download = api().get(pathOf(first)).ok().body();

        JsonNode metadata = table.metadata(first);
        assertThat(download).isEqualTo(Files.readAllBytes(table.file(first)));
        assertThat(metadata.get("segment.name").asText()).isEqualTo(first);
        assertThat(metadata.get("segment.total.docs").asInt()).isEqualTo(3);
        assertThat(metadata.get("segment.size.in.bytes").asInt()).isEqualTo(download.length);
        assertThat(metadata.get("segment.crc").asLong()).isEqualTo(Damage.crc(download));
    }

    @Test
    void deletingASegmentTakesItsKeysAndBringsNoOlderRowBack() {
        api().delete(pathOf(second)).ok();

        assertThat(table.segments()).containsExactly(first);
        assertThat(table.visible()).containsExactly("c=x");
        assertThat(api().get(pathOf(second)).error(404, "NOT_FOUND")).contains(second);
        api().get(pathOf(second) + "/metadata").error(404, "NOT_FOUND");
        api().delete(pathOf(second)).error(404, "NOT_FOUND");
    }

    @Test
    void deletingAllSegmentsNeedsTheType() {
        assertThat(api().delete("/segments/" + table.name()).error(400, "INVALID_REQUEST"))
                .contains("type");
        assertThat(table.segments()).hasSize(2);

        api().delete("/segments/" + table.name() + "?type=REALTIME").ok();

        assertThat(table.segments()).isEmpty();
        assertThat(table.visible()).isEmpty();
    }

    @Test
    void filesListsEachSegmentWithItsCounts() {
        List<JsonNode> files = api().files(table.name());

        assertThat(files)
                .map(file -> fields(file, "segment", "rows", "validRows", "tombstones"))
                .containsExactly(first + " 3 1 0", second + " 2 2 1");
        assertThat(files)
                .allSatisfy(
                        file -> assertThat(Path.of(URI.create(file.get("uri").asText())))
                                .hasSize(file.get("bytes").asLong()));
    }

    @Test
    void theControllerAndEveryServerGiveTheSameValidCounts() {
        String route = table.path() + "_REALTIME/validDocIdsMetadata";
        table.replicas().agreedBitmaps();

        assertThat(counts(api().getWhenReady(route))).containsExactly(first + " 3 1 2", second + " 2 2 0");
        assertThat(counts(api().getWhenReady(route + "?validDocIdsType=IN_MEMORY_WITH_DELETE&segmentNames=" + second)))
                .containsExactly(second + " 2 1 1");
        assertThat(api().get(route + "?validDocIdsType=guess").error(400, "INVALID_REQUEST"))
                .contains("validDocIdsType");
        for (TestServer server : cluster.servers()) {
            Reply answer = server.api()
                    .post(route, "{\"segments\": [\"" + first + "\", \"absent\"]}")
                    .ok();
            assertThat(counts(answer)).containsExactly(first + " 3 1 2");
            assertThat(fields(answer.json().get(0), "instanceId", "segmentCrc"))
                    .isEqualTo(server.id() + " "
                            + table.metadata(first).get("segment.crc").asText());
            server.api().post(route, "{\"segments\": 7").error(400, "INVALID_REQUEST");
        }
    }

    private String pathOf(String segment) {
        return "/segments/" + table.name() + "/" + segment;
    }

    private static List<String> counts(Reply reply) {
        return Api.items(reply.json()).stream()
                .map(counts -> fields(counts, "segmentName", "totalDocs", "totalValidDocs", "totalInvalidDocs"))
                .toList();
    }

    private static String fields(JsonNode object, String... names) {
        return Stream.of(names).map(name -> object.get(name).asText()).collect(Collectors.joining(" "));
    }
}
