package io.winnow.controller.cron;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    private static final Instant THURSDAY_NOON = Instant.parse("2024-05-30T12:00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 */6 * ? * *        | 05-30T12:06 05-30T12:12
            0 0 */6 ? * *        | 05-30T18:00 05-31T00:00
            0 */10 * ? * * *     | 05-30T12:10 05-30T12:20
            */6 * * * *          | 05-30T12:06 05-30T12:12
            0 0 22-1 * * ?       | 05-30T22:00 05-30T23:00 05-31T00:00 05-31T01:00 05-31T22:00
            0 0 22-4/3 * * ?     | 05-30T22:00 05-31T01:00 05-31T04:00 05-31T22:00
            """)
    void firesAtTheseTimes(String expression, String times) {
        assertFirings(
                expression,
                Arrays.stream(times.split(" "))
                        .map(time -> "2024-" + time + ":00Z")
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 0 ? * 1          | 06-02 06-09
            0 0 * * 1            | 06-03 06-10
            0 0 * * 0            | 06-02 06-09
            0 0 * * 7            | 06-02 06-09
            0 0 * * 0-7          | 05-31 06-01 06-02 06-03
            0 0 * * 5-7          | 05-31 06-01 06-02 06-07
            0 0 * * sun-tue      | 06-02 06-03 06-04 06-09
            0 0 * * FRI-SUN      | 05-31 06-01 06-02 06-07
            0 0 * * */2          | 06-01 06-02 06-04 06-06 06-08
            0 0 4 * 5            | 05-31 06-04 06-07
            0 0 1-31 * 5         | 05-31 06-01 06-02
            0 0 0 ? * FRI-MON    | 05-31 06-01 06-02 06-03 06-07
            0 0 0 ? JUL WED      | 07-03 07-10
            0 0 0 ? * L          | 06-01 06-08
            0 0 0 ? * 7L         | 06-29 07-27 08-31
            0 0 0 ? * FRIL       | 05-31 06-28
            0 0 0 ? * 6#3        | 06-21 07-19
            0 0 0 ? * MON#5      | 07-29 09-30
            0 0 0 L * ?          | 05-31 06-30
            0 0 0 L-3 * ?        | 06-27 07-28
            0 0 0 1,L * ?        | 05-31 06-01 06-30
            0 0 0 LW * ?         | 05-31 06-28 07-31 08-30
            0 0 0 1W * ?         | 06-03 07-01 08-01 09-02
            0 0 0 30W * ?        | 06-28 07-30
            0 0 0 31W * ?        | 05-31 07-31 08-30 10-31
            """)
    void firesOnTheseDays(String expression, String days) {
        assertFirings(
                expression,
                Arrays.stream(days.split(" "))
                        .map(day -> "2024-" + day + "T00:00:00Z")
                        .toList());
    }

    @Test
    void findsRareAndDistantDates() {
        assertFirings("0 0 0 29 2 ?", List.of("2028-02-29T00:00:00Z"));
        assertFirings(
                "0 0 0 ? 2 MON#5", List.of("2044-02-29T00:00:00Z", "2072-02-29T00:00:00Z", "2112-02-29T00:00:00Z"));
        assertFirings("0 0 0 1 1 ? 2099", List.of("2099-01-01T00:00:00Z"));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 500_000_000, 999_999_999})
    void theNextFiringIsStrictlyLaterAndOnAWholeSecond(long nanos) {
        assertThat(Schedule.parse("* * * * * ?").next(THURSDAY_NOON.plusNanos(nanos), ZoneOffset.UTC))
                .contains(THURSDAY_NOON.plusSeconds(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 0 0 30 2 ?", "0 0 31 4 *", "0 0 0 1 1 ? 2020", "0 0 0 29 2 ? 2025-2027"})
    void someSchedulesNeverFire(String expression) {
        Schedule schedule = Schedule.parse(expression);

        assertThat(schedule.next(THURSDAY_NOON, ZoneId.of("Europe/Paris"))).isEmpty();
        assertThat(schedule.next(THURSDAY_NOON, ZoneOffset.UTC, 3)).isEmpty();
    }

    @Test
    void listsNoMoreFiringsThanAreAskedForOrLeft() {
        Schedule schedule = Schedule.parse("0 0 0 1 1 ? 2025,2026");

        assertThat(schedule.next(THURSDAY_NOON, ZoneOffset.UTC, 5)).hasSize(2);
        assertThat(schedule.next(THURSDAY_NOON, ZoneOffset.UTC, 0)).isEmpty();
        assertThatThrownBy(() -> schedule.next(THURSDAY_NOON, ZoneOffset.UTC, -1))
                .hasMessageContaining("0 or more");
    }

    /** Each row is a starting time and the firings that follow it. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 30 2 * * ?    | America/New_York    | 03-09T12:00-05:00 03-10T03:00-04:00 03-11T02:30-04:00
            0 30 2 * * ?    | America/New_York    | 03-10T01:59:59.5-05:00 03-10T03:00-04:00
            0 */30 * * * ?  | America/New_York    | 03-10T01:00-05:00 03-10T01:30-05:00 03-10T03:00-04:00 03-10T03:30-04:00
            0 30 1 * * ?    | America/New_York    | 11-02T12:00-04:00 11-03T01:30-04:00 11-04T01:30-05:00
            0 30 1 * * ?    | America/New_York    | 11-03T01:10-05:00 11-04T01:30-05:00
            0 0 1,2 * * ?   | America/New_York    | 11-03T01:59:59-04:00 11-03T02:00-05:00
            0 */30 * * * ?  | America/New_York    | 11-03T01:00-04:00 11-03T01:30-04:00 11-03T01:00-05:00 11-03T01:30-05:00
            0 0 9 1 1,12 ?  | America/New_York    | 01-02T00:00-05:00 12-01T09:00-05:00
            0 0 0 * * ?     | America/Santiago    | 09-07T12:00-04:00 09-08T01:00-03:00 09-09T00:00-03:00
            0 15 2 * * ?    | Australia/Lord_Howe | 10-05T12:00+10:30 10-06T02:30+11:00 10-07T02:15+11:00
            0 0 9 * * ?     | Asia/Kolkata        | 05-30T08:00+05:30 05-30T09:00+05:30
            """)
    void aClockChangeLosesNoRunAndDoublesNone(String expression, ZoneId zone, String times) {
        List<Instant> instants = Arrays.stream(times.split(" "))
                .map(time -> OffsetDateTime.parse("2024-" + time).toInstant())
                .toList();

        assertThat(Schedule.parse(expression).next(instants.get(0), zone, instants.size() - 1))
                .isEqualTo(instants.subList(1, instants.size()));
    }

    @Property(seed = "1", tries = 300)
    void agreesWithTheSearchOfCronUtilsOnOrdinaryForms(@ForAll("ordinaryExpressions") String expression) {
        ExecutionTime oracle = ExecutionTime.forCron(
                new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.QUARTZ)).parse(expression));
        List<Instant> expected = Stream.iterate(
                        THURSDAY_NOON.atZone(ZoneOffset.UTC),
                        last -> oracle.nextExecution(last).orElseThrow())
                .skip(1)
                .limit(20)
                .map(ZonedDateTime::toInstant)
                .toList();

        assertThat(Schedule.parse(expression).next(THURSDAY_NOON, ZoneOffset.UTC, 20))
                .isEqualTo(expected);
    }

    @Provide
    Arbitrary<String> ordinaryExpressions() {
        Arbitrary<String> sixty = Arbitraries.of("0", "0", "59", "*", "*/7", "5/20", "10-12", "1,30", "10-40/15");
        return Combinators.combine(
                        sixty,
                        sixty,
                        Arbitraries.of("*", "0", "23", "*/5", "9-17", "6,18"),
                        Arbitraries.of(
                                "* M ?",
                                "15 M ?",
                                "*/10 M ?",
                                "L M ?",
                                "LW M ?",
                                "? M 2-6",
                                "? M 1,7",
                                "? M 6#3",
                                "? M 3L"),
                        Arbitraries.of("*", "2", "*/3", "MAR-JUN"))
                .as((second, minute, hour, days, month) ->
                        String.join(" ", second, minute, hour, days.replace("M", month)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                    | needs 5, 6 or 7 fields and has 0
            @daily                | and has 1
            0 0 0 1 1 ? 2030 1    | and has 8
            0 0 * * * *           | one day field must be ?
            0 0 0 ? * ?           | one day field must be ?
            */6 * ? * *           | Unix cron, which has no ?
            0 60 * * * ?          | minute field cannot be "60" (Value 60 not in range [0, 59])
            0 24 * * *            | hour field cannot be "24"
            0 */0 * * * ?         | minute field
            0 70/5 * * * ?        | minute field
            0 1-70/5 * * * ?      | minute field
            0 1-2-3 * * * ?       | minute field
            0 1, * * * ?          | minute field
            0 L * * * ?           | minute field
            0 99999999999 * * * ? | minute field
            ? 0 * * * ?           | second field
            0 0 0 0 * ?           | day of month field
            0 0 0 1,? * ?         | day of month field
            0 0 0 5L * ?          | day of month field
            0 0 0 32W * ?         | day of month field
            0 0 0 1#2 * ?         | day of month field
            0 0 L * *             | day of month field
            0 0 0 1 FOO ?         | month field
            0 0 0 ? * 0           | day of week field
            0 0 0 ? * 8L          | day of week field
            0 0 0 ? * 8#1         | day of week field
            0 0 0 ? * 2#6         | day of week field
            0 0 0 ? * 2W          | day of week field
            0 0 0 ? * L-2         | day of week field
            0 0 0 1 1 ? 1900      | year field
            0 0 0 1 1 ? ?         | year field
            """)
    void aRefusalSaysWhatIsWrongAndGivesAnExampleThatWorks(String expression, String problem) {
        assertThatThrownBy(() -> Schedule.parse(expression))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll('"' + expression + '"', problem)
                .satisfies(refusal -> {
                    String example = refusal.getMessage().replaceFirst(".*every 6 hours is \"([^\"]+)\".*", "$1");
                    assertThat(Schedule.parse(example).inWords()).isEqualTo("every 6 hours");
                });
    }

    @Test
    void isEqualByExpression() {
        Schedule schedule = Schedule.parse(" 0  0 * * mon ");

        assertThat(schedule.expression()).isEqualTo(" 0  0 * * mon ");
        assertThat(schedule)
                .isEqualTo(Schedule.parse(" 0  0 * * mon "))
                .hasSameHashCodeAs(Schedule.parse(" 0  0 * * mon "))
                .isNotEqualTo(Schedule.parse("0 0 * * 1"));
    }

    private static void assertFirings(String expression, List<String> expected) {
        assertThat(Schedule.parse(expression).next(THURSDAY_NOON, ZoneOffset.UTC, expected.size()))
                .map(Instant::toString)
                .isEqualTo(expected);
    }
}
