package io.winnow.controller.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cluster.helix.Minions;
import io.winnow.spi.data.TableType;
import io.winnow.table.commit.RetryPolicy;
import io.winnow.table.config.TableName;
import io.winnow.table.state.Dispatch;
import io.winnow.table.state.RunMark;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableRef;
import io.winnow.table.state.TaskOrigin;
import io.winnow.table.state.TaskRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdmissionTest {
    private static final int ANY = Integer.MAX_VALUE;
    private static final TaskPolicy.Slots UNLIMITED = new TaskPolicy.Slots(ANY, ANY, 1, ANY);

    private int created;

    @Test
    void theHighestPriorityTakesEveryFreeSlotFirst() {
        Admission.Outcome outcome =
                decide(List.of(entry("low", 3, 0, 25, UNLIMITED), entry("high", 2, 0, 75, UNLIMITED)), minion("m", 3));
        assertThat(tables(outcome)).containsExactly("high", "high", "low");
        assertThat(outcome.waiting()).containsOnlyKeys("Task_low");
    }

    @Test
    void equalTablesTakeTurnsWhateverTheirBacklog() {
        Admission.Outcome outcome = decide(
                List.of(entry("old", 100, 1, 25, UNLIMITED), entry("new", 100, 0, 25, UNLIMITED)), minion("m", 5));
        assertThat(tables(outcome)).containsExactly("new", "old", "new", "old");
    }

    @Test
    void oneSlotGoesToTheTableWhoseLastTurnIsLongestAgo() {
        List<Admission.Entry> entries = List.of(entry("a", 9, 0, 25, UNLIMITED), entry("b", 9, 0, 25, UNLIMITED));
        assertThat(tables(Admission.decide(entries, List.of(minion("m", 1)), Map.of(table("a"), 7L, table("b"), 6L))))
                .containsExactly("b");
    }

    @Test
    void theLimitPerMinionHoldsOverAllTasksOfTheType() {
        TaskPolicy.Slots two = new TaskPolicy.Slots(ANY, ANY, 1, 2);
        Admission.Outcome outcome =
                decide(List.of(entry("a", 9, 1, 25, two), entry("b", 9, 0, 25, two)), minion("m", 30), minion("n", 3));
        assertThat(outcome.placements().stream()
                        .map(placement -> placement.minion().id()))
                .containsExactlyInAnyOrder("m", "n", "n");
        assertThat(outcome.waiting().get("Task_a")).contains("Merge.numConcurrentTasksPerInstance");
    }

    @ParameterizedTest
    @CsvSource({
        "2, 99, 1, 4, table uses all",
        "99, 3, 1, 3, uses the 3 slots",
        "99, 99, 0.7, 7, uses the 7 slots",
        "99, 99, 0, 1, uses the 1 slots"
    })
    void capsOnTheTableAndOnTheType(int perTable, int perType, double ratio, int placed, String why) {
        TaskPolicy.Slots slots = new TaskPolicy.Slots(perTable, perType, ratio, ANY);
        Admission.Outcome outcome =
                decide(List.of(entry("a", 9, 0, 25, slots), entry("b", 9, 0, 25, slots)), minion("m", 10));
        assertThat(outcome.placements()).hasSize(placed);
        assertThat(outcome.waiting().get("Task_b")).contains(why);
    }

    @Test
    void aTaskSaysWhichTagOrPluginItWaitsFor() {
        List<Admission.Entry> entries = List.of(entry("a", 1, 0, 25, UNLIMITED));
        Minions.Live otherTag = new Minions.Live("m", "s", true, Set.of("big"), Set.of("Merge"), 1);
        Minions.Live noPlugin = new Minions.Live("n", "s", true, Set.of("tag"), Set.of(), 1);
        Minions.Live disabled = new Minions.Live("o", "s", false, Set.of("tag"), Set.of("Merge"), 1);
        assertThat(decide(entries, otherTag, disabled).waiting().get("Task_a"))
                .contains("No live minion has the tag tag", "have big");
        assertThat(decide(entries, noPlugin).waiting().get("Task_a")).contains("has the plugin Merge");
    }

    private static Admission.Outcome decide(List<Admission.Entry> entries, Minions.Live... minions) {
        return Admission.decide(entries, List.of(minions), Map.of());
    }

    private static List<String> tables(Admission.Outcome outcome) {
        return outcome.placements().stream()
                .map(placement -> placement.subtask().rawTableName())
                .toList();
    }

    private static Minions.Live minion(String id, int slots) {
        return new Minions.Live(id, "s", true, Set.of("tag"), Set.of("Merge"), slots);
    }

    private static TableRef table(String name) {
        return new TableRef(new TableName(name, TableType.REALTIME), name, 0);
    }

    /** Its running subtasks are on the minion m. */
    private Admission.Entry entry(String table, int waiting, int running, int priority, TaskPolicy.Slots slots) {
        SubtaskStatus dispatched = SubtaskStatus.WAITING.dispatched(new Dispatch("d", "m", "s", Instant.EPOCH));
        List<SubtaskRecord> subtasks = IntStream.range(0, waiting + running)
                .mapToObj(index ->
                        new SubtaskRecord(0, List.of(), Map.of(), index < running ? dispatched : SubtaskStatus.WAITING))
                .toList();
        TaskOrigin origin = new TaskOrigin("", new RunMark(0, Instant.ofEpochSecond(created++)), Map.of(), false);
        return new Admission.Entry(
                new TaskRecord("Task_" + table, "Merge", table(table), origin, 0, Map.of(), subtasks),
                new TaskPolicy(
                        "tag",
                        priority,
                        slots,
                        Duration.ZERO,
                        new RetryPolicy(1, Duration.ZERO, Duration.ZERO, 1),
                        Optional.empty()));
    }
}
