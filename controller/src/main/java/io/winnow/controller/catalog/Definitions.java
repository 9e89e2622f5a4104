package io.winnow.controller.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.controller.stream.Opening;
import io.winnow.controller.stream.StreamWrite;
import io.winnow.spi.data.TableType;
import io.winnow.table.commit.Change;
import io.winnow.table.commit.RescaleSteps;
import io.winnow.table.commit.TaskSteps;
import io.winnow.table.config.Parsed;
import io.winnow.table.config.SafeChanges;
import io.winnow.table.config.Schema;
import io.winnow.table.config.SchemaParser;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.Committed;
import io.winnow.table.log.TableLog;
import io.winnow.table.secret.MaskedEdits;
import io.winnow.table.state.ConfigEdit;
import io.winnow.table.state.Folds;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import io.winnow.table.state.TaskRecord;
import io.winnow.table.state.TaskState;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Creates, changes and deletes schemas and tables. Each is resolved inside its commit, against the latest state. */
public final class Definitions {
    /** Checks a table's task settings, and adds what the user should hear about them. */
    @FunctionalInterface
    public interface TaskCheck {
        Parsed<TableConfig> check(Parsed<TableConfig> config, Schema schema);

        /** Why these settings of one task type do not fit the table. */
        default Optional<String> refusal(
                TableConfig table, Schema schema, String taskType, Map<String, String> settings) {
            try {
                check(new Parsed<>(table.withOnlyTask(taskType, settings), Map.of(), List.of()), schema);
                return Optional.empty();
            } catch (WinnowException e) {
                return Optional.of(String.valueOf(e.getMessage()));
            }
        }
    }

    /** What a write expects to find. */
    public enum Expect {
        ABSENT,
        PRESENT,
        EITHER
    }

    /** What becomes of a column that a schema leaves out while a table holds data. */
    public enum LeftOut {
        REFUSED,
        DROPPED
    }

    private final TaskCheck tasks;
    private final Runnable onTablesChanged;
    private final Clock clock;

    /** @param stream null for a table without one */
    public record Written(Parsed<TableConfig> config, Opening.@Nullable Start stream) {}

    public Definitions(TaskCheck tasks, Runnable onTablesChanged, Clock clock) {
        this.clock = clock;
        this.tasks = tasks;
        this.onTablesChanged = onTablesChanged;
    }

    public Parsed<Schema> putSchema(
            Catalog catalog, JsonNode json, Expect expect, LeftOut leftOut, ConfigEdit.Audit audit) {
        Parsed<Schema> parsed = SchemaParser.parse(json, null);
        String name = parsed.value().name();
        TableLog log = expect == Expect.PRESENT ? logOfSchema(catalog, name) : catalog.findOrCreate(name);
        Function<LogState, SchemaChange> resolve =
                state -> new SchemaChange(state, resolveSchema(name, json, state, expect), leftOut);
        // Plugins check the configs out here, since appends wait for whatever runs inside a commit.
        LogState seen = log.state();
        SchemaChange foreseen = resolve.apply(seen);
        foreseen.check(tasks);
        List<String> warnings = new ArrayList<>(parsed.warnings());
        warnings.addAll(foreseen.newWarnings());
        log.commit((state, now) -> {
            SchemaChange change = resolve.apply(state);
            if (!hasSameDefinitions(state, seen)) {
                change.check(tasks);
            }
            return change.changes(audit);
        });
        onTablesChanged.run();
        return new Parsed<>(parsed.value(), parsed.unrecognizedProperties(), warnings);
    }

    private static Schema resolveSchema(String name, JsonNode json, LogState state, Expect expect) {
        Schema before = state.schema();
        if (before == null && expect == Expect.PRESENT) {
            throw missingSchema(name);
        }
        if (before != null && expect == Expect.ABSENT) {
            throw new WinnowException(
                    ErrorCode.ALREADY_EXISTS, "Schema " + name + " exists. Change it with PUT /schemas/" + name + ".");
        }
        return SchemaParser.parse(MaskedEdits.restore(json, before == null ? null : before.source()), before)
                .value();
    }

    private static boolean hasSameDefinitions(LogState one, LogState other) {
        return Objects.equals(one.schema(), other.schema())
                && configs(one).equals(configs(other))
                && settingsOfTasks(other).containsAll(settingsOfTasks(one));
    }

    private static Set<List<Object>> settingsOfTasks(LogState state) {
        return state.unfinishedTasks().stream()
                .map(task -> List.of(task.table(), task.taskType(), task.settings()))
                .collect(Collectors.toSet());
    }

    private static Set<TableConfig> configs(LogState state) {
        return state.tables().values().stream().map(TableState::config).collect(Collectors.toSet());
    }

    public static Schema schema(Catalog catalog, String name) {
        return Optional.ofNullable(logOfSchema(catalog, name).state().schema()).orElseThrow(() -> missingSchema(name));
    }

    public void deleteSchema(Catalog catalog, String name, ConfigEdit.Audit audit) {
        logOfSchema(catalog, name).commit((state, now) -> {
            if (state.schema() == null) {
                throw missingSchema(name);
            }
            if (!state.tables().isEmpty()) {
                throw new WinnowException(
                        ErrorCode.IN_USE, "A table uses schema " + name + ". Delete the table first.");
            }
            return List.of(new Change.ConfigureSchema(null), new Change.AnnotateEdit(null, audit));
        });
    }

    /** What a new table would make of the config, with masked secrets taken from the stored one. Nothing is stored. */
    public Parsed<TableConfig> checkTable(Catalog catalog, JsonNode json) {
        LogState state = logOfTable(catalog, json).state();
        return tasks.check(resolve(json, state, Expect.EITHER), state.tableSchema());
    }

    public Written putTable(Catalog catalog, JsonNode json, Expect expect, ConfigEdit.Audit audit) {
        TableName name = TableConfigParser.name(json);
        TableLog log = expect == Expect.PRESENT ? catalog.log(name.toString()) : logOfTable(catalog, json);
        // Plugins check the config out here, since appends wait for whatever runs inside a commit.
        LogState seen = log.state();
        Parsed<TableConfig> given = resolve(json, seen, expect);
        TableState known = seen.tables().get(name.type());
        StreamWrite stream = StreamWrite.prepare(known, given.value(), clock.instant());
        Parsed<TableConfig> checked =
                tasks.check(stream.partitioned(known, given, seen.tableSchema()), seen.tableSchema());
        Committed committed = log.commit((state, now) -> {
            TableState before = state.tables().get(name.type());
            Parsed<TableConfig> resolved =
                    stream.partitioned(before, resolve(json, state, expect), state.tableSchema());
            if (!Objects.equals(state.schema(), seen.schema())) {
                tasks.check(resolved, state.tableSchema());
            }
            List<Change> changes = new ArrayList<>();
            changes.add(configure(before, resolved.value(), state.tableSchema()));
            changes.addAll(stream.changes(before, resolved.value()));
            changes.add(new Change.AnnotateEdit(name.type(), audit));
            return changes;
        });
        onTablesChanged.run();
        return new Written(checked, stream.start(committed, name.type()));
    }

    private static Change configure(@Nullable TableState before, TableConfig config, Schema schema) {
        if (before == null) {
            return new Change.ConfigureTable(Catalog.shortId(), 0, config);
        }
        boolean safe = isSafe(List.of(before), () -> SafeChanges.checkTable(before.config(), config, schema));
        if (safe) {
            RescaleSteps.checkCanContinue(before, config);
        }
        return new Change.ConfigureTable(before.id(), before.epoch() + (safe ? 0 : 1), config);
    }

    /**
     * @param keepMs a shorter grace period for the files
     * @param cancelRunning whether running subtasks are cancelled, rather than a reason to refuse
     */
    public record Deletion(
            String name, @Nullable TableType type, @Nullable Long keepMs, boolean cancelRunning) {}

    public List<TableName> deleteTables(Catalog catalog, Deletion deletion, ConfigEdit.Audit audit) {
        List<TableName> deleted = new ArrayList<>();
        catalog.log(deletion.name()).commit((state, now) -> {
            List<Change> changes = new ArrayList<>();
            for (TableState table : Tables.all(state, deletion.name(), deletion.type())) {
                changes.addAll(cancelTasks(state, table, deletion, now));
                changes.add(new Change.DeleteTable(table.name().type(), deletion.keepMs()));
                changes.add(new Change.AnnotateEdit(table.name().type(), audit));
                deleted.add(table.name());
            }
            return changes;
        });
        onTablesChanged.run();
        return deleted;
    }

    private static List<Change> cancelTasks(LogState state, TableState table, Deletion deletion, Instant now) {
        List<Change> changes = new ArrayList<>();
        for (TaskRecord task : state.tasks().values()) {
            if (!task.table().id().equals(table.id())) {
                continue;
            }
            // Nobody asked for a fold, and one may be running at any moment.
            if (task.state() == TaskState.IN_PROGRESS && !deletion.cancelRunning() && !Folds.isFold(task.taskType())) {
                throw new WinnowException(
                        ErrorCode.IN_USE,
                        "Task %s is running on %s. Wait for it, or add ignoreActiveTasks=true to cancel it."
                                .formatted(task.id(), table.name()));
            }
            changes.addAll(TaskSteps.cancel(task.id(), "The table was deleted.").decide(state, now));
        }
        return changes;
    }

    /** A change that would alter stored rows is allowed while there are none, and starts a new epoch. */
    static boolean isSafe(Collection<TableState> tables, Runnable check) {
        try {
            check.run();
            return true;
        } catch (WinnowException unsafe) {
            if (tables.stream().anyMatch(table -> !table.segments().isEmpty())) {
                throw unsafe;
            }
            return false;
        }
    }

    private static Parsed<TableConfig> resolve(JsonNode json, LogState state, Expect expect) {
        TableName name = TableConfigParser.name(json);
        TableState before = state.tables().get(name.type());
        if (before == null && expect == Expect.PRESENT) {
            throw Tables.missing(name.toString());
        }
        if (before != null && expect == Expect.ABSENT) {
            throw new WinnowException(
                    ErrorCode.ALREADY_EXISTS, "Table " + name + " exists. Change it with PUT /tables/" + name + ".");
        }
        Schema schema = state.schema();
        if (schema == null) {
            throw needsSchema(name);
        }
        return TableConfigParser.parse(
                MaskedEdits.restore(
                        json, before == null ? null : before.config().source()),
                schema);
    }

    private static TableLog logOfTable(Catalog catalog, JsonNode json) {
        TableName name = TableConfigParser.name(json);
        return catalog.find(name.raw()).orElseThrow(() -> needsSchema(name));
    }

    private static TableLog logOfSchema(Catalog catalog, String name) {
        return catalog.find(name).orElseThrow(() -> missingSchema(name));
    }

    private static WinnowException needsSchema(TableName table) {
        return new WinnowException(
                ErrorCode.INVALID_TABLE_CONFIG,
                "tableName: table %s needs a schema named %s. POST it to /schemas first."
                        .formatted(table, table.raw()));
    }

    private static WinnowException missingSchema(String name) {
        return new WinnowException(
                ErrorCode.NOT_FOUND, "There is no schema " + name + ". GET /schemas lists the schemas.");
    }
}
