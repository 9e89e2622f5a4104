package io.winnow.controller.catalog;

import io.winnow.table.commit.Change;
import io.winnow.table.config.SafeChanges;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.ConfigEdit;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The next version of a schema, and what it means for the tables that share it. */
record SchemaChange(LogState state, Schema after, Definitions.LeftOut leftOut) {
    /** Refuses what {@link #changes} would, and a schema under which a task's settings stop working. */
    void check(Definitions.TaskCheck tasks) {
        isSafe();
        for (TableState table : state.tables().values()) {
            table.config()
                    .tasks()
                    .forEach((taskType, settings) -> requireStillWorks(
                            tasks,
                            table,
                            taskType,
                            settings,
                            "A task of %s would stop working under this schema. Change its settings first."
                                    .formatted(table.name())));
        }
        // A task keeps the settings that it was planned with, and each of its attempts gets the latest schema.
        for (TaskRecord task : state.unfinishedTasks()) {
            state.find(task.table())
                    .ifPresent(table -> requireStillWorks(
                            tasks,
                            table,
                            task.taskType(),
                            task.settings(),
                            "Task %s would stop working under this schema. Wait for it, or cancel it."
                                    .formatted(task.id())));
        }
    }

    /** Settings that fail already, as when their plugin is gone, are no reason to hold a schema up. */
    private void requireStillWorks(
            Definitions.TaskCheck tasks,
            TableState table,
            String taskType,
            Map<String, String> settings,
            String advice) {
        Optional<String> refusal = tasks.refusal(reparsed(table), after, taskType, settings);
        if (refusal.isPresent()
                && tasks.refusal(table.config(), state.tableSchema(), taskType, settings)
                        .isEmpty()) {
            throw new WinnowException(ErrorCode.INVALID_SCHEMA, advice + " " + refusal.get());
        }
    }

    /** What this schema makes doubtful in its tables' configs, such as a new default under a merge strategy. */
    List<String> newWarnings() {
        List<String> warnings = new ArrayList<>();
        for (TableState table : state.tables().values()) {
            List<String> known = TableConfigParser.reparse(table.config(), state.tableSchema())
                    .warnings();
            TableConfigParser.reparse(table.config(), after).warnings().stream()
                    .filter(warning -> !known.contains(warning))
                    .forEach(warning -> warnings.add(table.name() + ": " + warning));
        }
        return warnings;
    }

    List<Change> changes(ConfigEdit.Audit audit) {
        List<Change> changes =
                new ArrayList<>(List.of(new Change.ConfigureSchema(after), new Change.AnnotateEdit(null, audit)));
        int newEpochs = isSafe() ? 0 : 1;
        for (TableState table : state.tables().values()) {
            changes.add(new Change.ConfigureTable(table.id(), table.epoch() + newEpochs, reparsed(table)));
        }
        return changes;
    }

    private boolean isSafe() {
        Schema before = state.schema();
        Collection<TableState> tables = state.tables().values();
        return before == null
                || Definitions.isSafe(tables, () -> {
                    SafeChanges.checkSchema(before, after);
                    tables.forEach(table -> SafeChanges.checkColumnsInUse(table.config(), before, after));
                    if (leftOut == Definitions.LeftOut.REFUSED) {
                        SafeChanges.checkNoneDropped(before, after);
                    }
                });
    }

    private TableConfig reparsed(TableState table) {
        return TableConfigParser.reparse(table.config(), after).value();
    }
}
