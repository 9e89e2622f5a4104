package io.winnow.table.commit;

import static java.util.Objects.requireNonNull;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Commits a subtask's outputs and ends it, in one step. Sending it again after it took effect changes nothing.
 *
 * @param nameStem outputs are named by this and the first free numbers
 * @param sourcesFile the key of the {@link io.winnow.table.validity.RowSources}; only an upsert table has one
 * @param leftBehind valid rows that the executor did not copy, by input. They stay where they are.
 */
public record CommitRewrite(
        SubtaskRef subtask,
        String token,
        String nameStem,
        List<StoredSegment> outputs,
        @Nullable String sourcesFile,
        Map<String, Long> leftBehind,
        RetryPolicy retry)
        implements Decision {
    public static boolean isCommitted(LogState state, SubtaskRef subtask, String token) {
        SubtaskStatus status = subtask.subtask(state).status();
        return status.state().isFinal() && token.equals(status.token());
    }

    @Override
    public List<Change> decide(LogState state, Instant now) {
        if (isCommitted(state, subtask, token)) {
            return List.of();
        }
        SubtaskStatus status = subtask.running(state, token);
        TaskRecord task = subtask.task(state);
        List<String> inputs = subtask.subtask(state).inputs();
        TableState table = Checks.sameTable(state, task.table());
        Checks.untouchedSince(task.plannedAt(), table, inputs);
        List<Segment> named = name(table, state, now);
        String fault = fault();
        List<Change> changes = new ArrayList<>(List.of(
                rewrite(state, table, inputs, named), subtask.set(status.committed(Segment.names(named), fault, now))));
        if (fault != null) {
            changes.add(retry.quarantine(
                    state,
                    subtask,
                    new AttemptFailure(AttemptFailure.Kind.FATAL, fault, List.copyOf(leftBehind.keySet())),
                    now));
        }
        return changes;
    }

    private Change rewrite(LogState state, TableState table, List<String> inputs, List<Segment> named) {
        if (table.isUpsert()) {
            Checks.aboveFloor(state, requireNonNull(sourcesFile));
            return new Change.Move(table.name().type(), inputs, named, sourcesFile);
        }
        // Without keys the inputs go at once, so nothing may be missing and nothing doubled.
        long before = inputs.stream()
                .mapToLong(input -> table.segment(input).segment().rows())
                .sum();
        long after = named.stream().mapToLong(Segment::rows).sum();
        if (before != after || !leftBehind.isEmpty()) {
            throw new WinnowException(
                    ErrorCode.PLUGIN_FAULT,
                    "The inputs hold %d rows, and the executor wrote %d and left out %d. Nothing was committed; fix the plugin."
                            .formatted(
                                    before,
                                    after,
                                    leftBehind.values().stream()
                                            .mapToLong(rows -> rows)
                                            .sum()));
        }
        return new Change.Replace(table.name().type(), inputs, named);
    }

    private @Nullable String fault() {
        if (leftBehind.isEmpty()) {
            return null;
        }
        String counts = new TreeMap<>(leftBehind)
                .entrySet().stream()
                        .map(entry -> entry.getValue() + " in " + entry.getKey())
                        .collect(Collectors.joining(", "));
        return "The executor left out valid rows: " + counts
                + ". They are not lost: those segments keep them and stay. Fix the plugin.";
    }

    private List<Segment> name(TableState table, LogState state, Instant now) {
        int partition = subtask.subtask(state).partition();
        long sequence = state.nextSequence(partition);
        List<Segment> named = new ArrayList<>();
        int suffix = 0;
        for (StoredSegment output : outputs) {
            Checks.aboveFloor(state, output.file());
            while (state.hasSegment(nameStem + suffix)) {
                suffix++;
            }
            named.add(output.named(nameStem + suffix++, sequence++, table, state, now));
        }
        return named;
    }
}
