package io.winnow.controller.task;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.winnow.cluster.Patience;
import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.policy.CommitTrigger;
import io.winnow.controller.policy.CommonSettings;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the tasks that an append triggers inline, before that append is answered. The append is durable either way. */
public record InlineRuns(Launcher launcher, Supplier<Catalog> catalog, Clock clock) {
    /** Long enough for the partitions of a new table to be assigned. An append must not depend on a server. */
    private static final Patience FOR_COUNTS = new Patience(Duration.ofSeconds(3));

    private static final Patience FOR_TASK = new Patience(Duration.ofMinutes(10));

    /** @param notice why the task did not run to its end before the answer */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Ran(
            String taskType,
            @Nullable String taskId,
            @Nullable TaskState state,
            @Nullable String notice) {}

    public List<Ran> afterAppend(TableState table) {
        List<Ran> ran = new ArrayList<>();
        configs().on(table.config()).forEach((taskType, given) -> {
            TaskSettings settings = CommonSettings.parse(given);
            if (settings.get(CommonSettings.EXECUTION_MODE) == CommonSettings.ExecutionMode.INLINE
                    && CommitTrigger.of(settings)
                            .orElseThrow()
                            .isDue(table.upkeep().appends(), table.upkeep().control(taskType), clock.instant())) {
                run(table.name(), taskType).ifPresent(ran::add);
            }
        });
        return ran;
    }

    /** The rows are committed, so a term that has just ended must not fail the append. */
    private TaskConfigs configs() {
        try {
            return TaskConfigs.of(catalog.get().controls());
        } catch (WinnowException e) {
            return new TaskConfigs(List.of());
        }
    }

    private Optional<Ran> run(TableName table, String taskType) {
        String taskId = null;
        try {
            Run.Result result = FOR_COUNTS.get(() -> launch(table, taskType));
            taskId = result.taskId().orElse(null);
            if (result.notice().isPresent()) {
                return Optional.of(new Ran(
                        taskType,
                        taskId,
                        taskId == null ? null : TaskState.NOT_STARTED,
                        result.notice().get()));
            }
            return result.taskId().map(id -> {
                TaskState end = FOR_TASK.get(() -> finalState(table, id));
                launcher.dropEmptied(catalog.get(), table, taskType);
                return new Ran(taskType, id, end, null);
            });
        } catch (RuntimeException e) {
            // The rows are committed, so the answer must not be an error.
            return Optional.of(new Ran(taskType, taskId, null, e.getMessage()));
        }
    }

    private Run.Result launch(TableName table, String taskType) {
        Run.Result result = launcher.launch(catalog.get(), Run.of(table, taskType, Run.Trigger.COMMIT_TRIGGER));
        Plan plan = result.plan();
        if (plan != null
                && result.taskId().isEmpty()
                && plan.skipped().stream().anyMatch(skip -> skip.code().equals("VALID_ROWS_UNKNOWN"))) {
            throw new WinnowException(
                    ErrorCode.NOT_READY, "No server has counted the valid rows. The next append tries again.");
        }
        return result;
    }

    private TaskState finalState(TableName table, String taskId) {
        Catalog current = catalog.get();
        LogState state = current.log(table.toString()).state();
        TaskRecord task = state.tasks().get(taskId);
        if (task == null || task.state().isFinal()) {
            return task == null ? TaskState.CANCELLED : task.state();
        }
        throw launcher.whyBlocked(current, task)
                .map(why -> new WinnowException(ErrorCode.IN_USE, why))
                .orElseGet(() -> new WinnowException(
                        ErrorCode.NOT_READY, "The task has not finished, and goes on in the background."));
    }
}
