package io.winnow.controller.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.table.state.RunMark;
import io.winnow.table.state.TaskControl;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommitTriggerTest {
    /** A run was requested after 6 appends at second 0, and the last one to complete began after 4. */
    @ParameterizedTest
    @CsvSource({
        "NUM_COMMITS, 6, 0, false",
        "NUM_COMMITS, 7, 0, true",
        "NUM_COMMITS_AFTER_LAST_REQUEST, 8, 999, false",
        "NUM_COMMITS_AFTER_LAST_REQUEST, 9, 0, true",
        "TIME_ELAPSED, 99, 59, false",
        "TIME_ELAPSED, 6, 60, true",
        "NUM_AND_TIME, 7, 59, false",
        "NUM_AND_TIME, 6, 60, false",
        "NUM_AND_TIME, 7, 60, true",
        "NUM_OR_TIME, 6, 59, false",
        "NUM_OR_TIME, 7, 0, true",
        "NUM_OR_TIME, 6, 60, true"
    })
    void threeAppendsAndAMinute(CommitTrigger.Strategy strategy, long appends, long second, boolean due) {
        TaskControl control =
                new TaskControl(false, Map.of(), new RunMark(6, Instant.EPOCH), new RunMark(4, Instant.EPOCH));
        assertThat(new CommitTrigger(strategy, 3, Duration.ofMinutes(1))
                        .isDue(appends, control, Instant.ofEpochSecond(second)))
                .isEqualTo(due);
    }

    @Test
    void theStrategyFollowsFromWhatIsSet() {
        assertThat(of(Map.of())).isEmpty();
        assertThat(of(Map.of("triggerCommits", "5")).orElseThrow().inWords()).isEqualTo("after every 5 appends");
        assertThat(of(Map.of("triggerPeriod", "90m")).orElseThrow().inWords()).isEqualTo("every 1 hour 30 minutes");
        assertThat(of(Map.of("triggerCommits", "1", "triggerPeriod", "2d"))
                        .orElseThrow()
                        .inWords())
                .isEqualTo("after every append or every 2 days, whichever comes first");
    }

    @Test
    void aSettingThatTheStrategyWouldIgnoreIsRefused() {
        assertThatThrownBy(() ->
                        of(Map.of("triggerStrategy", "time_elapsed", "triggerCommits", "5", "triggerPeriod", "1h")))
                .hasMessage("triggerStrategy TIME_ELAPSED goes without triggerCommits and with triggerPeriod");
    }

    private static Optional<CommitTrigger> of(Map<String, String> given) {
        return CommitTrigger.of(CommonSettings.parse(given));
    }
}
