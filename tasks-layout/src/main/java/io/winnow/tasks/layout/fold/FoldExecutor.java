package io.winnow.tasks.layout.fold;

import io.winnow.spi.data.Marks;
import io.winnow.spi.execute.Output;
import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import java.io.IOException;
import java.util.List;

/** Copies the valid rows, tombstones included. The plan has kept the inputs within the limits. */
final class FoldExecutor implements TaskExecutor {
    /** The parameter that the output carries on. Without it, the output is final. */
    static final String OPEN_SINCE = "openSince";

    @Override
    public TaskResult execute(TaskContext context) throws IOException {
        String since = context.parameters().get(OPEN_SINCE);
        List<Output> outputs = context.merge(OutputLimits.NONE).stream()
                .map(output -> since == null ? output : output.withMetadata(Marks.OPEN_SINCE, since))
                .toList();
        return new TaskResult("folded", outputs);
    }
}
