package io.winnow.system.failover;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.system.support.Api;
import io.winnow.system.support.ManySegments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManySegmentsTest {
    private static final int SEGMENTS = 100_000;

    @Test
    void aHundredThousandSegmentsAndATaskOnThemLeaveZooKeeperSmall(@TempDir Path folder) throws IOException {
        try (ManySegments many = ManySegments.start(folder, SEGMENTS)) {
            Api api = many.api();
            String task = api.post("/tasks/schedule?tableName=many_OFFLINE", "")
                    .ok()
                    .json()
                    .get("MergeRollupTask")
                    .asText();

            assertThat(api.task(task).findValues("inputs").stream()
                            .mapToInt(JsonNode::size)
                            .sum())
                    .isGreaterThanOrEqualTo(1_000);
            assertThat(api.segments("many")).hasSize(SEGMENTS);
            Map<String, Integer> sizes =
                    many.parts().add(new Znodes(many.address())).sizes();
            assertThat(sizes)
                    .hasSizeLessThan(100)
                    .allSatisfy((path, size) -> assertThat(size).isLessThan(10_000));
        }
    }
}
