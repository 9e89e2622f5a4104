package io.winnow.spi.execute;

import java.io.IOException;

/**
 * Runs one subtask on a minion. The framework downloads and checks the inputs before the call, and uploads and commits
 * the outputs after it. A subtask may be attempted several times; at most one attempt commits.
 */
@FunctionalInterface
public interface TaskExecutor {
    TaskResult execute(TaskContext context) throws IOException;
}
