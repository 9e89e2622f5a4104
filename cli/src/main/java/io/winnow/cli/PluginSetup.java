package io.winnow.cli;

import io.winnow.cluster.Plugins;
import io.winnow.cluster.RoleProperties;
import io.winnow.cluster.plugin.InstalledPlugin;
import io.winnow.cluster.plugin.InstalledPurger;
import io.winnow.cluster.plugin.PluginFolder;
import io.winnow.controller.policy.CommonSettings;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.execute.RowPurger;
import io.winnow.spi.settings.Setting;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The built-in task types and purgers, and those in the plugins folder. */
final class PluginSetup {
    private static final Logger LOG = LoggerFactory.getLogger(PluginSetup.class);

    static final Setting<Path> FOLDER = RoleProperties.folder(
            "plugins.dir", "The folder of plugins. If not set, plugins/ in the distribution or checkout.");

    private PluginSetup() {}

    /** The properties of a role that loads plugins. */
    static List<Setting<?>> withFolder(List<Setting<?>> declared) {
        return Stream.concat(declared.stream(), Stream.of(FOLDER)).toList();
    }

    static Plugins load(Map<String, String> properties) throws IOException {
        return load(properties, List.of());
    }

    static Plugins load(Map<String, String> properties, List<TaskPlugin> added) throws IOException {
        List<TaskPlugin> all = new ArrayList<>(Plugins.builtIn());
        all.addAll(added);
        List<RowPurger> purgers = new ArrayList<>(Plugins.builtInPurgers());
        Optional<Path> folder = folder(properties);
        if (folder.isPresent()) {
            PluginFolder.Contents installed = PluginFolder.load(folder.get());
            for (InstalledPlugin plugin : installed.taskTypes()) {
                LOG.info("Found the task type {} in {}", plugin.taskType(), plugin.origin());
                all.add(plugin);
            }
            for (InstalledPurger purger : installed.purgers()) {
                LOG.info("Found the purger {} in {}", purger.name(), purger.origin());
                purgers.add(purger);
            }
        }
        return new Plugins(all, CommonSettings.DECLARED).withPurgers(purgers);
    }

    /** {@code bin/winnow} names its own folder in a system property of the same key. */
    private static Optional<Path> folder(Map<String, String> properties) {
        Map<String, String> given = new HashMap<>(properties);
        given.computeIfAbsent(FOLDER.key(), System::getProperty);
        Optional<Path> folder = RoleProperties.parse(List.of(FOLDER), given).find(FOLDER);
        if (folder.isPresent() && !Files.isDirectory(folder.get())) {
            throw new WinnowException(
                    ErrorCode.INVALID_PROPERTY, FOLDER.key() + " is " + folder.get() + ": there is no such folder.");
        }
        return folder;
    }
}
