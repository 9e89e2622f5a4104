package io.winnow.controller.metrics;

import static java.util.Objects.requireNonNullElse;

import io.winnow.cluster.metrics.Labels;
import io.winnow.cluster.metrics.Metric;
import io.winnow.cluster.metrics.Scrape;
import io.winnow.table.state.SubtaskRecord;
import io.winnow.table.state.SubtaskStatus;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Pinot's gauges of tasks and subtasks. */
record TaskGauges(Scrape scrape, Instant now) {
    /** Pinot emits this often, and counts the tasks since its last emission. Here the window slides. */
    private static final Duration RECENT = Duration.ofMinutes(5);

    private static final Metric IN_PROGRESS = pinot("numMinionTasksInProgress", "Tasks that have not ended.");
    private static final Metric WAITING = pinot("numMinionSubtasksWaiting", "Subtasks that wait for a minion.");
    private static final Metric RUNNING = pinot("numMinionSubtasksRunning", "Subtasks that a minion is running.");
    private static final Metric ERROR = pinot("numMinionSubtasksError", "Failed subtasks of recent tasks.");
    private static final Metric TIMED_OUT =
            pinot("numMinionSubtasksTimedOut", "Subtasks of recent tasks that timed out.");
    private static final Metric ABORTED = pinot("numMinionSubtasksAborted", "Cancelled subtasks of recent tasks.");
    private static final Metric PERCENT_IN_QUEUE =
            pinot("percentMinionSubtasksInQueue", "The share of recent tasks' subtasks that wait or run.");
    private static final Metric PERCENT_IN_ERROR =
            pinot("percentMinionSubtasksInError", "The share of recent tasks' subtasks that failed.");
    private static final Metric LONGEST_WAIT = pinot("maxSubtaskWaitTimeMs", "The age of the oldest waiting subtask.");
    private static final Metric LONGEST_RUN =
            pinot("maxSubtaskRunningTimeMs", "The age of the oldest running attempt.");
    private static final Metric SINCE_UPDATE =
            pinot("timeMsSinceLastMinionTaskMetadataUpdate", "Time since a task was recorded or a subtask ended.");

    static Metric pinot(String name, String help) {
        return Metric.gauge("pinot_controller_" + name + "_Value", help);
    }

    /** Over all tables. */
    void report(String taskType, List<TaskRecord> tasks) {
        Labels labels = Labels.of("taskType", taskType);
        scrape.add(
                IN_PROGRESS,
                labels,
                tasks.stream().filter(task -> !task.state().isFinal()).count());
        reportSubtasks(labels, tasks);
    }

    void report(TableState table, String taskType, List<TaskRecord> tasks) {
        Labels labels = Labels.of(table.name(), taskType);
        reportSubtasks(labels, tasks);
        scrape.add(
                LONGEST_WAIT,
                labels,
                longestSince(tasks.stream()
                        .filter(task -> statuses(task).anyMatch(TaskGauges::isWaiting))
                        .map(TaskRecord::createdAt)));
        scrape.add(
                LONGEST_RUN,
                labels,
                longestSince(tasks.stream()
                        .flatMap(TaskGauges::statuses)
                        .filter(SubtaskStatus::isRunning)
                        .flatMap(status -> Stream.ofNullable(status.startedAt()))));
        Instant updated = tasks.stream()
                .flatMap(
                        task -> statuses(task).map(status -> requireNonNullElse(status.finishedAt(), task.createdAt())))
                .reduce(
                        table.upkeep().control(taskType).lastRequest().at(),
                        (one, other) -> one.isAfter(other) ? one : other);
        scrape.add(SINCE_UPDATE, labels, longestSince(Stream.of(updated)));
    }

    private void reportSubtasks(Labels labels, List<TaskRecord> tasks) {
        List<SubtaskStatus> recent = tasks.stream()
                .filter(task -> task.finishedAt()
                        .map(end -> end.plus(RECENT).isAfter(now))
                        .orElse(true))
                .flatMap(TaskGauges::statuses)
                .toList();
        long waiting = recent.stream().filter(TaskGauges::isWaiting).count();
        long running = recent.stream().filter(SubtaskStatus::isRunning).count();
        long failed = count(recent, TaskState.FAILED);
        int total = Math.max(1, recent.size());
        scrape.add(WAITING, labels, waiting);
        scrape.add(RUNNING, labels, running);
        scrape.add(ERROR, labels, failed);
        scrape.add(TIMED_OUT, labels, count(recent, TaskState.TIMEOUT));
        scrape.add(ABORTED, labels, count(recent, TaskState.CANCELLED));
        scrape.add(PERCENT_IN_QUEUE, labels, (waiting + running) * 100 / total);
        scrape.add(PERCENT_IN_ERROR, labels, failed * 100 / total);
    }

    private long longestSince(Stream<Instant> starts) {
        return starts.mapToLong(start -> Duration.between(start, now).toMillis())
                .reduce(0, Math::max);
    }

    private static long count(List<SubtaskStatus> statuses, TaskState state) {
        return statuses.stream().filter(status -> status.state() == state).count();
    }

    private static Stream<SubtaskStatus> statuses(TaskRecord task) {
        return task.subtasks().stream().map(SubtaskRecord::status);
    }

    private static boolean isWaiting(SubtaskStatus status) {
        return !status.state().isFinal() && !status.isRunning();
    }
}
