package io.winnow.cli.run;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.winnow.cli.client.Answers;
import io.winnow.cli.client.Target;
import io.winnow.cli.text.Text;
import io.winnow.table.state.TaskState;
import java.util.ArrayList;
import java.util.List;

/**
 * What a one-shot run did, and why not more.
 *
 * @param problems whatever failed or could not run
 */
public record Report(Mode mode, List<Outcome> results, List<String> problems) {
    /** @param leftAlone by the last plan */
    public record Outcome(
            String tableName,
            String taskType,
            List<TaskOutcome> tasks,
            int droppedSegments,
            List<Answers.Reason> leftAlone) {}

    public record TaskOutcome(String taskId, TaskState state, int inputs, int outputs) {
        static TaskOutcome of(Answers.Task task) {
            return new TaskOutcome(
                    task.taskId(),
                    task.state(),
                    task.subtasks().stream()
                            .mapToInt(subtask -> subtask.inputs().size())
                            .sum(),
                    task.subtasks().stream()
                            .mapToInt(subtask -> subtask.outputs().size())
                            .sum());
        }
    }

    @JsonProperty
    public boolean succeeded() {
        return problems.isEmpty();
    }

    /** All but the problems. */
    public List<String> inWords() {
        List<String> lines = new ArrayList<>();
        if (results.isEmpty()) {
            lines.add(
                    mode == Mode.EXECUTE
                            ? "No task is planned, so there is nothing to execute."
                            : "No table has a task type in its config.");
        }
        for (Outcome outcome : results) {
            String input = new Target(outcome.tableName(), outcome.taskType()).inputNoun();
            lines.add("%s on %s: %s %s, %s dropped."
                    .formatted(
                            outcome.taskType(),
                            outcome.tableName(),
                            Text.count(outcome.tasks().size(), "task"),
                            mode == Mode.SCHEDULE ? "planned" : "taken up",
                            Text.count(outcome.droppedSegments(), "segment")));
            outcome.tasks()
                    .forEach(task -> lines.add("  %s  %s  %s in, %s out"
                            .formatted(task.taskId(), task.state(), Text.count(task.inputs(), input), task.outputs())));
            outcome.leftAlone()
                    .forEach(reason -> lines.add("  %s left alone, %s: %s"
                            .formatted(Text.count(reason.segments(), input), reason.code(), reason.example())));
        }
        return lines;
    }
}
