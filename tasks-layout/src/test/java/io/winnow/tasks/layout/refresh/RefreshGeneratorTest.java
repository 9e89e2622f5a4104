package io.winnow.tasks.layout.refresh;

import static io.winnow.tasks.layout.refresh.Fixtures.allValid;
import static io.winnow.tasks.layout.refresh.Fixtures.events;
import static io.winnow.tasks.layout.refresh.Fixtures.segment;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.ColumnChange;
import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RefreshGeneratorTest {
    private static final String DAILY = "segmentGranularity=DAY";
    private static final String RANGES = "partitionDimensions=a targetRowsPerSegment=1000000";
    private static final String FULL = " compact_strategy=full";

    @Test
    void namesEachDifferenceWithBothValues() {
        TableInfo table = events().columnChanges(List.of(
                        new ColumnChange(ColumnChange.Kind.ADDED, "b"),
                        new ColumnChange(ColumnChange.Kind.DROPPED, "old"),
                        new ColumnChange(ColumnChange.Kind.WIDENED, "a")))
                .build();
        Map<String, String> marks = Fixtures.marks("segmentGranularity=HOUR filter=a>1", new RunMark("r", 5));
        marks.put(Marks.COLUMNS, "1");

        Plan plan = Fixtures.plan(
                table,
                DAILY + " codec=gzip filter=a>2 order_strategy=zorder order_by=a,b",
                List.of(allValid(segment("s", 5, 0, 0, marks))));

        assertThat(plan.subtasks().get(0).parameters())
                .containsEntry("differs", "segmentGranularity,order_by,codec,columns,filter")
                .containsEntry(
                        "why",
                        "segmentGranularity is P1D, and the segment has PT1H."
                                + " order_by is zorder(a,b), and the segment has none."
                                + " codec is gzip, and the segment has zstd:1."
                                + " Column old was dropped. Column a was widened."
                                + " This filter has not been applied to it.");
    }

    @Test
    void whatIsNotDeclaredIsNotCompared() {
        Map<String, String> marks =
                Fixtures.marks(DAILY + " filter=a>1 order_strategy=hilbert order_by=a,b", new RunMark("r", 5));
        marks.put(Marks.CODEC, "gzip");

        assertThat(codes(plan("", segment("laidOut", 5, 0, 0, marks), appended("plain", 5, 0, 3))))
                .containsExactly("UP_TO_DATE", "UP_TO_DATE");
    }

    @Test
    void anyTasksSortByTheSortedColumnCounts() {
        Plan plan = Fixtures.plan(
                events().sortedColumn("a").build(),
                "",
                List.of(
                        allValid(segment("merged", 5, 0, 0, Map.of(Marks.SORTED_BY, "a"))),
                        allValid(segment("older", 5, 0, 0, Map.of(Marks.SORTED_BY, "b")))));

        assertThat(inputs(plan)).containsExactly("older");
        assertThat(plan.subtasks().get(0).parameters())
                .containsEntry("why", "sortedColumn is a, and the segment has b.");
    }

    @Test
    void plansTheNewestFirstUnlessTheSearchOrderSaysOtherwise() {
        SegmentInfo[] segments = {appended("tue", 5, 1, 1), appended("mon", 5, 0, 0), appended("wed", 5, 2, 2)};

        assertThat(inputs(plan("codec=lz4", segments))).containsExactly("wed", "tue", "mon");
        Plan oldest = plan(DAILY + " searchOrder=oldest_first tableMaxNumTasks=2", segments);
        assertThat(inputs(oldest)).containsExactly("mon", "tue");
        assertThat(codes(oldest)).containsExactly("TASK_LIMIT");
    }

    @Test
    void segmentsThatShareABucketAreCutTogether() {
        assertThat(inputs(plan(
                        DAILY,
                        appended("a", 5, 0, 1),
                        appended("b", 5, 1, 2),
                        appended("c", 5, 2, 2),
                        appended("d", 5, 3, 3),
                        appended("e", 5, 3, 3))))
                .containsExactly("d e", "a b", "c");
    }

    @Test
    void segmentsAreNotGatheredIntoMoreOutputsThanASubtaskMayWrite() {
        SegmentInfo[] chain = {appended("a", 400, 0, 30), appended("b", 400, 30, 60), appended("c", 400, 60, 90)};

        assertThat(inputs(plan(DAILY, chain))).containsExactly("a b c");
        assertThat(inputs(plan("segmentGranularity=HOUR", chain))).containsExactly("c", "a b");
        assertThat(inputs(plan("maxRowsPerSegment=1", chain))).containsExactly("c", "a b");
    }

    @Test
    void minorSparesALargeRunAndFullDoesNot() {
        SegmentInfo[] segments = {
            cut("big1", 1_000_000, RANGES, new RunMark("big", 2_000_000)),
            cut("big2", 1_000_000, RANGES, new RunMark("big", 2_000_000)),
            cut("small", 500, RANGES, new RunMark("small", 500)),
            appended("new", 5, 0, 0)
        };

        Plan minor = plan(RANGES, segments);
        assertThat(inputs(minor)).containsExactly("new small");
        assertThat(codes(minor)).containsExactly("NOT_WORTH_COMBINING", "NOT_WORTH_COMBINING");
        assertThat(inputs(plan(RANGES + FULL, segments))).containsExactly("new small big1 big2");
        assertThat(codes(plan(RANGES + FULL + " maxNumRecordsPerTask=2000000", segments)))
                .containsExactly("OVER_LIMIT", "OVER_LIMIT");
    }

    @Test
    void aNewCodecLeavesARunsBoundsAsTheyAre() {
        RunMark run = new RunMark("r", 2_000_000);

        Plan plan = plan(RANGES + " codec=lz4", cut("s1", 1_000_000, RANGES, run), cut("s2", 1_000_000, RANGES, run));

        assertThat(inputs(plan)).containsExactly("s1", "s2");
        assertThat(plan.subtasks())
                .allSatisfy(subtask ->
                        assertThat(Job.of(subtask.parameters()).cut()).isFalse());
    }

    @Test
    void withoutAnOrderOnlySegmentsThatMakeFewerAreCombined() {
        String settings = "maxRowsPerSegment=100";
        RunMark run = new RunMark("r", 270);
        SegmentInfo[] segments = {
            cut("full", 100, settings, run), cut("most", 70, settings, run), cut("few", 20, settings, run)
        };

        assertThat(inputs(plan(settings, segments))).isEmpty();
        assertThat(inputs(plan(settings + FULL, segments))).containsExactly("few most");
    }

    @Test
    void aRunThatLostHalfItsRowsIsCutAgainButNotWhilePartOfItIsWithheld() {
        RunMark run = new RunMark("r", 3_000_000);
        List<Candidate> quarters = Stream.of("s1", "s2", "s3")
                .map(name -> allValid(cut(name, 250_000, RANGES, run)))
                .collect(Collectors.toCollection(ArrayList::new));

        assertThat(inputs(Fixtures.plan(events().build(), RANGES, quarters))).containsExactly("s1 s2 s3");

        Skip claimed = new Skip("s3", Skip.Standing.AWAITING, "CLAIMED", "", null);
        quarters.set(2, new Candidate(quarters.get(2).segment(), OptionalLong.of(250_000), claimed));
        assertThat(codes(Fixtures.plan(events().build(), RANGES, quarters)))
                .containsExactly("CLAIMED", "RUN_WITHHELD", "RUN_WITHHELD");
    }

    @Test
    void rolledUpSegmentsAreNotCombinedWithOthers() {
        Map<String, String> rolledUp = Map.of(Marks.LEVEL, "1day");

        assertThat(inputs(plan(
                        "segmentGranularity=MONTH",
                        segment("mon", 5, 0, 0, rolledUp),
                        segment("tue", 5, 1, 1, rolledUp),
                        appended("wed", 5, 2, 2))))
                .containsExactly("wed", "mon tue");
    }

    @Test
    void onlyFullRewritesASegmentForItsSupersededRows() {
        List<Candidate> worn = List.of(new Candidate(appended("s", 5, 0, 0), OptionalLong.of(4), null));

        assertThat(inputs(Fixtures.plan(events().build(), "", worn))).isEmpty();
        assertThat(Fixtures.plan(events().build(), FULL, worn).subtasks().get(0).parameters())
                .containsEntry("differs", "compact_strategy")
                .containsEntry("dropSuperseded", "true");
    }

    private static SegmentInfo appended(String name, long rows, int firstDay, int lastDay) {
        return segment(name, rows, firstDay, lastDay, Map.of());
    }

    private static SegmentInfo cut(String name, long rows, String settings, RunMark run) {
        return segment(name, rows, 0, 0, Fixtures.marks(settings, run));
    }

    private static Plan plan(String settings, SegmentInfo... segments) {
        return Fixtures.plan(
                events().build(),
                settings,
                Arrays.stream(segments).map(Fixtures::allValid).toList());
    }

    private static List<String> inputs(Plan plan) {
        return plan.subtasks().stream()
                .map(subtask -> String.join(" ", subtask.inputs()))
                .toList();
    }

    private static List<String> codes(Plan plan) {
        return plan.skipped().stream().map(Skip::code).toList();
    }
}
