package io.winnow.controller.task;

import io.winnow.controller.catalog.Catalog;
import io.winnow.controller.catalog.ClusterControls;
import io.winnow.controller.policy.TableFilter;
import io.winnow.controller.policy.TableRule;
import io.winnow.table.state.LogState;
import io.winnow.table.state.TableState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Edits the cluster configs, so that no {@link TableRule} is stored that cannot work, and tells whom a rule reaches. */
public record TableRules(TaskConfigCheck check, Triggers triggers) {
    /**
     * @param tables those that have the type by this rule
     * @param refused those that match and that the type cannot work on, with the reason
     * @param ownConfig those that match and keep their own settings
     */
    public record Reach(
            List<String> tables,
            Map<String, String> refused,
            List<String> ownConfig,
            List<Triggers.Described> schedules,
            List<String> warnings) {}

    /**
     * @param keys those that the edit sets or removes
     * @return by task type, for each rule that one of the keys is a part of
     */
    public Map<String, Reach> edit(Catalog catalog, Collection<String> keys, Consumer<Map<String, String>> edit) {
        Set<String> types =
                keys.stream().flatMap(key -> TableRule.typeOf(key).stream()).collect(Collectors.toSet());
        ClusterControls after = catalog.updateControls(before -> {
            ClusterControls next = before.withConfigs(edit);
            Set<String> set = keys.stream().filter(next.configs()::containsKey).collect(Collectors.toSet());
            types.forEach(taskType -> check.checkRule(taskType, next.configs(), set));
            return next;
        });
        Map<String, Reach> reaches = new TreeMap<>();
        types.forEach(taskType -> reaches.put(taskType, reach(catalog, after, taskType)));
        return reaches;
    }

    private Reach reach(Catalog catalog, ClusterControls controls, String taskType) {
        TableRule rule = TableRule.of(controls.configs(), taskType).orElse(null);
        if (rule == null) {
            String warning = "No table gets %s until %1$s.%s is set.".formatted(taskType, TableFilter.INCLUDING.key());
            return new Reach(List.of(), Map.of(), List.of(), List.of(), List.of(warning));
        }
        Reach reach = new Reach(
                new ArrayList<>(),
                new TreeMap<>(),
                new ArrayList<>(),
                triggers.describe(taskType, rule.options()),
                triggers.warning(taskType, rule.options()).stream().toList());
        for (LogState state : catalog.states()) {
            for (TableState table : state.tables().values()) {
                String name = table.name().toString();
                if (rule.appliesTo(table.config())) {
                    check.refusal(rule, table.config().info(state.tableSchema()))
                            .ifPresentOrElse(
                                    why -> reach.refused().put(name, why),
                                    () -> reach.tables().add(name));
                } else if (rule.tables().takes(table.name())) {
                    reach.ownConfig().add(name);
                }
            }
        }
        return reach;
    }
}
