package io.winnow.controller.console;

import static java.util.Objects.requireNonNullElse;

import io.winnow.spi.data.Marks;
import io.winnow.spi.data.TimeRange;
import io.winnow.table.state.LineageEntry;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Segment;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a segment came from, and what is to become of it.
 *
 * @param rewritten whether a task wrote it, which stays known after that task's record has gone
 * @param fates by task type
 * @param lineage the rewrites on record that wrote it or took it, oldest first
 */
record SegmentStory(
        String name,
        long version,
        Instant committedAt,
        @Nullable TimeRange timeRange,
        boolean rewritten,
        Map<String, Fate> fates,
        List<Link> lineage) {
    /** @param taskId null for a client's replacement, or once the task's record has gone */
    record Link(
            @Nullable String taskType,
            @Nullable String taskId,
            String state,
            Instant at,
            List<String> inputs,
            List<String> outputs) {}

    static SegmentStory of(LogState state, TableState table, Segment segment, Map<String, Fate> fates) {
        List<Link> links = new ArrayList<>();
        Set<String> onRecord = new HashSet<>();
        for (TaskRecord task : state.tasks().values()) {
            for (int index = 0; index < task.subtasks().size(); index++) {
                SubtaskRecord subtask = task.subtasks().get(index);
                SubtaskStatus status = subtask.status();
                onRecord.add(task.subtaskId(index));
                links.add(new Link(
                        task.taskType(),
                        task.id(),
                        status.state().name(),
                        requireNonNullElse(status.finishedAt(), task.createdAt()),
                        subtask.inputs(),
                        status.outputs()));
            }
        }
        for (LineageEntry entry : table.lineage().inOrder()) {
            if (!onRecord.contains(entry.subtask()) || entry.state() == LineageEntry.State.REVERTED) {
                links.add(new Link(null, null, entry.state().name(), entry.at(), entry.from(), entry.outputs()));
            }
        }
        return new SegmentStory(
                segment.name(),
                segment.version(),
                segment.committedAt(),
                segment.timeRange(),
                segment.metadata().containsKey(Marks.LAST_WRITE),
                fates,
                links.stream()
                        .filter(link -> link.inputs().contains(segment.name())
                                || link.outputs().contains(segment.name()))
                        .sorted(Comparator.comparing(Link::at))
                        .toList());
    }
}
