package io.winnow.controller.console;

import static java.util.Objects.requireNonNullElse;

import io.winnow.controller.policy.Backlog;
import io.winnow.controller.task.Explainer;
import io.winnow.table.state.Publication;
import io.winnow.table.state.TableState;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How much a table needs attention.
 *
 * @param problems what only an operator can put right
 * @param suspended the task types that are so on this table, and not by the cluster's configs
 * @param types null, like the backlog, until the table has been planned for
 * @param backlogBytes of the task type that has the most, since several may await the same segments
 */
record TableNeed(
        String name,
        boolean upsert,
        int segments,
        long bytes,
        @Nullable Long wastedBytes,
        @Nullable Long backlogSegments,
        @Nullable Long backlogBytes,
        List<String> problems,
        List<String> suspended,
        @Nullable List<Explainer.TypeStatus> types,
        List<Sample> history) {
    static final Comparator<TableNeed> GREATEST_FIRST = Comparator.comparing(
                    (TableNeed need) -> need.problems.isEmpty())
            .thenComparingLong(need ->
                    -Math.max(requireNonNullElse(need.wastedBytes, 0L), requireNonNullElse(need.backlogBytes, 0L)))
            .thenComparingLong(need -> -need.segments)
            .thenComparing(TableNeed::name);

    static TableNeed of(
            TableState table, List<String> problems, @Nullable List<Explainer.TypeStatus> types, List<Sample> history) {
        Backlog backlog = types == null
                ? null
                : types.stream()
                        .filter(type -> !type.taskType().equals(Publication.TASK_TYPE))
                        .map(Explainer.TypeStatus::backlog)
                        .max(Comparator.comparingLong(Backlog::bytesAwaitingCompaction))
                        .orElse(Backlog.NONE);
        return new TableNeed(
                table.name().toString(),
                table.isUpsert(),
                table.segments().size(),
                table.segments().values().stream()
                        .mapToLong(live -> live.segment().bytes())
                        .sum(),
                history.isEmpty() ? null : history.get(history.size() - 1).wastedBytes(),
                backlog == null ? null : backlog.segmentCountAwaitingCompaction(),
                backlog == null ? null : backlog.bytesAwaitingCompaction(),
                problems,
                table.upkeep().controls().keySet().stream()
                        .filter(type -> table.upkeep().control(type).suspended())
                        .toList(),
                types,
                history);
    }

    /** With at most so many samples, the newest among them. */
    TableNeed thinned(int most) {
        int step = history.size() / most + 1;
        List<Sample> fewer = IntStream.range(0, history.size())
                .filter(index -> (history.size() - 1 - index) % step == 0)
                .mapToObj(history::get)
                .toList();
        return new TableNeed(
                name,
                upsert,
                segments,
                bytes,
                wastedBytes,
                backlogSegments,
                backlogBytes,
                problems,
                suspended,
                types,
                fewer);
    }
}
