package io.winnow.controller.task;

import static java.util.Objects.requireNonNullElse;

import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.Tables;
import io.winnow.controller.policy.TableFilter;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.controller.policy.TaskPolicy;
import io.winnow.spi.data.TableType;
import io.winnow.table.ambient.Ambient;
import io.winnow.table.config.TableName;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.log.TableLog;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Generator runs that someone asks for. */
public record ManualRuns(Launcher launcher, TaskConfigCheck check) {
    private static final Pattern TASK_NAME = Pattern.compile("[^/,\\\\\\p{Cntrl}]{1,200}");

    /**
     * @param tasks the new ones, for each type whose generator ran
     * @param schedulingErrors why a generator did not run, or a new task cannot start
     */
    public record Scheduled(
            SortedMap<String, List<String>> tasks, List<String> generationErrors, Set<String> schedulingErrors) {}

    /** Every configured type on every table, or those named. One failure does not stop the others. */
    public Scheduled schedule(
            Catalog catalog, @Nullable String onlyType, @Nullable String onlyTable, Map<String, String> overrides) {
        Scheduled scheduled = new Scheduled(new TreeMap<>(), new ArrayList<>(), new LinkedHashSet<>());
        TaskConfigs configs = TaskConfigs.of(catalog.controls());
        List<Run> runs = new ArrayList<>();
        for (TableLog log : catalog.logs()) {
            if (onlyTable == null || log.name().equals(TableName.rawOf(onlyTable))) {
                noting(
                        scheduled,
                        log.name(),
                        () -> log.state().tables().values().stream()
                                .filter(table -> onlyTable == null
                                        || onlyTable.equals(log.name())
                                        || onlyTable.equals(table.name().toString()))
                                .forEach(table -> configs.on(table.config()).keySet().stream()
                                        .filter(taskType -> onlyType == null || onlyType.equals(taskType))
                                        .forEach(taskType -> runs.add(new Run(
                                                table.name(),
                                                taskType,
                                                Run.Trigger.MANUAL_TRIGGER,
                                                overrides,
                                                null)))));
            }
        }
        for (Run run : runs) {
            noting(scheduled, run.table().toString(), () -> {
                Run.Result result = launcher.launch(catalog, run);
                result.notice().ifPresent(scheduled.schedulingErrors()::add);
                if (result.plan() != null) {
                    scheduled
                            .tasks()
                            .computeIfAbsent(run.taskType(), absent -> new ArrayList<>())
                            .addAll(result.taskId().stream().toList());
                }
            });
        }
        if (runs.isEmpty() && scheduled.generationErrors().isEmpty()) {
            scheduled
                    .schedulingErrors()
                    .add("No table%s has %s under task.taskTypeConfigsMap."
                            .formatted(
                                    onlyTable == null ? "" : " named " + onlyTable,
                                    requireNonNullElse(onlyType, "a task type")));
        }
        return scheduled;
    }

    /** One run of any type, whether or not the table's config names it. Returns the new task of each table that got one. */
    public Map<String, String> execute(
            Catalog catalog,
            String taskType,
            String tableName,
            @Nullable String taskName,
            Map<String, String> overrides) {
        checkName(taskName);
        LogState state = catalog.log(tableName).state();
        List<TableState> tables = Tables.all(state, tableName, null);
        List<Run> runs = new ArrayList<>();
        for (TableState table : tables) {
            check.overridden(state, table, taskType, overrides);
            String name = taskName == null
                    ? tableName + "_" + Ambient.newId()
                    : tables.size() == 1
                            ? taskName
                            : taskName + "_" + table.name().type();
            checkUnused(catalog, taskType, name);
            // For a stopped type Pinot answers with no task, and scripts expect that.
            Optional<String> blocked = TaskPolicy.of(table, taskType, overrides, catalog.controls())
                    .blocked();
            if (blocked.isPresent() && !catalog.controls().stoppedTypes().contains(taskType)) {
                throw new WinnowException(ErrorCode.IN_USE, blocked.get());
            }
            runs.add(new Run(table.name(), taskType, Run.Trigger.ADHOC_TRIGGER, overrides, name));
        }
        Map<String, String> tasks = new TreeMap<>();
        runs.forEach(run -> launcher.launch(catalog, run)
                .taskId()
                .ifPresent(id -> tasks.put(run.table().toString(), id)));
        return tasks;
    }

    /**
     * As {@link #execute}, on each table that the filter takes. One that fails or is refused does not stop the others,
     * and is told of under the keys that a schedule has for that.
     */
    public Map<String, String> executeOnEach(
            Catalog catalog,
            String taskType,
            TableFilter filter,
            @Nullable String taskName,
            Map<String, String> overrides) {
        checkName(taskName);
        check.checkOverrides(taskType, overrides);
        Scheduled notes = new Scheduled(new TreeMap<>(), new ArrayList<>(), new LinkedHashSet<>());
        List<TableName> tables = new ArrayList<>();
        for (TableLog log : catalog.logs()) {
            List<TableName> taken = Stream.of(TableType.values())
                    .map(type -> new TableName(log.name(), type))
                    .filter(filter::takes)
                    .toList();
            noting(
                    notes,
                    log.name(),
                    () -> taken.stream()
                            .filter(name -> log.state().tables().containsKey(name.type()))
                            .forEach(tables::add));
        }
        if (tables.isEmpty()) {
            notes.schedulingErrors().add("No table matches including_tables and not excluding_tables.");
        }
        Map<String, String> answer = new TreeMap<>();
        for (TableName table : tables) {
            noting(notes, table.toString(), () -> {
                LogState state = catalog.log(table.toString()).state();
                check.overridden(state, Tables.one(state, table.toString(), null), taskType, overrides);
                String name = taskName == null ? table + "_" + Ambient.newId() : taskName + "_" + table;
                checkUnused(catalog, taskType, name);
                Run.Result result =
                        launcher.launch(catalog, new Run(table, taskType, Run.Trigger.ADHOC_TRIGGER, overrides, name));
                result.taskId().ifPresent(id -> answer.put(table.toString(), id));
                result.notice().ifPresent(notes.schedulingErrors()::add);
            });
        }
        answer.put("generationErrors", String.join(",", notes.generationErrors()));
        answer.put("schedulingErrors", String.join(",", notes.schedulingErrors()));
        return answer;
    }

    private static void checkName(@Nullable String taskName) {
        if (taskName != null && !TASK_NAME.matcher(taskName).matches()) {
            throw new WinnowException(
                    ErrorCode.INVALID_REQUEST, "taskName takes 1 to 200 characters, and no slash or comma.");
        }
    }

    private static void checkUnused(Catalog catalog, String taskType, String name) {
        if (new TaskBook(catalog).find(Run.taskId(taskType, name)).isPresent()) {
            throw new WinnowException(
                    ErrorCode.ALREADY_EXISTS, "There is already a task named " + name + ". Choose another taskName.");
        }
    }

    private static void noting(Scheduled scheduled, String table, Runnable step) {
        try {
            step.run();
        } catch (WinnowException e) {
            scheduled.generationErrors().add(table + ": " + e.getMessage());
        }
    }
}
