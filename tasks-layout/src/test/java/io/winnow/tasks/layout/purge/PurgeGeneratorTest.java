package io.winnow.tasks.layout.purge;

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
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PurgeGeneratorTest {
    private static final Instant NOW = Instant.parse("2024-06-01T00:00:00Z");
    private static final TableInfo TABLE =
            TableInfo.builder("users", TableType.REALTIME, List.of()).build();
    private static final long LAST_REMOVAL = 50;

    @Test
    void uncheckedSegmentsGoFirstAndACheckLastsForThePeriodAndTheRule() {
        Plan plan = plan(
                Map.of(),
                segment("fresh", 1, 10, mark("id = 1", 13, 0)),
                segment("otherRule", 1, 10, mark("id = 2", 1, 0)),
                segment("due", 1, 10, mark("id = 1", 14, 0)),
                segment("unchecked", 1, 10, Map.of("PurgeTask.time", "garbled")),
                segment("emptied", 1, 0, Map.of()));

        assertThat(plan.subtasks()).flatMap(Subtask::inputs).containsExactly("unchecked", "due", "otherRule");
        assertThat(plan.drop()).containsExactly("emptied");
        assertThat(plan.skipped())
                .extracting(Skip::segment, Skip::code, Skip::eligibleAt)
                .containsExactly(tuple("fresh", "PURGED", NOW.plus(Duration.ofDays(1))));
    }

    @ParameterizedTest
    @CsvSource({
        "appended, 49, 9, 49, true",
        "appended, 49, 9, 50, false",
        "appended, 49, 10, 0, false",
        "appended, 51, 9, 0, false",
        "rewritten, 51, 9, 0, true",
        "rewritten, 51, 9, 50, false"
    })
    void supersededRowsGoOnlyIfTheyMayBeOlderThanARemoval(
            String name, long version, long valid, String removalsThrough, String dropped) {
        Map<String, String> metadata = new HashMap<>(Map.of("PurgeTask.removalsThrough", removalsThrough));
        if (name.equals("rewritten")) {
            metadata.put(Marks.LAST_WRITE, "1");
        }

        Plan plan = plan(Map.of(), segment(name, version, valid, metadata));

        assertThat(plan.subtasks().get(0).parameters())
                .containsEntry("dropSuperseded", dropped)
                .containsEntry("removalsThrough", "50");
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "0, 2", "-1, 2"})
    void aLimitOfZeroOrLessIsNone(String limit, int subtasks) {
        Plan plan =
                plan(Map.of("tableMaxNumTasks", limit), segment("a", 1, 10, Map.of()), segment("b", 2, 10, Map.of()));

        assertThat(plan.subtasks()).hasSize(subtasks);
        assertThat(plan.skipped())
                .hasSize(2 - subtasks)
                .allMatch(skip -> skip.code().equals("TASK_LIMIT"));
    }

    private static TaskSettings settings(String predicate, Map<String, String> others) {
        Map<String, String> given = new HashMap<>(others);
        given.put("predicate", predicate);
        return TaskSettings.parse(PurgeSettings.DECLARED, given);
    }

    private static Plan plan(Map<String, String> settings, Candidate... segments) {
        return new PurgeGenerator()
                .plan(new PlanRequest(TABLE, List.of(segments), settings("id = 1", settings), NOW, null, LAST_REMOVAL));
    }

    private static Map<String, String> mark(String predicate, int daysAgo, long removalsThrough) {
        String rule = PurgeSettings.from(settings(predicate, Map.of())).fingerprint();
        return new PurgeMark(rule, NOW.minus(Duration.ofDays(daysAgo)), removalsThrough).metadata();
    }

    /** It stores ten rows. */
    private static Candidate segment(String name, long version, long valid, Map<String, String> metadata) {
        return new Candidate(
                new SegmentInfo(name, 0, 10, 1_000, version, NOW, null, metadata), OptionalLong.of(valid), null);
    }
}
