package io.winnow.tasks.layout.purge;

import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import java.io.IOException;
import java.util.Map;

/** Rewrites a segment if any stored row must go, and otherwise only records the check. */
final class PurgeExecutor implements TaskExecutor {
    @Override
    public TaskResult execute(TaskContext context) throws IOException {
        PurgeSettings settings = PurgeSettings.from(context.settings());
        Map<String, String> parameters = context.parameters();
        Map<String, String> mark = new PurgeMark(
                        settings.fingerprint(),
                        context.clock().instant(),
                        Long.parseLong(parameters.getOrDefault(PurgeGenerator.REMOVALS_THROUGH, "0")))
                .metadata();
        if (context.remove(settings.rule()) == 0
                && !Boolean.parseBoolean(parameters.get(PurgeGenerator.DROP_SUPERSEDED))) {
            return TaskResult.unchanged(mark);
        }
        return new TaskResult(
                "purged",
                context.merge(OutputLimits.NONE).stream()
                        .map(output -> output.withMetadata(mark))
                        .toList());
    }
}
