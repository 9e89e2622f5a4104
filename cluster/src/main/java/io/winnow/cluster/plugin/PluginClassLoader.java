package io.winnow.cluster.plugin;

import io.winnow.spi.TaskPlugin;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;

/** Sees the JDK, the SPI and one plugin's jars, so that the plugin's libraries never meet Winnow's or another's. */
final class PluginClassLoader extends URLClassLoader {
    /** These come from Winnow even if the plugin brings a copy, or its classes would not fit Winnow's. */
    private static final List<String> SHARED = List.of("io.winnow.spi.", "org.jspecify.annotations.");

    static {
        registerAsParallelCapable();
    }

    PluginClassLoader(String name, List<URL> jars) {
        super(name, jars.toArray(URL[]::new), getPlatformClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return SHARED.stream().anyMatch(name::startsWith)
                ? TaskPlugin.class.getClassLoader().loadClass(name)
                : super.loadClass(name, resolve);
    }
}
