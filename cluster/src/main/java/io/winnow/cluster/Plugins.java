package io.winnow.cluster;

import io.winnow.spi.TaskPlugin;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.Collections;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The task types that this process knows. */
public final class Plugins {
    private final SortedMap<String, TaskPlugin> byType = new TreeMap<>();

    public Plugins(Iterable<? extends TaskPlugin> plugins) {
        for (TaskPlugin plugin : plugins) {
            String name = plugin.getClass().getName();
            if (!plugin.taskType().matches("[A-Za-z][A-Za-z0-9]{0,99}")) {
                throw new WinnowException(
                        ErrorCode.PLUGIN_FAULT,
                        name + " calls its task type \"" + plugin.taskType() + "\". Use letters and digits.");
            }
            TaskPlugin other = byType.put(plugin.taskType(), plugin);
            if (other != null) {
                throw new WinnowException(
                        ErrorCode.PLUGIN_FAULT,
                        "%s and %s both provide %s. Remove one."
                                .formatted(other.getClass().getName(), name, plugin.taskType()));
            }
        }
    }

    public static Plugins fromClassPath() {
        return new Plugins(ServiceLoader.load(TaskPlugin.class));
    }

    public Set<String> types() {
        return Collections.unmodifiableSet(byType.keySet());
    }

    public TaskPlugin get(String taskType) {
        TaskPlugin plugin = byType.get(taskType);
        if (plugin == null) {
            throw new WinnowException(
                    ErrorCode.NOT_FOUND,
                    "There is no task type " + taskType + ". The types are " + String.join(", ", types()) + ".");
        }
        return plugin;
    }
}
