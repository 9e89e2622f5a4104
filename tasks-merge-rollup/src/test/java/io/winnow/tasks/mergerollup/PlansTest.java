package io.winnow.tasks.mergerollup;

import static io.winnow.tasks.mergerollup.Fixtures.ROLLUP;
import static io.winnow.tasks.mergerollup.Fixtures.TO_OFFLINE;
import static io.winnow.tasks.mergerollup.Fixtures.day;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TimeRange;
import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Watermark;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** It is noon of day 100, and every segment has ten rows. */
class PlansTest {
    private static final String DAILY = "d.bucketTimePeriod=1d";
    private static final String WEEKLY = "w.bucketTimePeriod=7d";
    private static final String ROLLS_UP = "d.mergeType=rollup";
    private static final String MANY = "d.maxNumParallelBuckets=9";
    private static final Map<String, String> PASSED_DAILY = Map.of(Marks.LEVEL, "d");

    private final List<Candidate> segments = new ArrayList<>();

    @Test
    void aBucketIsDueItsBufferAfterItsEnd() {
        add("old", 98.1, 98.9);
        add("young", 99.1, 99.2);

        Plan plan = plan(DAILY, MANY, "d.bufferTimePeriod=13h");

        assertThat(outline(plan)).containsExactly("[old]", "young TOO_YOUNG");
        assertThat(plan.skipped().get(0).eligibleAt()).isEqualTo(day(100).plus(Duration.ofHours(13)));
        assertThat(plan.skipped().get(0).reason()).contains("d.bufferTimePeriod");
        assertThat(outline(plan(DAILY, MANY, "d.bufferTimePeriod=12h"))).containsExactly("[old]", "[young]");
    }

    @Test
    void aBucketCountsOnceHoweverManyPartitionsItHas() {
        add("a", 1, 1);
        add("b", 2, 2);
        segments.add(candidate("c", 1, new TimeRange(day(1), day(1)), Map.of(), null));

        assertThat(outline(plan(DAILY))).containsExactly("[a]", "[c]", "b BUCKET_LIMIT");
        assertThat(outline(plan(DAILY, MANY, "tableMaxNumTasks=2"))).containsExactly("[a]", "[c]", "b TASK_LIMIT");
        assertThat(outline(plan(DAILY, MANY, "tableMaxNumTasks=0"))).containsExactly("[a]", "[c]", "[b]");
    }

    @Test
    void newBucketsComeBeforeLateRowsUnlessAnOrderIsSet() {
        add("late", 1, 1);
        add("done", 1, 1, PASSED_DAILY);
        add("next", 2, 2);
        add("newest", 3, 3);

        assertThat(outline(plan(DAILY, MANY))).containsExactly("[next]", "[newest]", "[done, late]");
        assertThat(outline(plan(DAILY, "searchOrder=OLDEST_FIRST"))).startsWith("[done, late]", "next BUCKET_LIMIT");
        assertThat(outline(plan(DAILY, MANY, "searchOrder=NEWEST_FIRST")))
                .containsExactly("[newest]", "[next]", "[done, late]");
    }

    @Test
    void aLevelWaitsUntilItsWholeBucketHasPassedTheOneBefore() {
        add("ready", 1, 1, PASSED_DAILY);
        add("raw", 2, 2);
        add("week", 0, 6, Map.of(Marks.LEVEL, "w"));
        add("nextWeek", 8, 8, PASSED_DAILY);
        add("thisWeek", 99, 99, PASSED_DAILY);

        Plan plan = plan(WEEKLY, DAILY, "w.maxNumParallelBuckets=2");

        assertThat(outline(plan))
                .containsExactly("[raw]", "[nextWeek]", "week MERGED", "thisWeek MERGED", "ready LOWER_LEVEL_FIRST");
        assertThat(plan.subtasks())
                .extracting(subtask -> subtask.parameters().get("mergeLevel"))
                .containsExactly("d", "w");
        assertThat(plan.skipped().get(1).eligibleAt()).isEqualTo(day(105));
        assertThat(plan.watermarks()).containsExactly(new Watermark("d", day(2), 1), new Watermark("w", day(0), 2));
    }

    @Test
    void theWatermarkCountsEachDueBucketOnceAndEndsAtTheFirstYoungOne() {
        add("done", 1, 1, PASSED_DAILY);
        assertThat(plan(DAILY).watermarks()).containsExactly(new Watermark("d", day(100), 0));

        add("a", 90, 93);
        add("b", 92, 94);
        add("c", 99, 300);
        assertThat(plan(DAILY).watermarks()).containsExactly(new Watermark("d", day(90), 6));
    }

    @Test
    void aWindowReachesAsFarAsNoOtherSegmentDoes() {
        add("long", 1, 20);
        add("inside", 9, 9);

        Plan plan = plan(DAILY, MANY);

        assertThat(outline(plan)).containsExactly("[long]", "inside BUCKET_BUSY");
        assertThat(plan.subtasks().get(0).parameters())
                .containsEntry("windowStart", day(1).toString())
                .containsEntry("windowEnd", day(9).toString());
    }

    @Test
    void aClaimedSegmentHoldsUpItsBucketAndAQuarantinedOneDoesNot() {
        add("a", 1, 1);
        withheld("claimed", 1, Skip.Standing.AWAITING, "CLAIMED");
        add("b", 2, 2);
        withheld("damaged", 2, Skip.Standing.SKIPPED, "QUARANTINED");

        assertThat(outline(plan(DAILY)))
                .containsExactly("[b]", "claimed CLAIMED", "damaged QUARANTINED", "a BUCKET_BUSY");
    }

    @Test
    void aBucketOverTheLimitIsSharedAndFullMergesItAgain() {
        add("done1", 1, 1, PASSED_DAILY);
        add("done2", 1, 1, PASSED_DAILY);
        assertThat(outline(plan(DAILY))).containsExactly("done1 MERGED", "done2 MERGED");
        assertThat(outline(plan(DAILY, "compact_strategy=FULL"))).containsExactly("[done1, done2]");
        assertThat(plan(DAILY, "compact_strategy=FULL", "d.maxNumRecordsPerSegment=19")
                        .subtasks())
                .isEmpty();

        Stream.of("a", "b", "c").forEach(name -> add(name, 1, 1));
        assertThat(outline(plan(DAILY, ROLLS_UP, "d.maxNumRecordsPerTask=20")))
                .containsExactly("[a, b]", "[c]", "done1 MERGED", "done2 MERGED");
    }

    @Test
    void concatenationSparesFullAndCutSegmentsAndARollupCannot() {
        add("full", 1, 1, PASSED_DAILY);
        add("cut", 1, 1, Map.of(Marks.CUT_BY, "ranges"));
        add("late", 1, 1);
        String limit = "d.maxNumRecordsPerSegment=10";

        Plan plan = plan(DAILY, limit);

        assertThat(outline(plan)).containsExactly("[late]", "[cut]", "full MERGED");
        assertThat(plan.subtasks().get(1).parameters()).containsKey("keepsCuts");
        assertThat(outline(plan(DAILY, limit, ROLLS_UP))).containsExactly("[full, cut, late]");
    }

    @Test
    void segmentsWithoutTimeOrMarkedNotToMergeAreLeftOut() {
        segments.add(candidate("timeless", 0, null, Map.of(), null));
        add("spared", 1, 1, Map.of("shouldNotMerge", "true"));
        add("ofAnOldLevel", 1, 1, Map.of(Marks.LEVEL, "gone"));

        assertThat(outline(plan(DAILY)))
                .containsExactly("[ofAnOldLevel]", "timeless NO_TIME", "spared SHOULD_NOT_MERGE");
    }

    @Test
    void theEarliestAndLatestTimesDoNotOverflow() {
        TimeRange all = new TimeRange(Instant.ofEpochMilli(Long.MIN_VALUE), Instant.ofEpochMilli(Long.MAX_VALUE));
        segments.add(candidate("all", 0, all, Map.of(), null));

        Plan plan = plan(DAILY);

        assertThat(plan.subtasks().get(0).parameters()).containsEntry("windowEnd", day(100).toString());
        assertThat(plan.watermarks().get(0).at().toEpochMilli()).isEqualTo(Long.MIN_VALUE);
    }

    @Test
    void aMoveTakesEveryBucketThatEndedTwoDaysAgo() {
        add("a", 1, 1);
        add("b", 97.9, 97.9, PASSED_DAILY);
        add("c", 98, 98);

        Plan plan = Fixtures.plan(TO_OFFLINE, Fixtures.events().build(), segments, Fixtures.settings(TO_OFFLINE));

        assertThat(outline(plan)).containsExactly("[a]", "[b]", "c TOO_YOUNG");
        assertThat(plan.watermarks()).containsExactly(new Watermark("", day(1), 2));
    }

    private void add(String name, double firstDay, double lastDay) {
        add(name, firstDay, lastDay, Map.of());
    }

    private void add(String name, double firstDay, double lastDay, Map<String, String> marks) {
        segments.add(candidate(name, 0, new TimeRange(day(firstDay), day(lastDay)), marks, null));
    }

    private void withheld(String name, double day, Skip.Standing standing, String code) {
        Skip skip = new Skip(name, standing, code, "The framework says so.", null);
        segments.add(candidate(name, 0, new TimeRange(day(day), day(day)), Map.of(), skip));
    }

    private Candidate candidate(String name, int partition, TimeRange range, Map<String, String> marks, Skip withheld) {
        return new Candidate(
                new SegmentInfo(name, partition, 10, 100, segments.size(), Fixtures.NOW, range, marks),
                OptionalLong.of(10),
                withheld);
    }

    private Plan plan(String... settings) {
        return Fixtures.plan(ROLLUP, Fixtures.events().build(), segments, Fixtures.settings(ROLLUP, settings));
    }

    private static List<String> outline(Plan plan) {
        return Stream.concat(
                        plan.subtasks().stream().map(subtask -> subtask.inputs().toString()),
                        plan.skipped().stream().map(skip -> skip.segment() + " " + skip.code()))
                .toList();
    }
}
