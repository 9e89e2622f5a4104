package io.winnow.controller.policy;

import io.winnow.controller.catalog.ClusterControls;
import io.winnow.table.config.TableConfig;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Which task types a table has, and with what settings: its own, a {@link TableRule}'s and its stream's fold. */
public record TaskConfigs(List<TableRule> rules) {
    public static TaskConfigs of(ClusterControls controls) {
        return new TaskConfigs(TableRule.all(controls.configs()));
    }

    /** By task type. */
    public Map<String, Map<String, String>> on(TableConfig table) {
        Map<String, Map<String, String>> all = new TreeMap<>(table.tasks());
        inherited(table).forEach(rule -> all.put(rule.taskType(), rule.options()));
        return FoldSettings.addedTo(all, table);
    }

    public List<TableRule> inherited(TableConfig table) {
        return rules.stream().filter(rule -> rule.appliesTo(table)).toList();
    }

    public boolean isInherited(TableConfig table, String taskType) {
        return inherited(table).stream().anyMatch(rule -> rule.taskType().equals(taskType));
    }

    /** The table's settings for a type, which it may not have, under those that came with a request. */
    public Map<String, String> overlay(TableConfig table, String taskType, Map<String, String> overrides) {
        Map<String, String> settings = new TreeMap<>(on(table).getOrDefault(taskType, Map.of()));
        settings.putAll(overrides);
        return settings;
    }
}
