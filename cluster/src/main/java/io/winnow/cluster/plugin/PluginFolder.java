package io.winnow.cluster.plugin;

import io.winnow.spi.TaskPlugin;
import io.winnow.spi.execute.RowPurger;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads a folder in which each jar, and each subfolder of jars, is a plugin. Other and hidden files are passed over. */
public final class PluginFolder {
    /** What plugins provide. */
    public record Contents(List<InstalledPlugin> taskTypes, List<InstalledPurger> purgers) {}

    private PluginFolder() {}

    /** The loaders stay open for as long as the process lives. */
    public static Contents load(Path folder) throws IOException {
        List<Contents> plugins = new ArrayList<>();
        for (Path entry : visibleEntries(folder)) {
            if (Files.isDirectory(entry)) {
                plugins.add(load(
                        entry,
                        visibleEntries(entry).stream()
                                .filter(PluginFolder::isJar)
                                .toList()));
            } else if (isJar(entry)) {
                plugins.add(load(entry, List.of(entry)));
            }
        }
        return new Contents(
                plugins.stream().flatMap(plugin -> plugin.taskTypes().stream()).toList(),
                plugins.stream().flatMap(plugin -> plugin.purgers().stream()).toList());
    }

    private static Contents load(Path origin, List<Path> jars) {
        List<URL> urls = jars.stream().map(PluginFolder::checkedUrl).toList();
        ClassLoader loader = new PluginClassLoader(String.valueOf(origin.getFileName()), urls);
        Contents contents;
        try {
            contents = InstalledPlugin.within(
                    loader,
                    () -> new Contents(
                            ServiceLoader.load(TaskPlugin.class, loader).stream()
                                    .map(provider -> new InstalledPlugin(origin, loader, provider.get()))
                                    .toList(),
                            ServiceLoader.load(RowPurger.class, loader).stream()
                                    .map(provider -> new InstalledPurger(origin, loader, provider.get()))
                                    .toList()));
        } catch (RuntimeException | LinkageError | ServiceConfigurationError | AssertionError e) {
            throw refusal(origin, explain(e), e);
        }
        if (contents.taskTypes().isEmpty() && contents.purgers().isEmpty()) {
            throw refusal(
                    origin,
                    "it names no provider in META-INF/services/" + TaskPlugin.class.getName() + " or "
                            + RowPurger.class.getName()
                            + ". If it is a library, put it in a subfolder with its plugin.",
                    null);
        }
        return contents;
    }

    /** A class loader passes over a jar that it cannot open, and says nothing. */
    private static URL checkedUrl(Path jar) {
        try {
            new JarFile(jar.toFile()).close();
            return jar.toUri().toURL();
        } catch (IOException e) {
            throw refusal(jar, "it is not a readable jar (" + e.getMessage() + "). Copy it again, or remove it.", e);
        }
    }

    private static String explain(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof UnsupportedClassVersionError) {
            int running = Runtime.version().feature();
            return "it was built for a newer Java than %d. Build it with --release %d, or run a newer Java."
                    .formatted(running, running);
        }
        if (cause instanceof ClassNotFoundException) {
            return "it needs the class " + cause.getMessage() + ". Put it in a subfolder with its libraries.";
        }
        return cause + ". Fix it, or remove it.";
    }

    private static WinnowException refusal(Path origin, String why, @Nullable Throwable cause) {
        return new WinnowException(ErrorCode.PLUGIN_FAULT, "Cannot load the plugin " + origin + ": " + why, cause);
    }

    private static List<Path> visibleEntries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !String.valueOf(entry.getFileName()).startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private static boolean isJar(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".jar");
    }
}
