package io.winnow.table.state;

import io.winnow.table.config.TableName;

/** One epoch of one table: what a writer, a task or a server was working on. */
public record TableRef(TableName name, String id, int epoch) {
    public static TableRef of(TableState table) {
        return new TableRef(table.name(), table.id(), table.epoch());
    }
}
