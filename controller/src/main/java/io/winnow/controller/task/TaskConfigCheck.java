package io.winnow.controller.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.winnow.cluster.Plugins;
import io.winnow.controller.catalog.Definitions;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import io.winnow.table.config.Parsed;
import io.winnow.table.config.Schema;
import io.winnow.table.config.TableConfig;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Refuses task settings that cannot work when the table is written, rather than when its schedule fires. */
public record TaskConfigCheck(Plugins plugins) implements Definitions.TaskCheck {
    private static final String PATH = "task.taskTypeConfigsMap.";

    @Override
    public Parsed<TableConfig> check(Parsed<TableConfig> parsed, Schema schema) {
        Map<String, JsonNode> unrecognized = new TreeMap<>(parsed.unrecognizedProperties());
        parsed.value().tasks().forEach((taskType, given) -> {
            if (!plugins.types().contains(taskType)) {
                String advice = nearest(taskType, plugins.types())
                        .map(type -> "Did you mean " + type + "?")
                        .orElse("The types are " + String.join(", ", plugins.types()) + ".");
                throw invalid(taskType + ": there is no such task type. " + advice);
            }
            TaskPlugin plugin = plugins.get(taskType);
            Set<String> keys = Stream.concat(CommonSettings.DECLARED.stream(), plugin.settings().stream())
                    .map(Setting::key)
                    .collect(Collectors.toCollection(TreeSet::new));
            given.forEach((key, value) -> {
                if (!keys.contains(key)) {
                    nearest(key, keys).ifPresent(meant -> {
                        throw invalid(taskType + "." + key + ": there is no such setting. Did you mean " + meant + "?");
                    });
                    unrecognized.put(
                            "/task/taskTypeConfigsMap/" + taskType + "/"
                                    + key.replace("~", "~0").replace("/", "~1"),
                            TextNode.valueOf(value));
                }
            });
            try {
                CommonSettings.parse(given);
                plugin.validate(parsed.value().info(schema), TaskSettings.parse(plugin.settings(), given));
            } catch (InvalidSettingException e) {
                String why = String.valueOf(e.getMessage());
                throw invalid(taskType + ": " + why + (why.endsWith(".") ? "" : "."));
            }
        });
        return new Parsed<>(parsed.value(), unrecognized, parsed.warnings());
    }

    /** A name that differs only in case, separators or a slip or two of the keyboard. */
    private static Optional<String> nearest(String given, Set<String> names) {
        ToLongFunction<String> distance =
                name -> new LevenshteinDistance(name.length() < 16 ? 2 : 3).apply(letters(name), letters(given));
        return names.stream().filter(name -> distance.applyAsLong(name) >= 0).min(Comparator.comparingLong(distance));
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_.-]", "");
    }

    private static WinnowException invalid(String message) {
        return new WinnowException(ErrorCode.INVALID_TABLE_CONFIG, PATH + message);
    }
}
