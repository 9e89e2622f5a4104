package io.winnow.tasks.upsertmerge;

import static io.winnow.tasks.upsertmerge.Fixtures.BYTES_PER_ROW;
import static io.winnow.tasks.upsertmerge.Fixtures.equalSegments;
import static io.winnow.tasks.upsertmerge.Fixtures.settings;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.settings.TaskSettings;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComingToRestTest {
    @ParameterizedTest
    @ValueSource(strings = {"maxNumRecordsPerSegment=100", "outputSegmentMaxSize=10000"})
    void fiveHalfFullSegmentsBecomeThree(String limit) throws IOException {
        SimulatedTable table = new SimulatedTable(equalSegments(5, 50), settings(limit), BYTES_PER_ROW);

        table.comeToRest(10);

        assertThat(table.rowCounts()).containsExactlyInAnyOrder(100L, 100L, 50L);
        assertThat(table.merges()).isEqualTo(2);
    }

    @Test
    void twoSegmentsThatComeOutAsTwoAreNotMergedAgain() throws IOException {
        // Outputs are cut between row groups, so the two can add up to less than the limit and still not fit.
        TaskSettings settings = settings("outputSegmentMaxSize=10000");
        SimulatedTable table = new SimulatedTable(equalSegments(2, 50), settings, 101);
        table.comeToRest(10);
        assertThat(table.rowCounts()).containsExactly(99L, 1L);

        List<Candidate> seemingToFit =
                table.segments().stream().map(ComingToRestTest::halfTheBytes).toList();

        assertThat(Fixtures.plan(settings, seemingToFit).subtasks()).isEmpty();
    }

    @Test
    void drainingABacklogRewritesEachRowAboutFiveTimes() throws IOException {
        SimulatedTable table = new SimulatedTable(equalSegments(1_969, 100), settings(), BYTES_PER_ROW);

        table.comeToRest(1_000);

        assertThat(table.rowCounts()).containsExactly(196_900L);
        assertThat(table.rowsWritten() / 196_900.0).isLessThan(5.5);
    }

    private static Candidate halfTheBytes(Candidate candidate) {
        SegmentInfo s = candidate.segment();
        return new Candidate(
                new SegmentInfo(
                        s.name(),
                        s.partition(),
                        s.rows(),
                        s.bytes() / 2,
                        s.commitVersion(),
                        s.committedAt(),
                        s.timeRange(),
                        s.metadata()),
                candidate.validRows(),
                null);
    }
}
