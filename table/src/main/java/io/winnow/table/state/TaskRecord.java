package io.winnow.table.state;

import io.winnow.table.config.FileSources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The subtasks of one generator run on one table. This record is the truth; Helix only carries the work out.
 *
 * @param plannedAt the version that the generator saw
 * @param settings the task type's settings at that version, with secrets masked
 */
public record TaskRecord(
        String id,
        String taskType,
        TableRef table,
        TaskOrigin origin,
        long plannedAt,
        Map<String, String> settings,
        List<SubtaskRecord> subtasks) {
    public TaskRecord {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
        subtasks = List.copyOf(subtasks);
    }

    public Instant createdAt() {
        return origin.mark().at();
    }

    public TaskRecord released() {
        TaskOrigin free = new TaskOrigin(origin.triggeredBy(), origin.mark(), origin.overrides(), false);
        return new TaskRecord(id, taskType, table, free, plannedAt, settings, subtasks);
    }

    /** Whether its subtasks' inputs are the URIs of files, and not the names of segments. */
    public boolean loadsFiles() {
        return taskType.equals(FileSources.TASK_TYPE);
    }

    /** Whether the leading controller runs it, and no minion. */
    public boolean publishes() {
        return taskType.equals(Publication.TASK_TYPE);
    }

    public List<String> inputSegments(int index) {
        return loadsFiles() ? List.of() : subtasks.get(index).inputs();
    }

    public String subtaskId(int index) {
        return id + "_" + index;
    }

    public TaskState state() {
        return TaskState.ofAll(
                subtasks.stream().map(subtask -> subtask.status().state()).collect(Collectors.toSet()));
    }

    /** When its last subtask ended, if all have. */
    public Optional<Instant> finishedAt() {
        return state().isFinal()
                ? subtasks.stream()
                        .flatMap(subtask -> Stream.ofNullable(subtask.status().finishedAt()))
                        .max(Comparator.naturalOrder())
                : Optional.empty();
    }

    /** The positions of the subtasks that are not final. */
    public List<Integer> unfinished() {
        return IntStream.range(0, subtasks.size())
                .filter(index -> !subtasks.get(index).status().state().isFinal())
                .boxed()
                .toList();
    }

    public TaskRecord withStatus(int index, SubtaskStatus status) {
        List<SubtaskRecord> next = new ArrayList<>(subtasks);
        SubtaskRecord subtask = next.get(index);
        next.set(index, new SubtaskRecord(subtask.partition(), subtask.inputs(), subtask.parameters(), status));
        return new TaskRecord(id, taskType, table, origin, plannedAt, settings, next);
    }
}
