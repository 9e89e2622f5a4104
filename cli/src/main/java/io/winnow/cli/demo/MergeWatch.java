package io.winnow.cli.demo;

import io.winnow.cli.client.Answers;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Display;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.TaskState;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Shows a table's tasks, oldest first, until it comes to rest. It only reads: the schedule does the work. */
final class MergeWatch {
    private static final Duration POLL_PAUSE = Duration.ofMillis(50);

    /** A plan that skips a segment for one of these reasons is not the last word on it. */
    private static final Set<String> UNDECIDED = Set.of("CLAIMED", "VALID_ROWS_UNKNOWN");

    private final WinnowClient client;
    private final String table;
    private final String taskType;
    private final Display display;
    private final Set<String> finished = new HashSet<>();

    MergeWatch(WinnowClient client, String table, String taskType, Display display) {
        this.client = client;
        this.table = table;
        this.taskType = taskType;
        this.display = display;
    }

    void untilRest(Clock clock, Duration limit) throws InterruptedException {
        Instant deadline = clock.instant().plus(limit);
        for (Optional<String> awaited = look(); awaited.isPresent(); awaited = look()) {
            if (clock.instant().isAfter(deadline)) {
                throw new WinnowException(
                        ErrorCode.NOT_READY,
                        "The merges did not end within %d s: %s. On a slow machine, raise --timeout."
                                .formatted(limit.toSeconds(), awaited.get()));
            }
            Thread.sleep(POLL_PAUSE.toMillis());
        }
    }

    /** What is still awaited. Tasks are listed again last, so that one which ends during the look is shown too. */
    private Optional<String> look() {
        return showTasks().or(this::remainingWork).or(this::showTasks);
    }

    private Optional<String> showTasks() {
        List<Answers.TaskSummary> newestFirst =
                List.of(client.tasks(table, taskType).value());
        for (int index = newestFirst.size() - 1; index >= 0; index--) {
            String id = newestFirst.get(index).taskId();
            if (!finished.contains(id)) {
                Answers.Task task = client.task(taskType, id).value();
                display.progress(task.subtasks().stream()
                        .sorted(Comparator.comparingInt(Answers.Subtask::partition))
                        .map(subtask -> line(finished.size() + 1, subtask))
                        .toList());
                if (!task.state().isFinal()) {
                    return Optional.of(id + " is " + task.state());
                }
                requireCompleted(task);
                finished.add(id);
                display.keepProgress();
            }
        }
        return Optional.empty();
    }

    private Optional<String> remainingWork() {
        Answers.Plan plan = client.plan(table, taskType, Map.of()).value();
        if (!plan.subtasks().isEmpty()) {
            return Optional.of(plan.subtasks().size() + " merges wait for the schedule");
        }
        if (plan.skipped().stream().map(Answers.Skipped::code).anyMatch(UNDECIDED::contains)) {
            return Optional.of("some segments are being merged or counted");
        }
        long emptied = client.files(table).stream()
                .filter(file -> file.validRows() == 0)
                .count();
        if (emptied == 0) {
            return Optional.empty();
        }
        return Optional.of(emptied + " emptied segments wait to be dropped");
    }

    private static void requireCompleted(Answers.Task task) {
        if (task.state() != TaskState.COMPLETED) {
            String errors = task.subtasks().stream()
                    .map(Answers.Subtask::error)
                    .filter(Objects::nonNull)
                    .distinct()
                    .collect(Collectors.joining(" "));
            throw new WinnowException(ErrorCode.INTERNAL, task.taskId() + " ended as " + task.state() + ". " + errors);
        }
    }

    private static Display.Line line(int run, Answers.Subtask subtask) {
        Answers.Progress progress = subtask.progress();
        String head = String.format(
                Locale.ROOT,
                "  run %d, partition %d: %3d segments  %-11s",
                run,
                subtask.partition(),
                subtask.inputs().size(),
                subtask.state());
        if (progress == null) {
            return new Display.Line(head, head.stripTrailing());
        }
        String stage = subtask.state().isFinal() ? "" : progress.stage();
        String text = String.format(Locale.ROOT, "%s  %3d%%  %s", head, progress.percent(), stage);
        return new Display.Line(head + stage, text.stripTrailing());
    }
}
