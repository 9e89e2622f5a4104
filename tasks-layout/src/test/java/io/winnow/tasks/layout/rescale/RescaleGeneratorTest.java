package io.winnow.tasks.layout.rescale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TableType;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Subtask;
import io.winnow.spi.settings.TaskSettings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RescaleGeneratorTest {
    private static final Instant NOW = Instant.parse("2024-06-01T00:00:00Z");
    private static final TableInfo TABLE = TableInfo.builder("events", TableType.OFFLINE, List.of())
            .partitions(2, List.of("id"))
            .build();

    @Test
    void neighboursOfOnePartitionGoTogetherUpToTheRowLimit() {
        Plan plan = plan(
                segment("a", 0, Map.of()),
                segment("other", 1, Map.of()),
                segment("ready", 0, Map.of(Marks.RESCALED, "1/3")),
                segment("forAnotherCount", 0, Map.of(Marks.RESCALED, "1/13")),
                segment("c", 0, Map.of()));

        assertThat(plan.subtasks())
                .extracting(Subtask::inputs)
                .containsExactly(List.of("a", "forAnotherCount"), List.of("c"), List.of("other"));
        assertThat(plan.skipped()).extracting(Skip::segment, Skip::code).containsExactly(tuple("ready", "DIVIDED"));
        assertThat(plan.rescaleTo()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {Marks.CUT_BY, Marks.LEVEL, Marks.SHOULD_NOT_MERGE})
    void aSegmentWhoseMarkWouldBeLostGoesAlone(String mark) {
        Plan plan = plan(segment("marked", 0, Map.of(mark, "true")), segment("plain", 0, Map.of()));

        assertThat(plan.subtasks()).extracting(Subtask::inputs).containsExactly(List.of("marked"), List.of("plain"));
    }

    private static Plan plan(Candidate... segments) {
        RescaleTask task = new RescaleTask();
        TaskSettings settings =
                TaskSettings.parse(task.settings(), Map.of("numPartitions", "3", "maxNumRecordsPerTask", "20"));
        return task.generator().plan(new PlanRequest(TABLE, List.of(segments), settings, NOW));
    }

    private static Candidate segment(String name, int partition, Map<String, String> metadata) {
        return new Candidate(
                new SegmentInfo(name, partition, 10, 1_000, 1, NOW, null, metadata), OptionalLong.of(10), null);
    }
}
