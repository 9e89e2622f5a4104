package io.winnow.cluster.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.cluster.Plugins;
import io.winnow.spi.TaskPlugin;
import io.winnow.spi.data.TableInfo;
import io.winnow.spi.execute.Row;
import io.winnow.spi.execute.RowPurger;
import io.winnow.spi.execute.TaskExecutor;
import io.winnow.spi.execute.TaskResult;
import io.winnow.spi.plan.Plan;
import io.winnow.spi.plan.TaskGenerator;
import io.winnow.spi.settings.Setting;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginFolderTest {
    private static final int MAJOR_VERSION_BYTE = 7;

    @TempDir
    Path folder;

    /** Every call fails unless its own loader is the context class loader. */
    public static class Probe implements TaskPlugin {
        public Probe() {
            inContext("");
        }

        @Override
        public String taskType() {
            return inContext("Probe");
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of(Setting.of("colour", "text", "", Probe::inContext).withDefault("red"));
        }

        @Override
        public TaskGenerator generator() {
            return request -> inContext(new Plan(List.of(), List.of("planned"), List.of()));
        }

        @Override
        public TaskExecutor executor() {
            return context -> inContext(new TaskResult("executed", List.of()));
        }

        static <T> T inContext(T result) {
            if (Thread.currentThread().getContextClassLoader() != Probe.class.getClassLoader()) {
                throw new IllegalStateException("Out of context");
            }
            return result;
        }
    }

    public static class Library {
        public static String name() {
            return "FromLibrary";
        }
    }

    public static class UsesLibrary extends Probe {
        @Override
        public String taskType() {
            return Library.name();
        }
    }

    public static class UsesWinnowsLibrary extends Probe {
        @Override
        public String taskType() {
            return org.slf4j.Logger.class.getSimpleName();
        }
    }

    public static class DeclaresTwice extends Probe {
        @Override
        public List<Setting<?>> settings() {
            return List.of(Setting.text("size", ""), Setting.flag("size", ""));
        }
    }

    public static class Purger implements RowPurger {
        @Override
        public String name() {
            return "Everything";
        }

        @Override
        public Predicate<Row> forTable(TableInfo table) {
            return Probe.inContext(row -> Probe.inContext(true));
        }
    }

    public static class BadlyNamedPurger extends Purger {
        @Override
        public String name() {
            return "two words";
        }
    }

    public static class BrokenPurger extends Purger {
        public BrokenPurger() {
            throw new IllegalStateException("no list of users");
        }
    }

    @Test
    void aJarMayProvideOnlyAPurgerWhichRunsInItsOwnContext() throws IOException {
        write("a.jar", plugin(Purger.class, Probe.class));

        assertThat(load().types()).isEmpty();
        assertThat(load().purger("Everything").forTable(null).test(null)).isTrue();
    }

    @Test
    void refusesABrokenBadlyNamedOrDuplicatePurgerByName() throws IOException {
        write("a.jar", plugin(BrokenPurger.class, Purger.class));
        assertRefused("a.jar", "no list of users");

        write("a.jar", plugin(BadlyNamedPurger.class, Purger.class));
        assertRefused("a.jar", "\"two words\"");

        write("a.jar", plugin(Purger.class));
        write("b.jar", plugin(Purger.class));
        assertRefused("a.jar", "b.jar", "both provide the purger Everything");
    }

    @Test
    void findsPurgersOnTheClassPathAndRefusesABrokenOneByName() throws IOException {
        List<RowPurger> found = purgersOnAClassPathWith(Purger.class);

        assertThat(found).extracting(RowPurger::name).containsExactly("Everything");
        assertThatThrownBy(() -> purgersOnAClassPathWith(BrokenPurger.class))
                .isInstanceOf(WinnowException.class)
                .hasMessageContaining(BrokenPurger.class.getName());
    }

    @Test
    void pluginCodeRunsInItsOwnContextAndTheCallersComesBack() throws IOException {
        write("probe.jar", plugin(Probe.class, TaskPlugin.class));
        Files.writeString(folder.resolve("README.md"), "not a plugin");
        Files.writeString(folder.resolve(".half-copied.jar"), "not a plugin");
        ClassLoader before = Thread.currentThread().getContextClassLoader();

        TaskPlugin plugin = load().get("Probe");

        assertThat(plugin.generator().plan(null).drop()).containsExactly("planned");
        assertThat(plugin.executor().execute(null).namePrefix()).isEqualTo("executed");
        assertThat(plugin.settings().get(0).parse("blue")).isEqualTo("blue");
        assertThat(plugin.settings().get(0).defaultText()).contains("red");
        assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(before);
    }

    @Test
    void aPluginSeesTheJarsOfItsSubfolderAndNoOthers() throws IOException {
        write("a/plugin.jar", plugin(UsesLibrary.class, Probe.class));
        write("a/library.jar", classes(Library.class));
        assertThat(load().types()).containsExactly("FromLibrary");

        write("b.jar", plugin(UsesLibrary.class, Probe.class));
        assertRefused("b.jar", "needs the class " + Library.class.getName());
    }

    @Test
    void winnowsLibrariesAreHidden() throws IOException {
        write("a.jar", plugin(UsesWinnowsLibrary.class, Probe.class));
        assertRefused("a.jar", "needs the class org.slf4j.Logger");
    }

    @Test
    void refusesABrokenLibrary() throws IOException {
        write("a/plugin.jar", plugin(Probe.class));
        Files.writeString(folder.resolve("a/library.jar"), "cut off");
        assertRefused("library.jar", "not a readable jar");
    }

    @Test
    void refusesAJarWithNoProvider() throws IOException {
        write("a.jar", classes(Probe.class));
        assertRefused("a.jar", "names no provider");
    }

    @Test
    void refusesAJarForANewerJava() throws IOException {
        Map<String, byte[]> entries = plugin(Probe.class);
        entries.get(entryName(Probe.class))[MAJOR_VERSION_BYTE] = 120;
        write("a.jar", entries);
        assertRefused("a.jar", "newer Java");
    }

    @Test
    void refusesADuplicateTypeAndNamesBothJars() throws IOException {
        write("a.jar", plugin(Probe.class));
        write("b.jar", plugin(Probe.class));
        assertRefused("a.jar", "b.jar", "both provide Probe");
    }

    @Test
    void refusesASettingThatIsDeclaredTwice() throws IOException {
        write("a.jar", plugin(DeclaresTwice.class, Probe.class));
        assertRefused("a.jar", "size twice");
    }

    @Test
    void refusesASettingOfTheFramework() throws IOException {
        write("a.jar", plugin(Probe.class));
        assertThatThrownBy(
                        () -> new Plugins(PluginFolder.load(folder).taskTypes(), List.of(Setting.text("colour", ""))))
                .hasMessageContainingAll("a.jar", "colour", "every task type");
    }

    private Plugins load() throws IOException {
        PluginFolder.Contents contents = PluginFolder.load(folder);
        return new Plugins(contents.taskTypes()).withPurgers(contents.purgers());
    }

    private List<RowPurger> purgersOnAClassPathWith(Class<?> provider) throws IOException {
        String jar = provider.getSimpleName() + ".jar";
        write(jar, plugin(provider));
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.resolve(jar).toUri().toURL()}, getClass().getClassLoader())) {
            return InstalledPlugin.within(loader, Plugins::builtInPurgers);
        }
    }

    private void assertRefused(String... words) {
        assertThatThrownBy(this::load).isInstanceOf(WinnowException.class).hasMessageContainingAll(words);
    }

    private static Map<String, byte[]> plugin(Class<?> provider, Class<?>... others) throws IOException {
        Map<String, byte[]> entries = classes(others);
        entries.putAll(classes(provider));
        Class<?> service = RowPurger.class.isAssignableFrom(provider) ? RowPurger.class : TaskPlugin.class;
        entries.put("META-INF/services/" + service.getName(), provider.getName().getBytes(UTF_8));
        return entries;
    }

    private static Map<String, byte[]> classes(Class<?>... types) throws IOException {
        Map<String, byte[]> entries = new HashMap<>();
        for (Class<?> type : types) {
            try (InputStream in = type.getResourceAsStream("/" + entryName(type))) {
                entries.put(entryName(type), in.readAllBytes());
            }
        }
        return entries;
    }

    private static String entryName(Class<?> type) {
        return type.getName().replace('.', '/') + ".class";
    }

    private void write(String name, Map<String, byte[]> entries) throws IOException {
        Path jar = folder.resolve(name);
        Files.createDirectories(jar.getParent());
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                out.putNextEntry(new ZipEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
    }
}
