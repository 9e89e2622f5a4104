package io.winnow.minion;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.wire.Attempt;
import io.winnow.cluster.wire.AttemptReport;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class DiariesTest {
    private final Diaries diaries = new Diaries(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));

    @Test
    void manyReportsOfProgressMakeFewEvents() {
        Diary diary = diaries.begin("subtask");
        for (int report = 0; report < 3_000; report++) {
            diary.advance(new Attempt.Progress("merging", 20 + report / 100, null));
        }
        diary.succeeded();

        assertThat(diary.report().progress())
                .map(AttemptReport.Event::status)
                .containsExactly(
                        "Task started",
                        "Task is merging, 20% done",
                        "Task is merging, 30% done",
                        "Task is merging, 40% done",
                        "Task succeeded in 0ms");
    }

    @Test
    void oldAttemptsAreForgottenUnlessTheyStillRun() {
        diaries.begin("running");
        for (int index = 0; index <= Diaries.KEPT_AFTER_END; index++) {
            diaries.begin("ended" + index).succeeded();
        }
        diaries.begin("newest");

        assertThat(diaries.reports())
                .containsKeys("running", "ended1", "newest")
                .doesNotContainKey("ended0");
    }
}
