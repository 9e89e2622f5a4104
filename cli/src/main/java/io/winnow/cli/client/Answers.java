package io.winnow.cli.client;

import io.winnow.table.state.TaskState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of the API's answers that commands read. Other fields are passed over, so a newer controller may add some. */
public final class Answers {
    private Answers() {}

    /** @param schedules null if the table has none */
    public record TableWritten(@Nullable List<Schedule> schedules) {}

    public record Schedule(String taskType, String schedule, String inWords) {}

    public record FileList(List<ListedFile> files) {}

    public record ListedFile(long bytes, long rows, long validRows) {}

    public record TaskSummary(String taskId) {}

    public record Task(String taskId, TaskState state, List<Subtask> subtasks) {}

    /** @param progress null unless an attempt is running or has committed */
    public record Subtask(
            TaskState state,
            int partition,
            List<String> inputs,
            @Nullable Progress progress,
            @Nullable String error) {}

    public record Progress(String stage, int percent) {}

    public record Plan(List<PlannedSubtask> subtasks, List<String> drop, List<Skipped> skipped) {}

    public record PlannedSubtask(List<String> inputs) {}

    public record Skipped(String code) {}
}
