package io.winnow.controller.policy;

import io.winnow.spi.settings.Setting;
import io.winnow.table.config.TableConfig;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The cluster configs that give one task type, with its settings, to tables by their names. */
public record TableRule(String taskType, TableFilter tables, Map<String, String> options) {
    public static final Setting<String> OPTION =
            Setting.text("table_options.<setting>", "A task setting for the tables that including_tables takes.");
    public static final List<Setting<?>> DECLARED = List.of(TableFilter.INCLUDING, TableFilter.EXCLUDING, OPTION);

    /** Those that are in force, which takes an {@code including_tables}. */
    public static List<TableRule> all(Map<String, String> configs) {
        return configs.keySet().stream()
                .filter(key -> key.endsWith(TableFilter.INCLUDING.key()))
                .flatMap(key -> typeOf(key).stream())
                .distinct()
                .flatMap(taskType -> of(configs, taskType).stream())
                .toList();
    }

    public static Optional<TableRule> of(Map<String, String> configs, String taskType) {
        return Optional.ofNullable(configs.get(taskType + "." + TableFilter.INCLUDING.key()))
                .map(including -> new TableRule(
                        taskType,
                        TableFilter.parse(including, configs.get(taskType + "." + TableFilter.EXCLUDING.key())),
                        options(configs, taskType)));
    }

    /** Whether or not the rule is in force. */
    public static Map<String, String> options(Map<String, String> configs, String taskType) {
        String prefix = taskType + "." + OPTION.keyFor("");
        return configs.entrySet().stream()
                .filter(config -> config.getKey().startsWith(prefix))
                .collect(Collectors.toUnmodifiableMap(
                        config -> config.getKey().substring(prefix.length()), Map.Entry::getValue));
    }

    /** The task type whose rule this cluster config is a part of. */
    public static Optional<String> typeOf(String key) {
        int dot = key.indexOf('.');
        return DECLARED.stream()
                .filter(setting ->
                        dot > 0 && setting.namesIn(key.substring(dot + 1)).isPresent())
                .findAny()
                .map(setting -> key.substring(0, dot));
    }

    /** A table's own config for the type wins as a whole. */
    public boolean appliesTo(TableConfig table) {
        return !table.tasks().containsKey(taskType) && tables.takes(table.name());
    }
}
