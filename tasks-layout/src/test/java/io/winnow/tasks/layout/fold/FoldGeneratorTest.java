package io.winnow.tasks.layout.fold;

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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldGeneratorTest {
    private static final Instant START = Instant.parse("2024-06-01T00:00:00Z");
    private static final TableInfo TABLE =
            TableInfo.builder("events", TableType.REALTIME, List.of()).build();
    private static final int HOUR = 3_600;

    private final List<Candidate> segments = new ArrayList<>();
    private final Map<String, String> settings =
            new HashMap<>(Map.of("numSegmentsPerFold", "3", "maxNumRecordsPerSegment", "1000", "maxOpenPeriod", "1h"));

    @Test
    void segmentsOfLikeSizeAreFoldedAndALargerOneWaits() {
        open("large", 0, 500);
        open("a", 5, 10);
        open("b", 10, 26);
        open("c", 15, 9);

        Plan plan = planAt(20);

        assertThat(inputs(plan)).containsExactly(List.of("a", "b", "c"));
        assertThat(plan.subtasks().get(0).parameters()).containsEntry(FoldExecutor.OPEN_SINCE, millis(5));
        assertThat(plan.skipped())
                .extracting(Skip::segment, Skip::code, Skip::eligibleAt)
                .containsExactly(tuple("large", "TOO_FEW", START.plusSeconds(HOUR)));
    }

    @Test
    void theTailIsFoldedForGoodOnceTheTimeHasPassed() {
        open("large", 0, 500);
        open("a", HOUR - 1, 10);
        assertThat(planAt(HOUR - 1).subtasks()).isEmpty();
        open("next", HOUR, 10);

        Plan plan = planAt(HOUR);

        assertThat(inputs(plan)).containsExactly(List.of("large", "a"));
        assertThat(plan.subtasks().get(0).parameters()).doesNotContainKey(FoldExecutor.OPEN_SINCE);
    }

    @Test
    void noOutputExceedsTheRowsAndALargeAppendIsNotRewritten() {
        open("a", 0, 900);
        open("b", 1, 100);
        open("c", 2, 1);
        open("huge", 3, 5_000);

        Plan plan = planAt(4);

        assertThat(inputs(plan)).containsExactly(List.of("a", "b"));
        assertThat(plan.skipped()).extracting(Skip::code).containsExactly("ALONE", "ALONE");
    }

    @Test
    void bytesCountInProportionToTheValidRows() {
        settings.put("desiredSegmentSize", "3000");
        add("halfValid", 0, mark(0), 400, OptionalLong.of(200), null);
        open("b", 1, 90);
        assertThat(planAt(2).subtasks()).isEmpty();
        open("c", 2, 11);

        assertThat(inputs(planAt(3))).containsExactly(List.of("halfValid", "b"));
    }

    @Test
    void partitionsAreNeverMixed() {
        for (int second = 0; second < 4; second++) {
            add("s" + second, second % 2, mark(second), 10, OptionalLong.of(10), null);
        }

        assertThat(inputs(planAt(HOUR + 1))).containsExactly(List.of("s0", "s2"), List.of("s1", "s3"));
    }

    @ParameterizedTest
    @ValueSource(strings = {Marks.CUT_BY, Marks.LEVEL})
    void onlyOpenSegmentsAreFoldedOrDropped(String note) {
        add("upload", 0, Map.of(), 10, OptionalLong.of(10), null);
        add("emptiedOutput", 0, Map.of(Marks.LAST_WRITE, "1"), 10, OptionalLong.of(0), null);
        add("checked", 0, Map.of(Marks.OPEN_SINCE, millis(0), note, "x"), 10, OptionalLong.of(10), null);
        add("emptied", 0, mark(0), 10, OptionalLong.of(0), null);
        open("a", 1, 10);

        Plan plan = planAt(2 * HOUR);

        assertThat(plan.subtasks()).isEmpty();
        assertThat(plan.drop()).containsExactly("emptied");
        assertThat(plan.skipped()).extracting(Skip::code).containsExactly("FINAL", "FINAL", "FINAL", "ALONE");
    }

    @Test
    void aClaimHoldsBackOnlyTheLastFoldOfItsOwnSpan() {
        withheld("claimed", Skip.Standing.AWAITING, "CLAIMED");
        open("large", 1, 500);
        List.of("a", "b", "c").forEach(name -> open(name, 2, 10));
        open("x", HOUR, 10);
        open("y", HOUR, 10);

        Plan plan = planAt(2 * HOUR);

        assertThat(inputs(plan)).containsExactly(List.of("a", "b", "c"), List.of("x", "y"));
        assertThat(plan.skipped()).extracting(Skip::code).containsExactly("CLAIMED", "NEIGHBOURS_BUSY");
    }

    @Test
    void aDeadLetterIsLeftBehindAndAnUncountedSegmentIsAwaited() {
        withheld("dead", Skip.Standing.SKIPPED, "DEAD_LETTER");
        open("a", 1, 10);
        open("b", 2, 10);
        assertThat(inputs(planAt(2 * HOUR))).containsExactly(List.of("a", "b"));

        add("uncounted", 0, mark(3), 10, OptionalLong.empty(), null);
        assertThat(planAt(2 * HOUR).subtasks()).isEmpty();
    }

    @Test
    void aBacklogIsFoldedAHundredAtATimeAndStaysOpen() {
        for (int second = 0; second < 250; second++) {
            open("s" + second, second, 1);
        }

        List<Subtask> subtasks = planAt(2 * HOUR).subtasks();

        assertThat(subtasks)
                .extracting(
                        subtask -> subtask.inputs().size(),
                        subtask -> subtask.parameters().get(FoldExecutor.OPEN_SINCE))
                .containsExactly(tuple(100, millis(0)), tuple(100, millis(100)), tuple(50, millis(200)));
    }

    @Test
    void aClosedSpanTooLongToSealIsFoldedEvenIfNoTierIsFull() {
        settings.putAll(Map.of("numSegmentsPerFold", "100", "maxNumRecordsPerSegment", "1000000"));
        for (int second = 0; second < 120; second++) {
            open("s" + second, second, second % 2 == 0 ? 1 : 100);
        }

        assertThat(planAt(HOUR - 1).subtasks()).isEmpty();
        assertThat(inputs(planAt(HOUR))).extracting(List::size).containsExactly(60, 60);
    }

    @Test
    void itCanBeTurnedOff() {
        settings.put("enabled", "false");
        open("a", 0, 10);
        open("b", 1, 10);

        assertThat(planAt(2 * HOUR).skipped()).extracting(Skip::code).containsExactly("DISABLED", "DISABLED");
    }

    private void open(String name, int second, long rows) {
        add(name, 0, mark(second), rows, OptionalLong.of(rows), null);
    }

    private void withheld(String name, Skip.Standing standing, String code) {
        add(name, 0, mark(0), 10, OptionalLong.of(10), new Skip(name, standing, code, "", null));
    }

    /** A row takes ten bytes. */
    private void add(
            String name, int partition, Map<String, String> marks, long rows, OptionalLong valid, Skip withheld) {
        segments.add(new Candidate(
                new SegmentInfo(name, partition, rows, 10 * rows, segments.size(), START, null, marks),
                valid,
                withheld));
    }

    private Plan planAt(int second) {
        StreamFoldTask task = new StreamFoldTask();
        return task.generator()
                .plan(new PlanRequest(
                        TABLE, segments, TaskSettings.parse(task.settings(), settings), START.plusSeconds(second)));
    }

    private static Map<String, String> mark(int second) {
        return Map.of(Marks.OPEN_SINCE, millis(second));
    }

    private static String millis(int second) {
        return Long.toString(START.plusSeconds(second).toEpochMilli());
    }

    private static List<List<String>> inputs(Plan plan) {
        return plan.subtasks().stream().map(Subtask::inputs).toList();
    }
}
