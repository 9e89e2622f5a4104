package io.winnow.controller.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.data.Marks;
import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.data.TableType;
import io.winnow.spi.data.TimeRange;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.TaskSettings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChoiceTest {
    private static final Instant NOW = Instant.parse("2026-06-01T12:00:00Z");
    private static final TableInfo TIMELESS = table().build();
    private static final TableInfo TIMED = table().timeColumn("at").build();
    private static final List<SegmentInfo> SEGMENTS = List.of(
            segment("jan", 0, "2001-01-31T00:00", "2001-01-31T23:59", 50),
            segment("across", 1, "2001-01-31T23:00", "2001-02-01T00:00", 40),
            segment("feb", 0, "2001-02-01T09:00", "2001-02-28T10:00", 30),
            segment("mar", 1, "2001-03-30T09:00", "2001-03-31T10:00", 20),
            segment("none", 0, null, null, 10));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            skipOffsetFromLatest | PT0S                     | jan across feb mar none
            skipOffsetFromLatest | PT0.001S                 | jan across feb none
            skipOffsetFromLatest | P1M                      | jan across feb none
            skipOffsetFromLatest | P1MT1S                   | jan across none
            skipOffsetFromLatest | 31d1s                    | jan across none
            skipOffsetFromLatest | p9999y                   | none
            partitions           | ''                       | jan across feb mar none
            partitions           | 1                        | across mar
            partitions           | 2001-01                  | jan across
            partitions           | 2001-02-01               | across feb
            partitions           | 2001-02-01T08, 2001-03   | mar
            partitions           | 0, 2001-02-01            | feb
            partitions           | 2001-02-01T00:01/2001-03-30T09 | feb
            partitions           | 2001-02/2001-03-30T10:00:01+01:00 | across feb mar
            partition_idle_time  | 0s                       | jan across feb mar none
            partition_idle_time  | PT10M                    | jan across feb mar none
            partition_idle_time  | 11m                      | jan across feb mar
            partition_idle_time  | 31m                      | jan
            partition_idle_time  | 41m                      | ''
            """)
    void eachSettingChoosesItsSegmentsAndIsNamedForTheRest(String key, String value, String chosen) {
        Choice choice = choice(TIMED, SEGMENTS, NOW, Map.of(key, value));

        assertThat(chosen(choice, SEGMENTS)).isEqualTo(chosen);
        assertThat(SEGMENTS.stream().flatMap(segment -> choice.reason(segment).stream()))
                .allSatisfy(skip -> assertThat(skip.reason()).contains(key));
    }

    @Test
    void theGranularityDecidesWhichWritesShareABucket() {
        Map<String, String> hourly = Map.of("partition_idle_time", "31m", "partition_granularity", "HOUR");
        Map<String, String> yearly = Map.of("partition_idle_time", "21m", "partition_granularity", "YEAR");

        assertThat(chosen(choice(TIMED, SEGMENTS, NOW, hourly), SEGMENTS)).isEqualTo("jan across");
        assertThat(chosen(choice(TIMED, SEGMENTS, NOW, yearly), SEGMENTS)).isEmpty();
    }

    @Property(seed = "1", tries = 300)
    void timeLiftsTheIdleReasonExactlyAtEligibleAt(
            @ForAll @Size(min = 1, max = 8) List<@IntRange(max = 999) Integer> codes) {
        List<SegmentInfo> segments = codes.stream()
                .map(code -> segment(
                        "s" + code,
                        0,
                        "2001-01-1" + code % 10 + "T00:00",
                        "2001-01-" + (10 + code % 10 + code / 10 % 3) + "T00:00",
                        code / 30))
                .toList();
        Map<String, String> idle = Map.of("partition_idle_time", "PT1H");

        for (SegmentInfo segment : segments) {
            Instant eligibleAt = choice(TIMED, segments, NOW, idle)
                    .reason(segment)
                    .orElseThrow()
                    .eligibleAt();
            assertThat(choice(TIMED, segments, eligibleAt.minusMillis(1), idle).reason(segment))
                    .isPresent();
            assertThat(choice(TIMED, segments, eligibleAt, idle).reason(segment))
                    .isEmpty();
        }
    }

    @Test
    void aRewriteIsNoWriteAndForgetsNone() {
        List<SegmentInfo> inputs = List.of(segment("a", 0, null, null, 50), segment("b", 0, null, null, 30));
        SegmentInfo merged = new SegmentInfo("merged", 0, 1, 1, 1, NOW, null, LastWrite.marked(Map.of(), inputs));
        SegmentInfo again =
                new SegmentInfo("again", 0, 1, 1, 1, NOW, null, LastWrite.marked(Map.of(), List.of(merged)));
        List<SegmentInfo> segments = List.of(again, segment("newest", 0, null, null, 25));

        assertThat(LastWrite.of(again)).isEqualTo(inputs.get(1).committedAt());
        assertThat(LastWrite.marked(again.metadata(), List.of())).isEmpty();
        assertThat(chosen(choice(TIMELESS, segments, NOW, Map.of("partition_idle_time", "25m")), segments))
                .isEqualTo("again newest");
        assertThat(chosen(choice(TIMELESS, segments, NOW, Map.of("skipOffsetFromLatest", "PT5M")), segments))
                .isEqualTo("again");
    }

    @ParameterizedTest
    @ValueSource(strings = {"soon", "-1", "999999999999999999"})
    void aMarkThatCannotBeTrueCountsAsTheCommit(String mark) {
        assertThat(LastWrite.of(new SegmentInfo("s", 0, 1, 1, 1, NOW, null, Map.of(Marks.LAST_WRITE, mark))))
                .isEqualTo(NOW);
    }

    @Test
    void aReasonThatTimeDoesNotLiftComesFirst() {
        Choice choice = choice(
                TIMED,
                SEGMENTS,
                NOW,
                Map.of("partition_idle_time", "P1D", "skipOffsetFromLatest", "P1D", "partitions", "1"));

        assertThat(SEGMENTS.stream().map(segment -> choice.reason(segment).orElseThrow()))
                .extracting(Skip::code, skip -> skip.eligibleAt() != null)
                .containsExactly(
                        tuple("OTHER_PARTITION", false),
                        tuple("NOT_IDLE", true),
                        tuple("OTHER_PARTITION", false),
                        tuple("NEAR_LATEST", false),
                        tuple("OTHER_PARTITION", false));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            skipOffsetFromLatest | P                     | such as P1D
            skipOffsetFromLatest | 1M                    | such as P1D
            skipOffsetFromLatest | P1DT                  | such as P1D
            skipOffsetFromLatest | P-1D                  | such as P1D
            skipOffsetFromLatest | P99999999999Y         | such as P1D
            partition_idle_time  | -1d                   | such as P1D
            partitions           | 0,,1                  | and not ""
            partitions           | p=0                   | and not "p=0"
            partitions           | 2001-02-30            | and not "2001-02-30"
            partitions           | 2001/2002             | and not "2001/2002"
            partitions           | 2001-02/2001-01       | and not "2001-02/2001-01"
            partitions           | 2001                  | end at 1
            partitions           | 2001-01               | no time column
            """)
    void whatCannotBeMeantIsRefused(String key, String value, String why) {
        assertThatThrownBy(() -> Choice.check(CommonSettings.parse(Map.of(key, value)), TIMELESS))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContainingAll(key, why);
    }

    @Test
    void aRescaleOfAPartIsRefusedAndCallingOneOffIsNot() {
        Plan nothing = new Plan(List.of(), List.of(), List.of());
        TaskSettings part =
                CommonSettings.parse(Map.of("partitions", "0", "skipOffsetFromLatest", "PT0S", "where", ""));

        Choice.checkRescale(part, TIMED, nothing.withRescaleTo(2));
        assertThatThrownBy(() -> Choice.checkRescale(part, TIMED, nothing.withRescaleTo(4)))
                .hasMessageEndingWith("leave out partitions");
        assertThatThrownBy(() -> Choice.checkRescale(
                        CommonSettings.parse(Map.of("excludeSegments", "old.*")), TIMED, nothing.withRescaleTo(4)))
                .hasMessageEndingWith("leave out excludeSegments");
    }

    private static Choice choice(TableInfo table, List<SegmentInfo> segments, Instant now, Map<String, String> given) {
        return new Choice(CommonSettings.parse(given), table, segments, segment -> true, now);
    }

    private static String chosen(Choice choice, List<SegmentInfo> segments) {
        return segments.stream()
                .filter(segment -> choice.reason(segment).isEmpty())
                .map(SegmentInfo::name)
                .collect(Collectors.joining(" "));
    }

    private static TableInfo.Builder table() {
        return TableInfo.builder("t", TableType.OFFLINE, List.of(Column.of(1, "at", DataType.TIMESTAMP)))
                .partitions(2, List.of("at"));
    }

    private static SegmentInfo segment(String name, int partition, String start, String end, int minutesAgo) {
        TimeRange range =
                start == null ? null : new TimeRange(Instant.parse(start + ":00Z"), Instant.parse(end + ":00Z"));
        return new SegmentInfo(name, partition, 1, 1, 1, NOW.minusSeconds(60L * minutesAgo), range, Map.of());
    }
}
