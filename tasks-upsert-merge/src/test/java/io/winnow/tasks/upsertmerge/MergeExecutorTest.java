package io.winnow.tasks.upsertmerge;

import static io.winnow.tasks.upsertmerge.Fixtures.segment;
import static io.winnow.tasks.upsertmerge.Fixtures.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.TaskResult;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.tasks.upsertmerge.FakeContext.FakeOutput;
import io.winnow.tasks.upsertmerge.Fixtures.Draft;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MergeExecutorTest {
    private static final String CUT_AT = "layout.cutAtBytes";

    @Test
    void recordsInputsAndTimeOnTheOutput() throws IOException {
        TaskResult result = execute(settings(), segment("b", 50).valid(20), segment("a", 50));

        assertThat(result.namePrefix()).isEqualTo("compacted");
        assertThat(result.outputs())
                .containsExactly(new FakeOutput(
                        70,
                        7_000,
                        Map.of(
                                "UpsertCompactMergeTask.mergedSegments",
                                "b,a",
                                "UpsertCompactMergeTask.time",
                                "1717200000000")));
    }

    @Test
    void marksEveryOutputThatTheSizeLimitCut() throws IOException {
        TaskResult result = execute(settings("outputSegmentMaxSize=4000"), segment("a", 50), segment("b", 50));

        assertThat(result.outputs())
                .extracting(Output::rows, output -> metadata(output).get(CUT_AT))
                .containsExactly(tuple(40L, "4000"), tuple(40L, "4000"), tuple(20L, null));
        assertThat(result.outputs())
                .allSatisfy(output -> assertThat(metadata(output))
                        .containsKeys("UpsertCompactMergeTask.mergedSegments", "UpsertCompactMergeTask.time"));
    }

    @Test
    void doesNotMarkAnOutputThatTheRowLimitCut() throws IOException {
        TaskResult result = execute(
                settings("maxNumRecordsPerSegment=60", "outputSegmentMaxSize=1MB"), segment("a", 50), segment("b", 50));

        assertThat(result.outputs())
                .extracting(Output::rows, output -> metadata(output).get(CUT_AT))
                .containsExactly(tuple(60L, null), tuple(40L, null));
    }

    @Test
    void hasNoOutputIfEveryRowWasOverwrittenSincePlanning() throws IOException {
        assertThat(execute(
                                settings(),
                                segment("a", 50).valid(0),
                                segment("b", 50).valid(0))
                        .outputs())
                .isEmpty();
    }

    @Test
    void refusesInputsOfTwoPartitions() {
        assertThatThrownBy(() ->
                        execute(settings(), segment("a", 50), segment("b", 50).inPartition(3)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("a is in partition 0 and b is in partition 3");
    }

    @Test
    void refusesASubtaskWithoutInputs() {
        assertThatThrownBy(() -> execute(settings()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("has none");
    }

    private static TaskResult execute(TaskSettings settings, Draft... inputs) throws IOException {
        return Fixtures.PLUGIN
                .executor()
                .execute(new FakeContext(
                        settings, Fixtures.committed(List.of(inputs)), FakeContext.Writer.AS_ESTIMATED));
    }

    private static Map<String, String> metadata(Output output) {
        return ((FakeOutput) output).metadata();
    }
}
