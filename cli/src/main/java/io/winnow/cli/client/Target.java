package io.winnow.cli.client;

/** One task type on one table, which is named with its suffix. */
public record Target(String table, String taskType) {
    @Override
    public String toString() {
        return taskType + " on " + table;
    }
}
