package io.winnow.tasks.upsertmerge;

import static io.winnow.tasks.upsertmerge.Fixtures.LONG_AGO;
import static io.winnow.tasks.upsertmerge.Fixtures.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.plan.Candidate;
import io.winnow.spi.plan.Choosing;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Subtask;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.tasks.upsertmerge.Fixtures.Draft;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class MergePropertiesTest {
    record Scenario(List<Candidate> segments, TaskSettings settings) {
        Plan plan() {
            return Fixtures.plan(settings, segments);
        }

        List<Candidate> inputsOf(Subtask subtask) {
            Map<String, Candidate> byName =
                    segments.stream().collect(Collectors.toMap(MergePropertiesTest::name, candidate -> candidate));
            return subtask.inputs().stream().map(byName::get).toList();
        }
    }

    @Property(seed = "1", tries = 500)
    void everySegmentAppearsOnce(@ForAll("scenarios") Scenario scenario) {
        Plan plan = scenario.plan();

        List<String> mentioned = new ArrayList<>(plan.drop());
        plan.subtasks().forEach(subtask -> mentioned.addAll(subtask.inputs()));
        plan.skipped().forEach(skip -> mentioned.add(skip.segment()));
        assertThat(mentioned)
                .containsExactlyInAnyOrderElementsOf(scenario.segments().stream()
                        .map(MergePropertiesTest::name)
                        .toList());
    }

    @Property(seed = "2", tries = 500)
    void dropsExactlyTheUnclaimedSegmentsKnownToBeEmpty(@ForAll("scenarios") Scenario scenario) {
        assertThat(scenario.plan().drop())
                .containsExactlyInAnyOrderElementsOf(scenario.segments().stream()
                        .filter(MergePropertiesTest::isDroppable)
                        .map(MergePropertiesTest::name)
                        .toList());
    }

    @Property(seed = "3", tries = 500)
    void limitsHold(@ForAll("scenarios") Scenario scenario) {
        MergeSettings limits = MergeSettings.from(scenario.settings());
        List<List<Candidate>> groups =
                scenario.plan().subtasks().stream().map(scenario::inputsOf).toList();

        assertThat((long) groups.size()).isLessThanOrEqualTo(Choosing.maxSubtasks(scenario.settings()));
        assertThat(groups)
                .extracting(group -> group.get(0).segment().partition())
                .doesNotHaveDuplicates();
        for (List<Candidate> group : groups) {
            assertThat((long) group.size())
                    .isBetween(
                            limits.full() && hasInvalidRows(group.get(0)) ? 1 : limits.minSegments(),
                            limits.maxSegments());
            assertThat(validRows(group)).isLessThanOrEqualTo(limits.maxOutputRows());
            assertThat(validRows(group) * Fixtures.BYTES_PER_ROW).isLessThanOrEqualTo(limits.maxOutputBytes());
            assertThat(group.stream().mapToLong(input -> input.segment().rows()).sum())
                    .isLessThanOrEqualTo(limits.maxInputRows());
        }
    }

    @Property(seed = "4", tries = 500)
    void inputsAreFreeNeighboursInTimeOrder(@ForAll("scenarios") Scenario scenario) {
        for (Subtask subtask : scenario.plan().subtasks()) {
            List<Candidate> inputs = scenario.inputsOf(subtask);
            List<String> timeline = scenario.segments().stream()
                    .filter(candidate -> candidate.segment().partition()
                            == inputs.get(0).segment().partition())
                    .filter(candidate -> !isDroppable(candidate))
                    .sorted(Comparator.comparing(
                            candidate -> candidate.segment().timeRange().end()))
                    .map(MergePropertiesTest::name)
                    .toList();

            assertThat(timeline).containsSequence(subtask.inputs());
            assertThat(inputs)
                    .allMatch(input -> input.withheld() == null
                            && input.validRows().isPresent()
                            && input.segment().timeRange().end().isBefore(NOW));
        }
    }

    @Property(seed = "5", tries = 500)
    void anIdleTableComesToRestWhateverTheOutputsWeigh(
            @ForAll("scenarios") Scenario scenario, @ForAll("writers") FakeContext.Writer writer) throws IOException {
        SimulatedTable table = new SimulatedTable(scenario.segments(), scenario.settings(), writer);

        table.comeToRest(2 * scenario.segments().size() + 2);

        assertThat(validRows(table.segments())).isEqualTo(validRows(scenario.segments()));
    }

    @Property(seed = "6", tries = 300)
    void bothTasksComeToRestTogetherAndLeaveNoInvalidRowThatTheyMayTouch(
            @ForAll("scenarios") Scenario scenario, @ForAll("writers") FakeContext.Writer writer) throws IOException {
        SimulatedTable table = new SimulatedTable(scenario.segments(), scenario.settings(), writer);
        TaskSettings compaction = Fixtures.settings(Fixtures.COMPACTION, "tableMaxNumTasks=2");

        boolean busy = true;
        for (int run = 0; busy; run++) {
            assertThat(run).isLessThan(2 * scenario.segments().size() + 3);
            busy = table.run(Fixtures.COMPACTION, compaction);
            busy |= table.run(Fixtures.PLUGIN, scenario.settings());
        }

        assertThat(validRows(table.segments())).isEqualTo(validRows(scenario.segments()));
        assertThat(table.segments())
                .filteredOn(candidate -> candidate.withheld() == null
                        && candidate.validRows().isPresent()
                        && candidate.segment().timeRange().end().isBefore(NOW))
                .noneMatch(MergePropertiesTest::hasInvalidRows);
    }

    @Provide
    Arbitrary<FakeContext.Writer> writers() {
        return Combinators.combine(Arbitraries.of(50L, 100L, 101L, 300L), Arbitraries.of(0L, 1_500L))
                .as(FakeContext.Writer::new);
    }

    @Provide
    Arbitrary<Scenario> scenarios() {
        return Arbitraries.randomValue(random -> {
            // The larger scale brings in segments that count as large.
            int scale = random.nextBoolean() ? 100 : 300_000;
            List<Draft> drafts = IntStream.range(0, random.nextInt(60))
                    .mapToObj(i -> randomSegment("s" + i, scale, random))
                    .toList();
            int min = 2 + random.nextInt(2);
            return new Scenario(
                    Fixtures.committed(drafts),
                    Fixtures.settings(
                            "minNumSegmentsPerTask=" + min,
                            "maxNumSegmentsPerTask=" + (min + random.nextInt(8)),
                            "maxNumRecordsPerSegment=" + (min + random.nextInt(4 * scale)),
                            "maxNumRecordsPerTask=" + (min + random.nextInt(8 * scale)),
                            "outputSegmentMaxSize=" + (20 + random.nextInt(3 * scale)) * Fixtures.BYTES_PER_ROW,
                            "compact_strategy=" + (random.nextInt(3) == 0 ? "full" : "minor"),
                            List.of("searchOrder=oldest_first", "searchOrder=newest_first", "no=order")
                                    .get(random.nextInt(3)),
                            "tableMaxNumTasks=" + random.nextInt(3)));
        });
    }

    private static Draft randomSegment(String name, int scale, Random random) {
        int rows = 1 + random.nextInt(random.nextBoolean() ? scale : scale / 20);
        Draft draft = Fixtures.segment(name, rows)
                .inPartition(random.nextInt(3))
                .ending(LONG_AGO.plusSeconds(random.nextInt(20)));
        if (random.nextBoolean()) {
            draft.valid(random.nextInt(rows));
        }
        return switch (random.nextInt(20)) {
            case 0 -> draft.claimed();
            case 1 -> draft.uncounted();
            case 2 -> draft.ending(NOW).committedAt(NOW);
            case 3 -> draft.valid(0);
            case 4 -> draft.cutBy("DAY");
            default -> draft;
        };
    }

    private static boolean isDroppable(Candidate candidate) {
        return candidate.withheld() == null && candidate.validRows().equals(OptionalLong.of(0));
    }

    private static boolean hasInvalidRows(Candidate candidate) {
        return candidate.validRows().orElseThrow() < candidate.segment().rows();
    }

    private static long validRows(List<Candidate> segments) {
        return segments.stream()
                .mapToLong(candidate -> candidate.validRows().orElse(0))
                .sum();
    }

    private static String name(Candidate candidate) {
        return candidate.segment().name();
    }
}
