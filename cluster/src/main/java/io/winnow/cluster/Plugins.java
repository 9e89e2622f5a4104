package io.winnow.cluster;

import io.winnow.cluster.plugin.InstalledPlugin;
import io.winnow.cluster.plugin.InstalledPurger;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.execute.RowPurger;
import io.winnow.spi.settings.InvalidSettingException;
import io.winnow.spi.settings.Setting;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The task types and purgers that this process knows. */
public final class Plugins {
    private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9]{0,99}");

    private final SortedMap<String, TaskPlugin> byType = new TreeMap<>();
    private final SortedMap<String, RowPurger> purgers = new TreeMap<>();

    /** @param reserved the settings that the framework reads for every type */
    public Plugins(Iterable<? extends TaskPlugin> plugins, List<Setting<?>> reserved) {
        for (TaskPlugin plugin : plugins) {
            if (!NAME.matcher(plugin.taskType()).matches()) {
                throw fault(
                        name(plugin) + " calls its task type \"" + plugin.taskType() + "\". Use letters and digits.");
            }
            checkSettings(plugin, reserved);
            TaskPlugin other = byType.put(plugin.taskType(), plugin);
            if (other != null) {
                throw fault("%s and %s both provide %s. Remove one."
                        .formatted(name(other), name(plugin), plugin.taskType()));
            }
        }
    }

    public Plugins(Iterable<? extends TaskPlugin> plugins) {
        this(plugins, List.of());
    }

    /** The types on Winnow's own class path. */
    public static List<TaskPlugin> builtIn() {
        return onClassPath(TaskPlugin.class);
    }

    public static List<RowPurger> builtInPurgers() {
        return onClassPath(RowPurger.class);
    }

    /** These task types with these purgers. */
    public Plugins withPurgers(Iterable<? extends RowPurger> added) {
        Plugins all = new Plugins(byType.values());
        for (RowPurger purger : added) {
            String name = purger.name();
            if (name == null || !NAME.matcher(name).matches()) {
                throw fault(name(purger) + " calls its purger \"" + name + "\". Use letters and digits.");
            }
            RowPurger other = all.purgers.put(name, purger);
            if (other != null) {
                throw fault(
                        "%s and %s both provide the purger %s. Remove one.".formatted(name(other), name(purger), name));
            }
        }
        return all;
    }

    public Collection<RowPurger> purgers() {
        return Collections.unmodifiableCollection(purgers.values());
    }

    /** @throws InvalidSettingException if none has the name */
    public RowPurger purger(String name) {
        RowPurger purger = purgers.get(name);
        if (purger == null) {
            throw new InvalidSettingException("There is no purger " + name
                    + (purgers.isEmpty() ? ", nor any other" : " among " + purgers.keySet())
                    + ". Put its jar in the plugins folder of every controller and minion");
        }
        return purger;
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

    private static <T> List<T> onClassPath(Class<T> service) {
        try {
            return ServiceLoader.load(service).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new WinnowException(
                    ErrorCode.PLUGIN_FAULT,
                    "Cannot load a plugin on the class path: " + e.getMessage() + ". Fix it, or remove it.",
                    e);
        }
    }

    private static void checkSettings(TaskPlugin plugin, List<Setting<?>> reserved) {
        Set<String> keys = new HashSet<>();
        for (Setting<?> setting : plugin.settings()) {
            if (!keys.add(setting.key())) {
                throw fault(name(plugin) + " declares the setting " + setting.key() + " twice. Declare it once.");
            }
        }
        for (Setting<?> setting : reserved) {
            if (keys.contains(setting.key())) {
                throw fault(name(plugin) + " declares the setting " + setting.key()
                        + ", which Winnow reads for every task type. Give it another key.");
            }
        }
    }

    private static String name(TaskPlugin plugin) {
        return plugin instanceof InstalledPlugin installed
                ? installed.origin().toString()
                : "Winnow's own " + plugin.getClass().getName();
    }

    private static String name(RowPurger purger) {
        return purger instanceof InstalledPurger installed
                ? installed.origin().toString()
                : purger.getClass().getName() + " on the class path";
    }

    private static WinnowException fault(String message) {
        return new WinnowException(ErrorCode.PLUGIN_FAULT, message);
    }
}
