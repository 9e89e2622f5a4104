package io.winnow.controller.task;

import io.winnow.controller.catalog.Catalog;
import io.winnow.table.commit.Decision;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Committed;
import io.winnow.table.state.TaskRecord;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The tasks of all tables, found by id or by type. */
public record TaskBook(Catalog catalog) {
    /** Newest first. */
    public List<TaskRecord> all() {
        return catalog.states().stream()
                .flatMap(state -> state.tasks().values().stream())
                .sorted(Comparator.comparing(TaskRecord::createdAt)
                        .thenComparingLong(TaskRecord::plannedAt)
                        .reversed())
                .toList();
    }

    /** Newest first. */
    public List<TaskRecord> ofType(String taskType) {
        return all().stream().filter(task -> task.taskType().equals(taskType)).toList();
    }

    public Optional<TaskRecord> find(String taskId) {
        return catalog.states().stream()
                .flatMap(state -> Stream.ofNullable(state.tasks().get(taskId)))
                .findFirst();
    }

    public TaskRecord get(String taskId) {
        return find(taskId)
                .orElseThrow(() -> new WinnowException(
                        ErrorCode.NOT_FOUND,
                        "There is no task " + taskId + ". GET /tasks/{taskType} lists those of the last day."));
    }

    /** Commits to the log that has the task. */
    public Committed commit(TaskRecord task, Decision decision) {
        return catalog.log(task.table().name().toString()).commit(decision);
    }
}
