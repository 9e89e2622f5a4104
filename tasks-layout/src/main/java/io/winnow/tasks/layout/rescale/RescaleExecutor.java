package io.winnow.tasks.layout.rescale;

import io.winnow.spi.execute.OutputLimits;
import io.winnow.spi.execute.TaskContext;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import java.io.IOException;

/** Only copies: the framework divides the outputs, since it must be sure of where each row belongs. */
final class RescaleExecutor implements TaskExecutor {
    @Override
    public TaskResult execute(TaskContext context) throws IOException {
        return new TaskResult("rescaled", context.merge(OutputLimits.NONE));
    }
}
