package io.winnow.controller.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.winnow.cluster.Plugins;
import io.winnow.controller.catalog.Definitions;
import io.winnow.controller.policy.CommitTrigger;
import io.winnow.controller.policy.CommonSettings;
import io.winnow.controller.policy.Spelling;
import io.winnow.query.Conditions;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.RowPredicate;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.config.Parsed;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses task settings that cannot work when they are given, rather than when a schedule fires. */
public record TaskConfigCheck(Plugins plugins) implements Definitions.TaskCheck {
    @Override
    public Parsed<TableConfig> check(Parsed<TableConfig> parsed, Schema schema) {
        Map<String, JsonNode> unrecognized = new TreeMap<>(parsed.unrecognizedProperties());
        parsed.value().tasks().forEach((taskType, given) -> {
            Function<String, WinnowException> invalid = why ->
                    new WinnowException(ErrorCode.INVALID_TABLE_CONFIG, "task.taskTypeConfigsMap." + taskType + why);
            if (!plugins.types().contains(taskType)) {
                throw invalid.apply(": there is no such task type. "
                        + Spelling.nearest(taskType, plugins.types())
                                .map(type -> "Did you mean " + type + "?")
                                .orElse("The types are " + String.join(", ", plugins.types()) + "."));
            }
            for (String key : unknownKeys(taskType, given, invalid)) {
                unrecognized.put(
                        "/task/taskTypeConfigsMap/" + taskType + "/"
                                + key.replace("~", "~0").replace("/", "~1"),
                        TextNode.valueOf(given.get(key)));
            }
            validate(parsed.value().info(schema), taskType, given, invalid);
        });
        return new Parsed<>(parsed.value(), unrecognized, parsed.warnings());
    }

    /** The table's settings under a request's. An answer has no place to list an unknown one, so that is refused. */
    public Map<String, String> overridden(
            LogState state, TableState table, String taskType, Map<String, String> overrides) {
        Function<String, WinnowException> invalid =
                why -> new WinnowException(ErrorCode.INVALID_REQUEST, taskType + why);
        for (String key : unknownKeys(taskType, overrides, invalid)) {
            throw invalid.apply("." + key + ": there is no such setting. The settings are "
                    + String.join(", ", keys(taskType)) + ".");
        }
        if (CommonSettings.ExecutionMode.INLINE
                .name()
                .equalsIgnoreCase(overrides.get(CommonSettings.EXECUTION_MODE.key()))) {
            throw invalid.apply(".executionMode: INLINE is about appends, so only a table's config can ask for it.");
        }
        Map<String, String> given = CommonSettings.overlay(table.config(), taskType, overrides);
        validate(table.config().info(state.tableSchema()), taskType, given, invalid);
        return given;
    }

    private List<String> unknownKeys(
            String taskType, Map<String, String> given, Function<String, WinnowException> invalid) {
        List<Setting<?>> declared = declared(taskType);
        List<String> unknown = given.keySet().stream()
                .filter(key -> declared.stream()
                        .allMatch(setting -> setting.namesIn(key).isEmpty()))
                .toList();
        for (String key : unknown) {
            // A placeholder takes the name that the key has there, or stays if the key has none.
            String[] names = key.contains(".") ? new String[] {key.substring(0, key.lastIndexOf('.'))} : new String[0];
            Optional<String> meant = Spelling.nearest(
                            key,
                            declared.stream()
                                    .map(setting -> setting.keyFor(names))
                                    .collect(Collectors.toCollection(TreeSet::new)))
                    .or(() -> keys(taskType).stream()
                            .filter(whole -> whole.endsWith(">." + key))
                            .findFirst())
                    .or(() ->
                            Optional.of(key.substring(key.lastIndexOf('.') + 1)).filter(keys(taskType)::contains));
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
        try {
            TaskSettings common = CommonSettings.parse(given);
            if (CommitTrigger.of(common).isEmpty()
                    && common.get(CommonSettings.EXECUTION_MODE) == CommonSettings.ExecutionMode.INLINE) {
                throw new InvalidSettingException("executionMode INLINE needs triggerCommits or triggerPeriod");
            }
            plugin.validate(table, TaskSettings.parse(plugin.settings(), given));
            checkPredicates(table, declared(taskType), given);
        } catch (InvalidSettingException e) {
            String why = String.valueOf(e.getMessage());
            throw invalid.apply(": " + why + (why.endsWith(".") ? "" : "."));
        }
    }
}
