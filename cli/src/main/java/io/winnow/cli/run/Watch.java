package io.winnow.cli.run;

import io.winnow.cli.client.Answer;
import io.winnow.cli.client.Answers;
import io.winnow.cli.client.Target;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Display;
import io.winnow.cli.text.Text;
import io.winnow.table.state.TaskState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Waits for what the cluster does in its own time, and shows the progress. It changes nothing. */
public record Watch(WinnowClient client, Display display, Deadline deadline) {
    /** A server that has just started loads its keys first. One that takes longer than this is taken to be missing. */
    private static final Duration COUNTS_WAIT = Duration.ofMinutes(5);

    private static final Duration SWITCH_WAIT = Duration.ofMinutes(1);

    /** Just after a release, a task still says that it waits for one. */
    private static final Duration SETTLING = Duration.ofSeconds(1);

    /** The plan once every valid count is known. After too long a wait it still has its {@code problems}. */
    public Answers.Plan informedPlan(Target target, Map<String, String> settings) throws InterruptedException {
        return deadline.atMost(COUNTS_WAIT)
                .poll(
                        () -> client.plan(target.table(), target.taskType(), settings)
                                .value(),
                        plan -> {
                            boolean informed = plan.problems().isEmpty() || plan.blockedBy() != null;
                            if (!informed) {
                                String text = "Waiting for the valid counts of " + Text.safe(target.table());
                                display.progress(List.of(new Display.Line(text, text)));
                            }
                            return informed;
                        });
    }

    /** The plan once the controller has switched the partitions, or has more than that to do, or takes too long. */
    public Answers.Plan afterSwitch(Target target, Map<String, String> settings) throws InterruptedException {
        return deadline.atMost(SWITCH_WAIT)
                .poll(
                        () -> client.plan(target.table(), target.taskType(), settings)
                                .value(),
                        plan -> !plan.awaitsSwitch());
    }

    /** The task once it has ended, or as it is at the deadline. */
    public Answer<Answers.Task> untilEnded(String taskType, String taskId) throws InterruptedException {
        return until(taskType, taskId, task -> false);
    }

    /** The same, but it does not wait for a task that cannot run. */
    public Answer<Answers.Task> untilEndedOrBlocked(String taskType, String taskId) throws InterruptedException {
        return until(taskType, taskId, task -> task.blockedBy() != null);
    }

    /** Why a task that was waited for has not completed. */
    public static Optional<String> problem(Answers.Task task) {
        if (task.state() == TaskState.COMPLETED) {
            return Optional.empty();
        }
        if (task.state().isFinal()) {
            return Optional.of(task.subtasks().stream()
                    .filter(subtask -> subtask.state() != TaskState.COMPLETED)
                    .flatMap(subtask -> Stream.ofNullable(subtask.error()))
                    .distinct()
                    .collect(Collectors.joining(" ", task.taskId() + " ended as " + task.state() + ". ", "")));
        }
        return Optional.of(
                task.blockedBy() != null
                        ? task.taskId() + " cannot run. " + task.blockedBy()
                        : task.taskId() + " did not end within --timeout, and has not been cancelled.");
    }

    private Answer<Answers.Task> until(String taskType, String taskId, Predicate<Answers.Task> hopeless)
            throws InterruptedException {
        Deadline unsettled = Deadline.after(deadline.clock(), SETTLING);
        AtomicReference<String> told = new AtomicReference<>("");
        display.say("%s", Text.safe(taskId));
        Answer<Answers.Task> last = deadline.poll(() -> client.task(taskType, taskId), answer -> {
            Answers.Task task = answer.value();
            String why = unsettled.hasPassed() ? task.waitingFor() : null;
            if (why != null && !why.equals(told.getAndSet(why)) && !hopeless.test(task)) {
                display.say("  Waiting. %s", Text.safe(why));
            }
            display.progress(List.of(line(task)));
            return task.state().isFinal() || hopeless.test(task);
        });
        display.keepProgress();
        return last;
    }

    /** Short enough not to wrap, which would spoil the redrawing. */
    private static Display.Line line(Answers.Task task) {
        List<Answers.Subtask> subtasks = task.subtasks();
        String step = "  %s  %s of %s ended"
                .formatted(
                        task.state(),
                        subtasks.stream()
                                .filter(subtask -> subtask.state().isFinal())
                                .count(),
                        Text.count(subtasks.size(), "subtask"));
        List<Answers.Progress> begun = subtasks.stream()
                .flatMap(subtask -> Stream.ofNullable(subtask.progress()))
                .toList();
        int percent = begun.stream().mapToInt(Answers.Progress::percent).sum() / Math.max(1, subtasks.size());
        String stages = subtasks.stream()
                .filter(subtask -> !subtask.state().isFinal())
                .flatMap(subtask -> Stream.ofNullable(subtask.progress()))
                .map(progress -> Text.safe(progress.stage()))
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
        return new Display.Line(step + stages, (step + "  " + percent + "%  " + stages).stripTrailing());
    }
}
