package io.winnow.controller.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.winnow.cluster.Plugins;
import io.winnow.controller.catalog.ClusterControls;
import io.winnow.controller.catalog.Definitions;
import io.winnow.controller.files.FileTasks;
import io.winnow.controller.policy.Choice;
import io.winnow.controller.policy.CommitTrigger;
import io.winnow.controller.policy.CommonSettings;
import io.winnow.controller.policy.Spelling;
import io.winnow.controller.policy.TableFilter;
import io.winnow.controller.policy.TableRule;
import io.winnow.controller.policy.TaskConfigs;
import io.winnow.iceberg.PublishSettings;
import io.winnow.query.Conditions;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.RowPredicate;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.PlanRequest;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.config.FileSources;
import io.winnow.table.config.Parsed;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.config.TableConfigParser;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.Folds;
import io.winnow.table.state.LogState;
import io.winnow.table.state.Publication;
import io.winnow.table.state.TableState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses task settings that cannot work when they are given, rather than when a schedule fires. */
public record TaskConfigCheck(Plugins plugins, Supplier<ClusterControls> controls, FileTasks files)
        implements Definitions.TaskCheck {
    @Override
    public Parsed<TableConfig> check(Parsed<TableConfig> parsed, Schema schema) {
        Map<String, JsonNode> unrecognized = new TreeMap<>(parsed.unrecognizedProperties());
        List<String> warnings = new ArrayList<>(parsed.warnings());
        parsed.value().tasks().forEach((taskType, given) -> {
            Function<String, WinnowException> invalid = why ->
                    new WinnowException(ErrorCode.INVALID_TABLE_CONFIG, "task.taskTypeConfigsMap." + taskType + why);
            requireType(taskType, invalid);
            for (String key : unknownKeys(taskType, given, invalid)) {
                unrecognized.put(
                        "/task/taskTypeConfigsMap/" + taskType + "/"
                                + key.replace("~", "~0").replace("/", "~1"),
                        TextNode.valueOf(given.get(key)));
            }
            TableInfo table = parsed.value().info(schema);
            validate(table, taskType, given, invalid);
            TaskPlugin plugin = plugins.get(taskType);
            plugin.warnings(table, TaskSettings.parse(plugin.settings(), given))
                    .forEach(warning -> warnings.add(taskType + ": " + warning));
        });
        if (parsed.value().tasks().containsKey(Folds.TASK_TYPE) && parsed.value().ingestion().stream() == null) {
            warnings.add(Folds.TASK_TYPE
                    + ": the table has no stream, so it folds none of the segments appended from now on.");
        }
        warnings.addAll(files.checkTable(parsed.value(), configs().on(parsed.value())));
        for (TableRule rule : configs().inherited(parsed.value())) {
            warnings.add(refusal(rule, parsed.value().info(schema))
                    .orElse("The cluster config %s.%s gives this table %1$s."
                            .formatted(rule.taskType(), TableFilter.INCLUDING.key())));
        }
        return new Parsed<>(parsed.value(), unrecognized, warnings);
    }

    /**
     * Checks what can be without a table. Removing a key is refused only if it would break a rule that stays in force.
     *
     * @param justSet the cluster configs that are being set
     */
    void checkRule(String taskType, Map<String, String> configs, Set<String> justSet) {
        Function<String, WinnowException> invalid = why -> new WinnowException(
                ErrorCode.INVALID_PROPERTY, taskType + ".table_options" + why + " Nothing was changed.");
        Map<String, String> options = TableRule.options(configs, taskType);
        if (justSet.stream().anyMatch(key -> TableRule.typeOf(key).equals(Optional.of(taskType)))) {
            requireType(taskType, why -> new WinnowException(ErrorCode.INVALID_PROPERTY, taskType + why));
            requireKnown(taskType, options, invalid);
            refusing(invalid, () -> TaskSettings.parse(declared(taskType), options));
        }
        if (TableRule.of(configs, taskType).isPresent()) {
            refusing(invalid, () -> checkTriggers(CommonSettings.parse(options)));
        }
    }

    /** Why the rule's type cannot work on the table. */
    Optional<String> refusal(TableRule rule, TableInfo table) {
        try {
            validate(table, rule.taskType(), rule.options(), invalidInherited(table.name(), rule.taskType()));
            return Optional.empty();
        } catch (WinnowException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** No save has held an inherited type against this table, so each plan does. */
    void checkIfInherited(LogState state, TableState table, String taskType, Map<String, String> given) {
        if (configs().isInherited(table.config(), taskType)) {
            validate(
                    table.config().info(state.tableSchema()),
                    taskType,
                    given,
                    invalidInherited(table.name().toString(), taskType));
        }
    }

    /** The switch of a rescale writes the config, and must not leave one that no save would have taken. */
    void checkAtCount(TableConfig table, Schema schema, int partitions) {
        TableConfig rescaled = TableConfigParser.withPartitionCount(table, partitions, schema);
        table.tasks().forEach((taskType, given) -> {
            Optional<String> refusal = refusal(rescaled, schema, taskType, given);
            if (refusal.isPresent() && refusal(table, schema, taskType, given).isEmpty()) {
                throw new InvalidSettingException(
                        "with %d partitions, a task would stop working. Change its settings first. %s"
                                .formatted(partitions, refusal.get()));
            }
        });
    }

    /** The table's settings under a request's. An answer has no place to list an unknown one, so that is refused. */
    public Map<String, String> overridden(
            LogState state, TableState table, String taskType, Map<String, String> overrides) {
        checkOverrides(taskType, overrides);
        Map<String, String> given = configs().overlay(table.config(), taskType, overrides);
        validate(
                table.config().info(state.tableSchema()),
                taskType,
                given,
                overrides.isEmpty() && configs().isInherited(table.config(), taskType)
                        ? invalidInherited(table.name().toString(), taskType)
                        : invalidRequest(taskType));
        return given;
    }

    /** What can be checked of a request for many tables, once for them all. */
    void checkOverrides(String taskType, Map<String, String> overrides) {
        Function<String, WinnowException> invalid = invalidRequest(taskType);
        requireKnown(taskType, overrides, invalid);
        refusing(invalid, () -> TaskSettings.parse(declared(taskType), overrides));
        if (CommonSettings.parse(overrides).get(CommonSettings.EXECUTION_MODE) == CommonSettings.ExecutionMode.INLINE) {
            throw invalid.apply(".executionMode: INLINE is about appends, so only a table's config can ask for it.");
        }
    }

    private static Function<String, WinnowException> invalidRequest(String taskType) {
        return why -> new WinnowException(ErrorCode.INVALID_REQUEST, taskType + why);
    }

    private TaskConfigs configs() {
        return TaskConfigs.of(controls.get());
    }

    private static Function<String, WinnowException> invalidInherited(String table, String taskType) {
        return why -> new WinnowException(
                ErrorCode.INVALID_TABLE_CONFIG,
                "%1$s matches the cluster config %2$s.%3$s, and is refused%4$s Give it a config of its own, or add it to %2$s.%5$s."
                        .formatted(table, taskType, TableFilter.INCLUDING.key(), why, TableFilter.EXCLUDING.key()));
    }

    private void requireType(String taskType, Function<String, WinnowException> invalid) {
        if (!plugins.types().contains(taskType)) {
            throw invalid.apply(": there is no such task type. "
                    + Spelling.nearest(taskType, plugins.types())
                            .map(type -> "Did you mean " + type + "?")
                            .orElse("The types are " + String.join(", ", plugins.types()) + "."));
        }
    }

    private void requireKnown(String taskType, Map<String, String> given, Function<String, WinnowException> invalid) {
        for (String key : unknownKeys(taskType, given, invalid)) {
            throw invalid.apply("." + key + ": there is no such setting. The settings are "
                    + String.join(", ", keys(taskType)) + ".");
        }
    }

    private List<String> unknownKeys(
            String taskType, Map<String, String> given, Function<String, WinnowException> invalid) {
        List<Setting<?>> declared = declared(taskType);
        List<String> unknown = given.keySet().stream()
                .filter(key -> declared.stream()
                        .allMatch(setting -> setting.namesIn(key).isEmpty()))
                .toList();
        for (String key : unknown) {
            Optional<String> meant = Spelling.setting(key, given.getOrDefault(key, ""), declared);
            if (meant.isPresent()) {
                throw invalid.apply("." + key + ": there is no such setting. Did you mean " + meant.get() + "?");
            }
        }
        return unknown;
    }

    private Set<String> keys(String taskType) {
        return declared(taskType).stream().map(Setting::key).collect(Collectors.toCollection(TreeSet::new));
    }

    private List<Setting<?>> declared(String taskType) {
        return Stream.concat(CommonSettings.DECLARED.stream(), plugins.get(taskType).settings().stream())
                .toList();
    }

    private void checkPredicates(TableInfo table, List<Setting<?>> declared, Map<String, String> given) {
        given.forEach((key, text) -> declared.stream()
                .filter(setting -> setting.namesIn(key).isPresent())
                .forEach(setting -> {
                    Object value = setting.parse(text);
                    if (value instanceof RowPredicate.Purger purger) {
                        plugins.purger(purger.name());
                    } else if (value instanceof RowPredicate.Sql sql) {
                        try {
                            Conditions.check(sql.expression(), table.columns());
                        } catch (IllegalArgumentException e) {
                            throw new InvalidSettingException(key + " is \"" + text + "\": " + e.getMessage());
                        }
                    }
                }));
    }

    private void validate(
            TableInfo table, String taskType, Map<String, String> given, Function<String, WinnowException> invalid) {
        TaskPlugin plugin = plugins.get(taskType);
        refusing(invalid, () -> {
            TaskSettings common = CommonSettings.parse(given);
            checkTriggers(common);
            TaskSettings own = TaskSettings.parse(plugin.settings(), given);
            plugin.validate(table, own);
            if (taskType.equals(FileSources.TASK_TYPE)) {
                files.checkSettings(given);
            }
            if (taskType.equals(Publication.TASK_TYPE)) {
                CommonSettings.requireOnlyTriggersAndAttempts(given);
            }
            checkPredicates(table, plugin.settings(), given);
            Choice.check(common, table);
            if (!Choice.narrowing(common).isEmpty()) {
                planOfNothing(plugin, table, own).ifPresent(plan -> Choice.checkRescale(common, table, plan));
            }
        });
    }

    /** The two tables of a name share one Iceberg table, so each run would undo the other's settings. */
    void requireOnePublisher(LogState state, TableState table, Map<String, String> given) {
        for (TableState other : state.tables().values()) {
            Map<String, String> theirs =
                    TaskConfigs.of(controls.get()).on(other.config()).get(Publication.TASK_TYPE);
            if (!other.name().equals(table.name())
                    && theirs != null
                    && !PublishSettings.parse(theirs).equals(PublishSettings.parse(given))) {
                throw new WinnowException(
                        ErrorCode.INVALID_TABLE_CONFIG,
                        "%s and %s are one Iceberg table, and their settings of %s differ. Keep the task on one of them."
                                .formatted(table.name(), other.name(), Publication.TASK_TYPE));
            }
        }
    }

    /** Only a plan tells whether a type rescales. If there is none yet, the first run finds out. */
    private static Optional<Plan> planOfNothing(TaskPlugin plugin, TableInfo table, TaskSettings settings) {
        try {
            return Optional.of(plugin.generator().plan(new PlanRequest(table, List.of(), settings, Instant.EPOCH)));
        } catch (WinnowException | InvalidSettingException e) {
            return Optional.empty();
        }
    }

    private static void checkTriggers(TaskSettings common) {
        if (CommitTrigger.of(common).isEmpty()
                && common.get(CommonSettings.EXECUTION_MODE) == CommonSettings.ExecutionMode.INLINE) {
            throw new InvalidSettingException("executionMode INLINE needs triggerCommits or triggerPeriod");
        }
    }

    private static void refusing(Function<String, WinnowException> invalid, Runnable check) {
        try {
            check.run();
        } catch (InvalidSettingException e) {
            String why = String.valueOf(e.getMessage());
            throw invalid.apply(": " + why + (why.endsWith(".") ? "" : "."));
        }
    }
}
