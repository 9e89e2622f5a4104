package io.winnow.tasks.upsertmerge;

import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import java.io.IOException;

/** Copies a segment's valid rows, in order. */
final class CompactionExecutor implements TaskExecutor {
    private static final String TIME = UpsertCompactionTask.TYPE + ".time";

    @Override
    public TaskResult execute(TaskContext context) throws IOException {
        if (CompactionSettings.from(context.settings()).type().removesTombstones()) {
            context.removeTombstones();
        }
        String time = Long.toString(context.clock().millis());
        return new TaskResult(
                MergeExecutor.NAME_PREFIX,
                context.merge(OutputLimits.NONE).stream()
                        .map(output -> output.withMetadata(TIME, time))
                        .toList());
    }
}
