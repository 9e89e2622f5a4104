package io.winnow.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.winnow.cluster.Plugins;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.Column;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowReader;
import io.winnow.spi.execute.RowWriter;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.Subtask;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import io.winnow.table.state.Publication;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
    private static final int SEEDS = 200;
    private static final int MOST_SEEDS_TO_FIND_A_BROKEN_RULE = 300;

    @Test
    void noHistoryBreaksAGuaranteeAndTogetherTheyMeetEveryFaultAndTask() {
        Map<String, Long> counts = new TreeMap<>(Simulation.ofBuiltInTasks().run(1, SEEDS));
        new Simulation(List.of(TableKind.ROLLED_UP), 0, null, Sabotage.NONE)
                .run(1, 2)
                .forEach(counts::putIfAbsent);
        new Simulation(List.of(TableKind.UPSERT, TableKind.KEYLESS), 1, null, Sabotage.NONE)
                .run(1, 2)
                .forEach(counts::putIfAbsent);

        assertThat(counts.keySet())
                .containsAll(Plugins.builtIn().stream()
                        .map(plugin -> "committed "
                                + (plugin.taskType().equals(Publication.TASK_TYPE) ? "publication" : plugin.taskType()))
                        .toList())
                .contains(
                        "crash",
                        "failed or unanswered call",
                        "repeated request",
                        "paused process",
                        "paused leader replaced",
                        "expired session",
                        "fenced commit",
                        "write to a full disk",
                        "damaged file",
                        "damaged copy",
                        "abandoned segment",
                        "lost ZooKeeper",
                        "faulty executor",
                        "committed rescale",
                        "content receipt",
                        "compared replicas");
        assertThat(counts.get("checked read")).isGreaterThan(2 * SEEDS);
    }

    @Test
    void aSeedGivesTheSameHistoryAgain() {
        for (long seed = 1; seed <= 5; seed++) {
            List<String> first = new ArrayList<>();
            List<String> second = new ArrayList<>();
            Simulation.ofBuiltInTasks().run(seed, first::add);
            Simulation.ofBuiltInTasks().run(seed, second::add);

            assertThat(second).hasSizeGreaterThan(50).isEqualTo(first);
        }
    }

    @ParameterizedTest
    @EnumSource(BrokenRule.class)
    void withAnyOneRuleBrokenTheRowsGoWrong(BrokenRule rule) {
        Simulation simulation = new Simulation(List.of(TableKind.UPSERT), 0, null, rule);

        assertThat(LongStream.rangeClosed(1, MOST_SEEDS_TO_FIND_A_BROKEN_RULE)
                        .mapToObj(seed -> catchThrowable(() -> simulation.run(seed, 1)))
                        .filter(Objects::nonNull)
                        .map(Throwable::getMessage)
                        .filter(failure -> failure.matches("(?s)Seed \\d+: (Wrong rows|Resurrected|Doubled): .*"))
                        .findFirst())
                .isPresent();
    }

    @Test
    void aPluginRunsUnderItAndOneThatChangesRowsIsFound() {
        assertThat(Simulation.of(new Rewriting(0), Map.of(), TableKind.KEYLESS).run(1, 3))
                .containsKey("committed RewritingTask");
        assertThatThrownBy(() -> Simulation.of(new Rewriting(1), Map.of(), TableKind.KEYLESS)
                        .run(1, 3))
                .hasMessageContaining("Wrong rows");
    }

    /** Writes each segment once more, with this much added to every amount. */
    private record Rewriting(long added) implements TaskPlugin {
        @Override
        public String taskType() {
            return "RewritingTask";
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of();
        }

        @Override
        public TaskGenerator generator() {
            return request -> new Plan(
                    request.segments().stream()
                            .filter(candidate -> candidate.withheld() == null)
                            .map(candidate -> candidate.segment().name())
                            .filter(name -> name.startsWith("events__"))
                            .map(name -> new Subtask(List.of(name), Map.of()))
                            .toList(),
                    List.of(),
                    List.of());
        }

        @Override
        public TaskExecutor executor() {
            return context -> {
                try (RowReader rows = context.readValidRows();
                        RowWriter writer = context.writeRows(OutputLimits.NONE)) {
                    for (Row row = rows.next(); row != null; row = rows.next()) {
                        List<Object> values = new ArrayList<>();
                        for (Column column : context.table().columns()) {
                            Object value = row.get(column.name());
                            values.add(column.name().equals("amount") ? (Object) ((Long) value + added) : value);
                        }
                        writer.writeCombined(values, 1);
                    }
                    return new TaskResult("rewritten", writer.finish());
                }
            };
        }
    }
}
