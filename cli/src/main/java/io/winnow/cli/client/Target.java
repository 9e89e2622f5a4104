package io.winnow.cli.client;

import io.winnow.table.config.FileSources;

/** One task type on one table, which is named with its suffix. */
public record Target(String table, String taskType) {
    /** What the task type's inputs are. */
    public String inputNoun() {
        return taskType.equals(FileSources.TASK_TYPE) ? "file" : "segment";
    }

    @Override
    public String toString() {
        return taskType + " on " + table;
    }
}
