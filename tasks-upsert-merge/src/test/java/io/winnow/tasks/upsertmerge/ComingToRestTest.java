package io.winnow.tasks.upsertmerge;

import static io.winnow.tasks.upsertmerge.Fixtures.equalSegments;
import static io.winnow.tasks.upsertmerge.Fixtures.settings;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.tasks.upsertmerge.FakeContext.Writer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComingToRestTest {
    @ParameterizedTest
    @ValueSource(strings = {"maxNumRecordsPerSegment=100", "outputSegmentMaxSize=10000"})
    void fiveHalfFullSegmentsBecomeThree(String limit) throws IOException {
        SimulatedTable table = new SimulatedTable(equalSegments(5, 50), settings(limit), Writer.AS_ESTIMATED);

        table.comeToRest(10);

        assertThat(table.rowCounts()).containsExactlyInAnyOrder(100L, 100L, 50L);
        assertThat(table.merges()).isEqualTo(2);
    }

    @Test
    void twoSegmentsThatComeOutAsTwoAreNotMergedAgain() throws IOException {
        Writer cutsEarly = new Writer(Fixtures.BYTES_PER_ROW, 1_000);
        SimulatedTable table =
                new SimulatedTable(equalSegments(2, 50), settings("outputSegmentMaxSize=10000"), cutsEarly);

        table.comeToRest(10);

        assertThat(table.rowCounts()).containsExactly(90L, 10L);
        assertThat(table.merges()).isEqualTo(1);
    }

    @Test
    void drainingABacklogRewritesEachRowAboutFiveTimes() throws IOException {
        SimulatedTable table = new SimulatedTable(equalSegments(1_969, 100), settings(), Writer.AS_ESTIMATED);

        table.comeToRest(1_000);

        assertThat(table.rowCounts()).containsExactly(196_900L);
        assertThat(table.rowsWritten() / 196_900.0).isLessThan(5.5);
    }

    @Test
    void aFullSegmentThatCompactionHasShrunkMergesAgain() throws IOException {
        SimulatedTable table = new SimulatedTable(
                Fixtures.committed(
                        List.of(Fixtures.segment("cut", 100).valid(10).cutAt("10000"), Fixtures.segment("small", 10))),
                settings("outputSegmentMaxSize=10000"),
                Writer.AS_ESTIMATED);

        table.run(Fixtures.COMPACTION, settings(Fixtures.COMPACTION));
        table.comeToRest(10);

        assertThat(table.rowCounts()).containsExactly(20L);
    }
}
