package io.winnow.tasks.layout.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.SegmentInfo;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Skip;
import io.winnow.spi.plan.Subtask;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the real planner against segments that are only counts of rows by day. */
class RefreshComesToRestTest {
    private static final int MAX_RUNS = 30;

    private final Map<String, Simulated> live = new LinkedHashMap<>();
    private int named;
    private long written;

    private record Simulated(SegmentInfo info, SortedMap<Integer, Long> rowsByDay) {}

    @Property(tries = 300)
    void everyHistoryEndsInTheLayoutWithAllItsRows(@ForAll long seed) {
        live.clear();
        Random random = new Random(seed);
        String settings = "";
        long appended = 0;
        for (int step = 0; step < 12; step++) {
            if (step % 6 == 0) {
                settings = pick(random, "segmentGranularity=DAY", "segmentGranularity=P2D", "")
                        + pick(random, " targetRowsPerSegment=150000", " maxRowsPerSegment=90001")
                        + pick(random, " partitionDimensions=a", " order_strategy=zorder order_by=a,b", "")
                        + pick(random, " maxNumRecordsPerTask=400000", "")
                        + pick(random, " compact_strategy=full", "");
            }
            SortedMap<Integer, Long> rows = new TreeMap<>();
            for (int day = random.nextInt(3); day >= 0; day--) {
                rows.put(random.nextInt(5), 1L + random.nextInt(random.nextBoolean() ? 50 : 300_000));
            }
            appended += sum(rows.values());
            add(rows, Map.of());
            if (random.nextBoolean()) {
                runOnce(settings);
            }
        }

        rest(settings);

        Layout layout = layout(settings);
        assertThat(sum(live.values().stream().map(each -> each.info().rows()).toList()))
                .isEqualTo(appended);
        assertThat(live.values()).extracting(Simulated::info).allSatisfy(segment -> {
            assertThat(layout.differences(segment)).isEmpty();
            assertThat(segment.rows())
                    .isLessThanOrEqualTo(layout.cutting().size().max());
            assertThat(layout.cutting().firstBucket(segment))
                    .isEqualTo(layout.cutting().lastBucket(segment));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"segmentGranularity=DAY", "partitionDimensions=a"})
    void steadyAppendsAreCombinedWithoutRewritingTheBucketEachTime(String settings) {
        for (int append = 0; append < 500; append++) {
            add(new TreeMap<>(Map.of(0, 20_000L)), Map.of());
            rest(settings);
        }

        // Rewriting the bucket after every append would write each row 250 times.
        assertThat(written / 10_000_000.0).isLessThan(8);
        assertThat(live).hasSizeLessThan(8);
        rest(settings + " compact_strategy=full");
        assertThat(live).hasSize(2);
    }

    private void rest(String settings) {
        for (int run = 0; runOnce(settings); run++) {
            assertThat(run).as(settings).isLessThan(MAX_RUNS);
        }
    }

    private boolean runOnce(String settings) {
        Plan plan = Fixtures.plan(
                Fixtures.events().build(),
                settings,
                live.values().stream()
                        .map(each -> Fixtures.allValid(each.info()))
                        .toList());
        assertThat(Stream.concat(
                        plan.subtasks().stream().flatMap(subtask -> subtask.inputs().stream()),
                        plan.skipped().stream().map(Skip::segment)))
                .containsExactlyInAnyOrderElementsOf(live.keySet());
        plan.subtasks().forEach(subtask -> execute(subtask, settings));
        return !plan.subtasks().isEmpty();
    }

    private void execute(Subtask subtask, String settings) {
        List<Simulated> inputs = subtask.inputs().stream().map(live::remove).toList();
        if (!Job.of(subtask.parameters()).cut()) {
            assertThat(inputs).hasSize(1);
            Map<String, String> marks = new HashMap<>(inputs.get(0).info().metadata());
            marks.putAll(layout(settings).marks());
            add(inputs.get(0).rowsByDay(), marks);
            return;
        }
        Cutting cutting = layout(settings).cutting();
        Map<Instant, SortedMap<Integer, Long>> buckets = new TreeMap<>();
        inputs.forEach(input -> input.rowsByDay()
                .forEach((day, rows) -> buckets.computeIfAbsent(
                                cutting.firstBucket(Fixtures.segment("", 1, day, day, Map.of())),
                                absent -> new TreeMap<>())
                        .merge(day, rows, Long::sum)));
        List<SegmentInfo> infos = inputs.stream().map(Simulated::info).toList();
        buckets.forEach((bucket, rowsByDay) -> {
            long rows = sum(rowsByDay.values());
            Cutter cutter = new Cutter(cutting.size(), rows);
            cutter.add(rows);
            Map<String, String> marks = Fixtures.marks(settings, RunMark.of(infos, bucket.getEpochSecond(), rows));
            cutter.finish().forEach(size -> add(take(rowsByDay, size), marks));
            written += rows;
        });
    }

    private static SortedMap<Integer, Long> take(SortedMap<Integer, Long> from, long rows) {
        SortedMap<Integer, Long> taken = new TreeMap<>();
        for (long left = rows; left > 0; ) {
            int day = from.firstKey();
            long part = Math.min(left, from.get(day));
            taken.put(day, part);
            from.compute(day, (same, had) -> had == part ? null : had - part);
            left -= part;
        }
        return taken;
    }

    private void add(SortedMap<Integer, Long> rowsByDay, Map<String, String> marks) {
        String name = "s" + named++;
        SegmentInfo info =
                Fixtures.segment(name, sum(rowsByDay.values()), rowsByDay.firstKey(), rowsByDay.lastKey(), marks);
        live.put(name, new Simulated(info, rowsByDay));
    }

    private static Layout layout(String settings) {
        return RefreshSettings.layout(Fixtures.events().build(), Fixtures.settings(settings));
    }

    private static long sum(Collection<Long> rows) {
        return rows.stream().mapToLong(count -> count).sum();
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
