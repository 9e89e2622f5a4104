package io.winnow.controller.policy;

import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The cluster configs that Winnow honours. All but one are written {@code <type>.<key>} or {@code <type>.<minion tag>.<key>}, and those of a {@link TableRule} take no tag. */
public final class ClusterSettings {
    public static final Setting<Long> PER_MINION = Setting.number(
                    "numConcurrentTasksPerInstance",
                    1,
                    Integer.MAX_VALUE,
                    "The most subtasks of the type on one minion at once, over all tasks.")
            .withDefault("1");
    public static final Setting<Long> TYPE_SLOTS = Setting.number(
            "maxTaskSlots",
            1,
            Integer.MAX_VALUE,
            "The most subtasks of the type that run at once on the minions of a tag.");
    public static final Setting<Double> SLOT_RATIO = Setting.of(
                    "taskSlotRatio",
                    "fraction",
                    "The share of those minions' slots that the type may take; always at least one slot.",
                    text -> {
                        if (!text.matches("0?\\.\\d+|[01](\\.0+)?")) {
                            throw new IllegalArgumentException("expected a number from 0 to 1");
                        }
                        return Double.valueOf(text);
                    })
            .withDefault("1");
    public static final List<Setting<?>> PER_TYPE =
            List.of(CommonSettings.TIMEOUT_MS, CommonSettings.MAX_ATTEMPTS, PER_MINION, TYPE_SLOTS, SLOT_RATIO);
    public static final Setting<Pattern> EXCLUDE_TABLES = CommonSettings.pattern(
            "controller.task.excludeTables",
            "No task is generated or run for a table whose whole raw or suffixed name matches.");

    private ClusterSettings() {}

    /** The setting that a cluster config's key stands for, if Winnow honours it. */
    public static Optional<Setting<?>> of(String key) {
        if (key.equals(EXCLUDE_TABLES.key())) {
            return Optional.of(EXCLUDE_TABLES);
        }
        if (TableRule.typeOf(key).isPresent()) {
            String name = key.substring(key.indexOf('.') + 1);
            return TableRule.DECLARED.stream()
                    .filter(setting -> setting.namesIn(name).isPresent())
                    .findFirst();
        }
        // The settings of a type that is not installed yet are checked too, since they will be read once it is.
        return PER_TYPE.stream()
                .filter(setting -> key.endsWith("." + setting.key()))
                .findFirst();
    }

    /** The honoured key that this one narrowly misses, in its task type, its setting or both. */
    public static Optional<String> meantBy(String key, Set<String> taskTypes) {
        return Spelling.nearest(key, Set.of(EXCLUDE_TABLES.key()))
                .or(() -> nearestPerType(key, taskTypes))
                .filter(meant -> !meant.equals(key));
    }

    private static Optional<String> nearestPerType(String key, Set<String> taskTypes) {
        int first = key.indexOf('.');
        int last = key.lastIndexOf('.');
        if (first < 0) {
            return Optional.empty();
        }
        Set<String> names = PER_TYPE.stream().map(Setting::key).collect(Collectors.toSet());
        Optional<String> rest = nearestOfRule(key.substring(first + 1))
                .map(name -> "." + name)
                .or(() -> Spelling.nearest(key.substring(last + 1), names)
                        .map(name -> key.substring(first, last + 1) + name))
                // What looks like a tag may be a part of the name, as in timeout.ms.
                .or(() -> Spelling.nearest(key.substring(first + 1), names).map(name -> "." + name));
        String given = key.substring(0, first);
        Optional<String> type = taskTypes.contains(given) ? Optional.of(given) : Spelling.nearest(given, taskTypes);
        return type.flatMap(found -> rest.map(found::concat));
    }

    private static Optional<String> nearestOfRule(String name) {
        int dot = name.indexOf('.');
        return Spelling.nearest(name, new TreeSet<>(Set.of(TableFilter.INCLUDING.key(), TableFilter.EXCLUDING.key())))
                .or(() -> Spelling.nearest(name.substring(0, dot + 1), Set.of(TableRule.OPTION.keyFor("")))
                        .map(prefix -> prefix + name.substring(dot + 1)));
    }

    /** The values for one type, where the tag's own win. */
    static TaskSettings parse(Map<String, String> configs, String taskType, String tag) {
        Map<String, String> given = new HashMap<>();
        for (Setting<?> setting : PER_TYPE) {
            for (String prefix : List.of(taskType + ".", taskType + "." + tag + ".")) {
                Optional.ofNullable(configs.get(prefix + setting.key()))
                        .ifPresent(value -> given.put(setting.key(), value));
            }
        }
        return TaskSettings.parse(PER_TYPE, given);
    }
}
