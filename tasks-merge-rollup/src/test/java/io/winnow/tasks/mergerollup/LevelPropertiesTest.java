package io.winnow.tasks.mergerollup;

import static io.winnow.tasks.mergerollup.Fixtures.NOW;
import static io.winnow.tasks.mergerollup.Fixtures.ROLLUP;
import static io.winnow.tasks.mergerollup.Fixtures.TO_OFFLINE;
import static io.winnow.tasks.mergerollup.Fixtures.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Random periods that need not divide, and segments that span buckets, come late, or hold young rows or no time. */
@PropertyDefaults(tries = 8, shrinking = ShrinkingMode.OFF)
class LevelPropertiesTest {
    /** In hours. */
    private record Periods(int bucket, int round, int buffer) {
        List<String> settings(String prefix) {
            return List.of(
                    prefix + "bucketTimePeriod=" + bucket + "h",
                    prefix + "roundBucketTimePeriod=" + round + "h",
                    prefix + "bufferTimePeriod=" + buffer + "h");
        }

        boolean isDue(Instant time) {
            return time != null
                    && floor(floor(time, round), bucket)
                            .isBefore(floor(floor(NOW.minus(Duration.ofHours(buffer)), round), bucket));
        }
    }

    @Property
    void everyRowPassesTheLevelsThatAreDueAndEachGroupEndsAsOneRow(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Periods low = new Periods(10 + random.nextInt(10), 1 + random.nextInt(4), random.nextInt(5));
        List<Periods> levels =
                List.of(low, new Periods(20 + random.nextInt(20), low.round() * (1 + random.nextInt(9)), 30));
        List<String> settings =
                new ArrayList<>(List.of("compact_strategy=" + (random.nextBoolean() ? "FULL" : "MINOR")));
        for (int index = 0; index < levels.size(); index++) {
            settings.addAll(levels.get(index).settings("l" + index + "."));
            settings.add("l" + index + ".mergeType=rollup");
            settings.add("l" + index + ".maxNumParallelBuckets=" + (1 + random.nextInt(3)));
            settings.add("l" + index + ".maxNumRecordsPerSegment=" + (2 + random.nextInt(8)));
        }
        String[] given = settings.toArray(String[]::new);
        List<List<Object>> appended = new ArrayList<>();
        try (LocalTable table = new LocalTable(Fixtures.events().build())) {
            for (int step = 0; step < 4; step++) {
                appended.addAll(append(table, random));
                if (random.nextBoolean()) {
                    table.run(ROLLUP, given);
                }
            }
            boolean meddles = random.nextBoolean();
            for (int run = 0; meddles && table.run(ROLLUP, given); run++) {
                assertThat(run)
                        .as("runs beside a task that merges across buckets")
                        .isLessThan(20);
                table.mergeEachLevel();
            }
            table.runUntilAtRest(ROLLUP, given);

            assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(rolledUp(appended, levels));
        }
    }

    @Property
    void everyDueRowMovesOnceAndNoOtherDoes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Periods periods = new Periods(10 + random.nextInt(30), 0, random.nextInt(40));
        String[] given = periods.settings("").toArray(String[]::new);
        List<List<Object>> appended = new ArrayList<>();
        try (LocalTable table = new LocalTable(Fixtures.events().build())) {
            for (int step = 0; step < 4; step++) {
                appended.addAll(append(table, random));
                if (random.nextBoolean()) {
                    table.run(TO_OFFLINE, given);
                }
            }
            table.runUntilAtRest(TO_OFFLINE, given);

            Map<Boolean, List<List<Object>>> due =
                    appended.stream().collect(Collectors.partitioningBy(row -> periods.isDue((Instant) row.get(0))));
            assertThat(table.offlineRows()).containsExactlyInAnyOrderElementsOf(due.get(true));
            assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(due.get(false));
        }
    }

    private static List<List<Object>> append(LocalTable table, Random random) throws IOException {
        Instant start = NOW.minus(Duration.ofHours(random.nextInt(100)));
        int seconds = 3_600 * (1 + random.nextInt(50));
        List<List<Object>> rows = Stream.generate(() -> row(
                        random.nextInt(20) == 0 ? null : start.plusSeconds(random.nextInt(seconds)),
                        "k" + random.nextInt(2),
                        (long) random.nextInt(1_000)))
                .limit(1 + random.nextInt(12))
                .toList();
        table.append(rows);
        return rows;
    }

    private static List<List<Object>> rolledUp(List<List<Object>> rows, List<Periods> levels) {
        List<List<Object>> expected = new ArrayList<>();
        List<List<Object>> passing = rows;
        for (Periods level : levels) {
            Map<List<Object>, Long> sums = new HashMap<>();
            for (List<Object> row : passing) {
                Instant time = (Instant) row.get(0);
                if (level.isDue(time)) {
                    sums.merge(row(floor(time, level.round()), row.get(1)), (Long) row.get(2), Long::sum);
                } else {
                    expected.add(row);
                }
            }
            passing = sums.entrySet().stream()
                    .map(sum -> row(sum.getKey().get(0), sum.getKey().get(1), sum.getValue()))
                    .toList();
        }
        expected.addAll(passing);
        return expected;
    }

    private static Instant floor(Instant time, int hours) {
        return hours == 0 ? time : time.minusSeconds(time.getEpochSecond() % (hours * 3_600L));
    }
}
