package io.winnow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.cluster.Plugins;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "settings", description = "Print every property and task setting, those of plugins too, as Markdown.")
final class SettingsCommand implements Callable<Integer> {
    @Option(names = "--built-in", description = "Leave out the installed plugins.")
    boolean builtInOnly;

    @Mixin
    PropertiesFile properties = new PropertiesFile();

    @Override
    public Integer call() throws IOException {
        Logs.warningsOnly();
        Plugins plugins = builtInOnly ? new Plugins(Plugins.builtIn()) : PluginSetup.load(properties.readAll());
        System.out.write(SettingsPage.of(plugins).getBytes(UTF_8));
        System.out.flush();
        return ExitCode.OK;
    }
}
