package io.winnow.controller.task;

import io.winnow.spi.plan.Plan;
import io.winnow.table.config.TableName;
import io.winnow.table.state.Folds;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A request for one generator run.
 *
 * @param overrides settings that win over the table's, and have been checked
 * @param taskName what follows {@code Task_<type>_}; null for a fresh one
 */
public record Run(
        TableName table,
        String taskType,
        Trigger trigger,
        Map<String, String> overrides,
        @Nullable String taskName) {
    /** What started a run. The first three are Pinot's; it calls periodic runs cron too. */
    public enum Trigger {
        CRON_TRIGGER,
        MANUAL_TRIGGER,
        ADHOC_TRIGGER,
        COMMIT_TRIGGER,
        CONTINUOUS_TRIGGER;

        /** Whether someone asked for this very run. */
        boolean isRequest() {
            return this == MANUAL_TRIGGER || this == ADHOC_TRIGGER;
        }
    }

    /**
     * @param taskId of the new task, if there was work
     * @param plan null if the generator did not run
     * @param notice why it did not, or why the new task cannot start
     * @param problems why some valid counts were unknown
     */
    public record Result(Optional<String> taskId, @Nullable Plan plan, Optional<String> notice, Set<String> problems) {}

    public static Run of(TableName table, String taskType, Trigger trigger) {
        return new Run(table, taskType, trigger, Map.of(), null);
    }

    static String taskId(String taskType, String taskName) {
        return "Task_" + taskType + "_" + taskName;
    }

    GeneratorRuns.Key key() {
        return new GeneratorRuns.Key(table, taskType);
    }

    /** Whether it is a stream's fold that nobody asked for. */
    boolean isBackgroundFold() {
        return Folds.isFold(taskType) && !trigger.isRequest();
    }
}
