package io.winnow.cluster.plugin;

import static java.util.Objects.requireNonNull;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import io.winnow.spi.settings.TaskSettings;
import java.nio.file.Path;
import java.util.List;

/** A plugin from a jar. Its code runs with its own loader as the context class loader, where libraries look. */
public final class InstalledPlugin implements TaskPlugin {
    private final Path origin;
    private final ClassLoader loader;
    private final TaskPlugin plugin;
    private final String taskType;
    private final List<Setting<?>> settings;

    @FunctionalInterface
    interface Call<T, E extends Exception> {
        T run() throws E;
    }

    /** Asks for every part once, so that a missing class shows at start-up and not in the first task. */
    InstalledPlugin(Path origin, ClassLoader loader, TaskPlugin plugin) {
        this.origin = origin;
        this.loader = loader;
        this.plugin = plugin;
        this.taskType = requireNonNull(within(loader, plugin::taskType), "taskType() returned null");
        this.settings = requireNonNull(within(loader, plugin::settings), "settings() returned null").stream()
                .<Setting<?>>map(setting -> parsedWithin(loader, setting))
                .toList();
        requireNonNull(within(loader, plugin::generator), "generator() returned null");
        requireNonNull(within(loader, plugin::executor), "executor() returned null");
    }

    /** Its jar, or its folder of jars. */
    public Path origin() {
        return origin;
    }

    @Override
    public String taskType() {
        return taskType;
    }

    @Override
    public List<Setting<?>> settings() {
        return settings;
    }

    @Override
    public void validate(TableInfo table, TaskSettings values) {
        within(loader, () -> {
            plugin.validate(table, values);
            return values;
        });
    }

    @Override
    public List<String> warnings(TableInfo table, TaskSettings values) {
        return within(loader, () -> plugin.warnings(table, values));
    }

    @Override
    public TaskGenerator generator() {
        return request -> within(loader, () -> plugin.generator().plan(request));
    }

    @Override
    public TaskExecutor executor() {
        return context -> within(loader, () -> plugin.executor().execute(context));
    }

    static <T, E extends Exception> T within(ClassLoader loader, Call<T, E> call) throws E {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return call.run();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private static <T> Setting<T> parsedWithin(ClassLoader loader, Setting<T> setting) {
        Setting<T> wrapped = Setting.of(
                setting.key(),
                setting.type(),
                setting.description(),
                text -> within(loader, () -> setting.parse(text)));
        return setting.defaultText().map(wrapped::withDefault).orElse(wrapped);
    }
}
