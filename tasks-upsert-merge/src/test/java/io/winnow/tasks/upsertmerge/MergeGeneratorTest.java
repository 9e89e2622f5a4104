package io.winnow.tasks.upsertmerge;

import static io.winnow.tasks.upsertmerge.Fixtures.LONG_AGO;
import static io.winnow.tasks.upsertmerge.Fixtures.NOW;
import static io.winnow.tasks.upsertmerge.Fixtures.assertSkipped;
import static io.winnow.tasks.upsertmerge.Fixtures.equalSegments;
import static io.winnow.tasks.upsertmerge.Fixtures.inputs;
import static io.winnow.tasks.upsertmerge.Fixtures.plan;
import static io.winnow.tasks.upsertmerge.Fixtures.segment;
import static io.winnow.tasks.upsertmerge.Fixtures.settings;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.tasks.upsertmerge.Fixtures.Draft;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MergeGeneratorTest {
    @Test
    void dropsEmptiedSegmentsOfAnyAgeAndMergesAcrossThem() {
        Plan plan = plan(
                settings(),
                segment("a", 9),
                segment("old", 9).valid(0),
                segment("b", 9),
                segment("new", 9).valid(0).ending(NOW).committedAt(NOW));

        assertThat(plan.drop()).containsExactly("old", "new");
        assertThat(inputs(plan)).containsExactly("a b");
    }

    @Test
    void severalGroupsOfOnePartitionCatchUpOnABacklog() {
        Plan plan = plan(settings("maxNumSegmentsPerTask=2", "maxNumGroupsPerPartition=2"), equalSegments(6, 9));

        assertThat(plan.subtasks()).hasSize(2);
        assertThat(plan.skipped()).extracting(Skip::code).containsExactly("LOWER_GAIN", "LOWER_GAIN");
    }

    @Test
    void anUncountedSegmentStaysAndEndsARun() {
        Plan plan = plan(settings(), segment("a", 9), segment("x", 9).uncounted(), segment("b", 9));

        assertThat(plan.drop()).isEmpty();
        assertThat(plan.subtasks()).isEmpty();
        assertSkipped(plan, "x", "VALID_ROWS_UNKNOWN", "No server");
        assertSkipped(plan, "a", "TOO_FEW_SEGMENTS", "minNumSegmentsPerTask (2)");
    }

    @Test
    void aClaimedSegmentStaysEvenIfEmptyAndItsPartitionStillMerges() {
        Plan plan =
                plan(settings(), segment("a", 9), segment("x", 9).valid(0).claimed(), segment("b", 9), segment("c", 9));

        assertThat(plan.drop()).isEmpty();
        assertThat(inputs(plan)).containsExactly("b c");
        assertSkipped(plan, "x", "CLAIMED", "Task_7_0");
    }

    @Test
    void ageCountsFromTheEarlierOfEndTimeAndCommit() {
        Instant hourAgo = NOW.minusSeconds(3_600);
        Plan plan = plan(
                settings("bufferTimePeriod=36h"),
                segment("ended", 9).ending(hourAgo).committedAt(NOW),
                segment("future", 9).ending(NOW.plusSeconds(999_999)).committedAt(hourAgo),
                segment("timeless", 9).ending(null).committedAt(hourAgo));

        assertThat(plan.skipped())
                .hasSize(3)
                .allSatisfy(skip -> assertThat(skip)
                        .isEqualTo(new Skip(
                                skip.segment(),
                                Skip.Standing.SKIPPED,
                                "TOO_YOUNG",
                                "It is younger than bufferTimePeriod (1d12h).",
                                NOW.plus(Duration.ofHours(35)))));
    }

    @Test
    void aSegmentIsOldEnoughAtItsEligibleInstant() {
        Instant cutoff = NOW.minus(Duration.ofDays(2));
        Plan plan = plan(
                settings(),
                segment("a", 9),
                segment("b", 9).ending(cutoff).committedAt(NOW),
                segment("c", 9).ending(cutoff.plusMillis(1)).committedAt(NOW));

        assertThat(inputs(plan)).containsExactly("a b");
    }

    @Test
    void aYoungSegmentDoesNotEndARun() {
        Plan plan = plan(
                settings(),
                segment("a", 9),
                segment("young", 9).ending(NOW).committedAt(NOW),
                segment("b", 9).ending(NOW.plusSeconds(1)));

        assertThat(inputs(plan)).containsExactly("a b");
    }

    @Test
    void ordersByEndTimeThenByCommit() {
        Plan plan =
                plan(settings(), segment("late", 9).ending(LONG_AGO.plusSeconds(1)), segment("z", 9), segment("a", 9));

        assertThat(inputs(plan)).containsExactly("z a late");
    }

    @ParameterizedTest
    @CsvSource({
        "maxNumSegmentsPerTask=3, a b c", "maxNumSegmentsPerTask=2, a b",
        "maxNumRecordsPerSegment=150, a b c", "maxNumRecordsPerSegment=149, a b",
        "maxNumRecordsPerTask=300, a b c", "maxNumRecordsPerTask=299, a b",
        "outputSegmentMaxSize=15000, a b c", "outputSegmentMaxSize=14999, a b",
    })
    void aGroupMayReachALimitButNotPassIt(String limit, String group) {
        Plan plan = plan(
                settings(limit),
                segment("a", 100).valid(50),
                segment("b", 100).valid(50),
                segment("c", 100).valid(50),
                segment("d", 100).valid(50));

        assertThat(inputs(plan)).containsExactly(group);
    }

    @ParameterizedTest
    @CsvSource({
        "maxNumRecordsPerSegment=99, valid rows than maxNumRecordsPerSegment (99)",
        "maxNumRecordsPerTask=99, stored rows than maxNumRecordsPerTask (99)",
        "outputSegmentMaxSize=9K, bytes than outputSegmentMaxSize (9KB)",
        "outputSegmentMaxSize=4999, bytes than outputSegmentMaxSize (4999 bytes)",
    })
    void namesTheLimitThatKeepsNeighboursApart(String limit, String words) {
        assertSkipped(plan(settings(limit), segment("a", 50), segment("b", 50)), "a", "OVER_LIMIT", words);
    }

    @Test
    void aGroupThatIsTooShortGivesUpOnlyItsFirstSegment() {
        Plan plan = plan(
                settings("minNumSegmentsPerTask=3", "maxNumRecordsPerSegment=100"),
                segment("a", 90),
                segment("b", 10),
                segment("c", 10),
                segment("d", 10));

        assertThat(inputs(plan)).containsExactly("b c d");
    }

    @Test
    void ranksByGainPerRowWrittenNotByInvalidRows() {
        Plan plan = plan(
                settings("maxNumSegmentsPerTask=2"),
                segment("a", 5_000).valid(4_900),
                segment("b", 5_000),
                segment("c", 10),
                segment("d", 10));

        assertThat(inputs(plan)).containsExactly("c d");
        assertSkipped(plan, "a", "LOWER_GAIN", "Partition 0");
    }

    @Test
    void thePartitionsWithMostGainGoFirst() {
        Draft[] segments = {
            segment("a", 9), segment("b", 9),
            segment("c", 12).valid(9).inPartition(1), segment("d", 9).inPartition(1),
            segment("e", 90).valid(9).inPartition(2), segment("f", 9).inPartition(2)
        };

        assertThat(inputs(plan(settings(), segments))).containsExactly("e f", "c d", "a b");
        assertThat(plan(settings("tableMaxNumTasks=-1"), segments).subtasks()).hasSize(3);
        Plan limited = plan(settings("tableMaxNumTasks=2"), segments);
        assertThat(inputs(limited)).containsExactly("e f", "c d");
        assertSkipped(limited, "a", "TASK_LIMIT", "tableMaxNumTasks (2)");
    }

    @Test
    void tinySegmentsMergeBesideALargeCleanOne() {
        Plan plan = plan(
                settings(),
                segment("a", 5),
                segment("b", 5),
                segment("large", 100_000),
                segment("c", 9).valid(1),
                segment("d", 5));

        assertThat(inputs(plan)).containsExactly("c d");
        assertSkipped(plan, "large", "LARGE_AND_CLEAN", "100000 rows");
        assertSkipped(plan, "a", "LOWER_GAIN", "Partition 0");
    }

    @ParameterizedTest
    @CsvSource({"100000, 100000, 9999, 0", "100000, 100000, 10000, 1", "99999, 99999, 1, 1", "100001, 100000, 1, 1"})
    void sparesOnlyASegmentThatIsLargeCleanAndWouldBarelyGrow(long rows, long valid, long neighbourRows, int subtasks) {
        assertThat(plan(settings(), segment("a", rows).valid(valid), segment("b", neighbourRows))
                        .subtasks())
                .hasSize(subtasks);
    }

    @Test
    void rewritesALargeCleanSegmentIfANeighbourCannotOtherwiseShedInvalidRows() {
        Draft large = segment("large", 100_000);
        Draft dirty = segment("dirty", 9).valid(5);

        assertThat(inputs(plan(settings(), dirty, large))).containsExactly("dirty large");
        assertThat(inputs(plan(settings(), large, dirty))).containsExactly("large dirty");
    }

    @Test
    void fillsAfreshAfterASparedSegment() {
        Plan plan = plan(
                settings("maxNumSegmentsPerTask=2"),
                segment("large", 100_000),
                segment("a", 9).valid(5),
                segment("b", 5));

        assertThat(inputs(plan)).containsExactly("a b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1MB", "512KB"})
    void aCleanSegmentThatFilledTheSizeLimitEndsARun(String limit) {
        Plan plan = plan(
                settings("outputSegmentMaxSize=" + limit),
                segment("a", 9),
                segment("x", 9).cutAt("1048576"),
                segment("b", 9));

        assertThat(plan.subtasks()).isEmpty();
        assertSkipped(plan, "x", "FULL", "outputSegmentMaxSize (" + limit + ")");
    }

    @ParameterizedTest
    @CsvSource({
        "outputSegmentMaxSize=1MB, 1048576, 8",
        "outputSegmentMaxSize=1048577, 1048576, 9",
        "bufferTimePeriod=2d, 1048576, 9",
        "outputSegmentMaxSize=1MB, garbled, 9"
    })
    void aMarkDoesNotHoldForInvalidRowsOrALargerLimit(String setting, String mark, long valid) {
        assertThat(inputs(plan(settings(setting), segment("x", 9).valid(valid).cutAt(mark), segment("b", 9))))
                .containsExactly("x b");
    }

    @ParameterizedTest
    @Timeout(10)
    @CsvSource({"2, 10, 5000000, 10", "2, 100000, 5000000, 100000", "50000, 100000, 499999, 0"})
    void plansAHundredThousandSegmentsQuickly(int min, int max, int maxRows, int merged) {
        Plan plan = plan(
                settings(
                        "minNumSegmentsPerTask=" + min,
                        "maxNumSegmentsPerTask=" + max,
                        "maxNumRecordsPerSegment=" + maxRows),
                equalSegments(100_000, 10));

        assertThat(plan.skipped().size()).isEqualTo(100_000 - merged);
    }

    @ParameterizedTest
    @ValueSource(strings = {"minor", "full"})
    void aSegmentThatALayoutCutEndsARunUntilItIsEmptied(String strategy) {
        Plan plan = plan(
                settings("compact_strategy=" + strategy),
                segment("a", 9),
                segment("x", 9).valid(1).cutBy("DAY"),
                segment("b", 9),
                segment("emptied", 9).valid(0).cutBy("DAY"),
                segment("c", 9));

        assertThat(inputs(plan)).containsExactly("b c");
        assertThat(plan.drop()).containsExactly("emptied");
        assertSkipped(plan, "x", "CUT_BY_LAYOUT", "cut by DAY");
    }

    @ParameterizedTest
    @CsvSource({"oldest_first, a b, x y", "newest_first, x y, e f"})
    void searchOrderOverridesGainWithinAndAcrossPartitions(String order, String first, String second) {
        Plan plan = plan(
                settings("maxNumSegmentsPerTask=2", "searchOrder=" + order),
                segment("a", 9).ending(LONG_AGO.plusSeconds(1)),
                segment("b", 9).ending(LONG_AGO.plusSeconds(2)),
                segment("c", 9).ending(LONG_AGO.plusSeconds(3)).valid(1),
                segment("d", 9).ending(LONG_AGO.plusSeconds(4)).valid(1),
                segment("e", 9).ending(LONG_AGO.plusSeconds(5)),
                segment("f", 9).ending(LONG_AGO.plusSeconds(6)),
                segment("x", 9).ending(LONG_AGO).inPartition(1).valid(5),
                segment("y", 9).ending(LONG_AGO.plusSeconds(7)).inPartition(1));

        assertThat(inputs(plan)).containsExactly(first, second);
        assertSkipped(plan, "c", "LATER_IN_ORDER", "searchOrder (" + order.toUpperCase(Locale.ROOT) + ")");
    }

    @Test
    void theFullStrategyTakesWhatTheThresholdsLeaveAndKeepsTheLimitsAndTheBuffer() {
        Draft[] segments = {
            segment("large", 200_000),
            segment("tiny", 1),
            segment("loneDirty", 9).valid(8).inPartition(1),
            segment("loneClean", 9).inPartition(2),
            segment("young", 9).valid(1).inPartition(2).ending(NOW).committedAt(NOW),
            segment("huge", 6_000_000).valid(5_000_001).inPartition(3)
        };

        Plan full = plan(settings("compact_strategy=full", "minNumSegmentsPerTask=3"), segments);

        assertThat(plan(settings(), segments).subtasks()).isEmpty();
        assertThat(inputs(full)).containsExactly("loneDirty", "large tiny");
        assertThat(full.skipped())
                .extracting(skip -> skip.segment() + " " + skip.code())
                .containsExactlyInAnyOrder("loneClean TOO_FEW_SEGMENTS", "young TOO_YOUNG", "huge OVER_LIMIT");
    }
}
