package io.winnow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.winnow.cli.commands.Surroundings;
import io.winnow.cluster.Plugins;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "settings", description = "Print every property and task setting, those of plugins too, as Markdown.")
final class SettingsCommand implements Callable<Integer> {
    @Option(names = "--built-in", description = "Leave out the installed plugins.")
    boolean builtInOnly;

    @Mixin
    PropertiesFile properties = new PropertiesFile();

    @ParentCommand
    Surroundings.@Nullable Source root;

    @Override
    public Integer call() throws IOException {
        Logs.warningsOnly();
        Plugins plugins = builtInOnly ? new Plugins(Plugins.builtIn()) : PluginSetup.load(properties.readAll());
        OutputStream out = requireNonNull(root).surroundings().out();
        out.write(SettingsPage.of(plugins).getBytes(UTF_8));
        out.flush();
        return ExitCode.OK;
    }
}
