package io.winnow.cli;

import static java.util.Objects.requireNonNull;

import io.winnow.cli.commands.Output;
import io.winnow.cli.commands.Surroundings;
import io.winnow.cluster.Parts;
import io.winnow.controller.ClusterRecovery;
import io.winnow.controller.ControllerSettings;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "recover", description = "Rebuild ZooKeeper's state from the deep store, with all controllers stopped.")
final class RecoverCommand implements Callable<Integer> {
    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "The folder of bin/winnow start. Without it, -c gives a controller's properties.")
    @Nullable
    Path dataDir;

    @Option(
            names = "--choose",
            paramLabel = "FOLDER",
            description =
                    "A log's folder in the deep store that is to stand, whatever else ZooKeeper or the store has.")
    Set<String> chosen = new TreeSet<>();

    @Option(names = "--dry-run", description = "Only say what would be done.")
    boolean dryRun;

    @Mixin
    PropertiesFile properties = new PropertiesFile();

    @ParentCommand
    Surroundings.@Nullable Source main;

    @Override
    public Integer call() throws IOException {
        Logs.warningsOnly();
        ClusterRecovery.Report report;
        try (Parts parts = new Parts()) {
            report = ClusterRecovery.run(settings(parts), chosen, dryRun);
            Logs.silenceLibraries();
        }
        List<String> lines = new ArrayList<>();
        report.logs()
                .forEach(step ->
                        lines.add(step.name() + (step.to() == null ? " is NOT recovered: " : ": ") + step.account()));
        if (report.controlsRestored()) {
            lines.add("The cluster configs come from the deep store.");
        }
        if (report.logs().isEmpty()) {
            lines.add("The deep store holds no table. Check --data-dir or controller.data.dir.");
        } else if (dryRun) {
            lines.add("This was a dry run, which moved no pointer.");
        }
        new Output(requireNonNull(main).surroundings(), false).result(report, lines);
        boolean whole = !report.logs().isEmpty() && report.logs().stream().allMatch(step -> step.to() != null);
        return whole ? ExitCode.OK : ExitCode.FAILED;
    }

    private ControllerSettings settings(Parts parts) throws IOException {
        if (dataDir == null) {
            return ControllerSettings.parse(properties.read(PluginSetup.withFolder(ControllerSettings.DECLARED)));
        }
        if (!Files.isDirectory(dataDir)) {
            throw new WinnowException(ErrorCode.INVALID_PROPERTY, "There is no folder " + dataDir + ".");
        }
        Map<String, String> all = LocalCluster.properties(dataDir, properties.read(LocalCluster.HONOURED));
        all.put(
                ControllerSettings.ZOOKEEPER.key(),
                LocalCluster.startZooKeeper(parts, dataDir, all).connectString());
        return ControllerSettings.parse(all);
    }
}
