package io.winnow.controller.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Subtask;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanCheckTest {
    private static final Skip HELD = new Skip("held", Skip.Standing.SKIPPED, "EXCLUDED", "Excluded.", null);
    private static final List<Candidate> CANDIDATES =
            List.of(candidate("a", 0, null), candidate("b", 1, null), candidate("held", 0, HELD));

    @Test
    void everySegmentGetsAReasonAndTheFrameworksOwnWins() {
        Skip wrong = new Skip("held", Skip.Standing.COMPACTED, "FINE", "Fine.", null);
        Plan plan = PlanCheck.completed(new Plan(List.of(), List.of("a"), List.of(wrong)), CANDIDATES, "Merge");
        assertThat(plan.skipped())
                .extracting(skip -> skip.segment() + " " + skip.code())
                .containsExactly("b NOT_CHOSEN", "held EXCLUDED");
    }

    @ParameterizedTest
    @CsvSource({
        "a b, not of exactly one partition",
        "a a, work on a",
        "held, work on held",
        "gone, work on gone",
        "'', not of exactly one partition"
    })
    void aSubtaskTakesFreeSegmentsOfOnePartition(String inputs, String words) {
        Subtask subtask = new Subtask(inputs.isEmpty() ? List.of() : List.of(inputs.split(" ")), Map.of());
        assertThatThrownBy(() ->
                        PlanCheck.completed(new Plan(List.of(subtask), List.of(), List.of()), CANDIDATES, "Merge"))
                .hasMessageContainingAll("Merge planned", words);
    }

    private static Candidate candidate(String name, int partition, Skip withheld) {
        return new Candidate(
                new SegmentInfo(name, partition, 1, 1, 1, Instant.EPOCH, null, Map.of()), OptionalLong.of(1), withheld);
    }
}
