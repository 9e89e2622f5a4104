package io.winnow.table.sweep;

import static io.winnow.table.testing.Orders.REF;
import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.spi.data.Marks;
import io.winnow.table.commit.DropSegments;
import io.winnow.table.commit.SubtaskRef;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.log.Pin;
import io.winnow.table.state.Folds;
import io.winnow.table.state.Segment;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.testing.Orders;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldLeftoversTest {
    private static final String CONFIG = """
            {"tableName": "orders", "tableType": "REALTIME", "upsertConfig": {"mode": "%s"},
             "segmentsConfig": {"deletedSegmentsRetentionPeriod": "%s"},
             "tableIndexConfig": {"streamConfigs": {
               "streamType": "kafka", "stream.kafka.topic.name": "orders", "stream.kafka.broker.list": "127.0.0.1:9092",
               "stream.kafka.decoder.class.name": "org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder"}}}
            """;

    @TempDir
    Path folder;

    private Orders orders;

    @Test
    void aFoldsInputGoesAfterTenMinutesAndAnotherTasksDoesNot() throws IOException {
        orders = new Orders(folder, CONFIG.formatted("NONE", "7d"));
        Segment folded = orders.append();
        Segment merged = orders.append();
        complete(fold(folded));
        complete(orders.plan(merged));

        assertThat(filesAfter(Duration.ofMinutes(9))).contains(folded.file());
        assertThat(filesAfter(Duration.ofMinutes(1))).contains(merged.file()).doesNotContain(folded.file());
        assertThat(orders.table().lineage().entries().values())
                .singleElement()
                .satisfies(entry -> assertThat(entry.from()).containsExactly(merged.name()));
    }

    @Test
    void aPinAndAReplayOutlastTheGrace() throws IOException {
        orders = new Orders(folder, CONFIG.formatted("NONE", "7d"));
        Segment pinned = orders.append();
        try (Pin pin = orders.log.pin()) {
            complete(fold(pinned));
            assertThat(filesAfter(Duration.ofHours(1)))
                    .as("at %d", pin.state().version())
                    .contains(pinned.file());
        }
        Segment replayed = orders.append();
        complete(fold(replayed));
        orders.clock.advance(Duration.ofHours(1));
        orders.snapshot();

        assertThat(sweep()).contains(replayed.file()).doesNotContain(pinned.file());
        assertThat(filesAfter(Duration.ZERO)).doesNotContain(replayed.file());
    }

    @Test
    void anOpenSegmentThatLaterRowsEmptiedGoesAsSoonOrByTheTablesShorterGrace() throws IOException {
        orders = new Orders(folder, CONFIG.formatted("FULL", "1m"));
        Segment emptied = orders.append();
        orders.snapshot(emptied);
        orders.log.commit(DropSegments.emptied(REF, List.of(emptied.name())));

        assertThat(filesAfter(Duration.ofSeconds(59))).contains(emptied.file());
        assertThat(filesAfter(Duration.ofSeconds(1))).isEmpty();
    }

    @Test
    void completedFoldsPushNothingElseOffTheRecord() throws IOException {
        orders = new Orders(folder, CONFIG.formatted("NONE", "7d"));
        TaskRecord other = orders.plan(orders.append());
        complete(other);
        TaskRecord cancelled = fold(orders.append());
        orders.log.commit(TaskSteps.record(cancelled));
        orders.log.commit(TaskSteps.cancel(cancelled.id(), "No minion."));
        List<String> ids = new ArrayList<>();
        for (int count = 0; count < 12; count++) {
            orders.clock.advance(Duration.ofMinutes(1));
            TaskRecord fold = fold(orders.append());
            complete(fold);
            ids.add(fold.id());
        }
        ids.addAll(List.of(other.id(), cancelled.id()));

        sweep();

        assertThat(orders.log.state().tasks()).containsOnlyKeys(ids.subList(2, ids.size()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"NONE", "FULL"})
    void anotherTasksOutputStaysOpenOnlyInPlaceOfOneOpenSegment(String mode) throws IOException {
        orders = new Orders(folder, CONFIG.formatted(mode, "7d"));
        Segment open = orders.append();
        orders.clock.advance(Duration.ofMinutes(1));

        Segment rewritten = rewrite(open);
        assertThat(rewritten.metadata())
                .containsEntry(Marks.OPEN_SINCE, open.metadata().get(Marks.OPEN_SINCE));

        Segment merged = rewrite(rewritten, orders.append());
        assertThat(Folds.isOpen(merged)).isFalse();
        assertThat(Folds.isOpen(rewrite(merged))).isFalse();
        assertThat(Folds.rewritten(List.of(open), List.of(merged, merged))).noneMatch(Folds::isOpen);
        assertThat(Folds.rewritten(List.of(open), List.of(merged.withMetadata(Map.of(Marks.LEVEL, "day")))))
                .noneMatch(Folds::isOpen);
    }

    private Segment rewrite(Segment... inputs) {
        SubtaskRef subtask = orders.start(orders.plan(inputs), "token");
        long rows = Stream.of(inputs).mapToLong(Segment::rows).sum();
        orders.log.commit(orders.rewrite(subtask, "token", rows, Map.of()));
        long version = orders.log.state().version();
        return orders.table().segmentsInOrder().stream()
                .filter(segment -> segment.version() == version)
                .findAny()
                .orElseThrow();
    }

    private TaskRecord fold(Segment input) {
        TaskRecord task = orders.plan(input);
        return new TaskRecord(
                task.id(), Folds.TASK_TYPE, REF, task.origin(), task.plannedAt(), Map.of(), task.subtasks());
    }

    private void complete(TaskRecord task) {
        SubtaskRef subtask = orders.start(task, "token");
        orders.log.commit(orders.rewrite(subtask, "token", 10, Map.of()));
    }

    /** Two snapshots empty the journal. */
    private List<String> filesAfter(Duration time) throws IOException {
        orders.clock.advance(time);
        orders.snapshot();
        orders.snapshot();
        return sweep();
    }

    private List<String> sweep() throws IOException {
        new Sweeper(orders.store, orders.pointers, new SweepPlanner(Duration.ofDays(7))).sweep(orders.log);
        return orders.store.list("orders-1/segments");
    }
}
