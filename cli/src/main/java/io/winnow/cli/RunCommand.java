package io.winnow.cli;

import static java.util.Objects.requireNonNull;

import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.commands.ClientCommand;
import io.winnow.cli.commands.Output;
import io.winnow.cli.commands.TimeLimit;
import io.winnow.cli.run.Deadline;
import io.winnow.cli.run.Mode;
import io.winnow.cli.run.OneShot;
import io.winnow.cli.run.Report;
import io.winnow.cli.run.Watch;
import io.winnow.controller.policy.TableFilter;
import io.winnow.spi.settings.InvalidSettingException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Plan tasks, execute them or both, and exit. For a cron job.")
final class RunCommand extends ClientCommand {
    @Option(
            names = "--mode",
            required = true,
            paramLabel = "MODE",
            description =
                    "schedule only plans. execute runs what was planned. scheduleAndExecute runs until nothing is left.")
    Mode mode = Mode.SCHEDULE;

    @Option(names = "--table", paramLabel = "TABLE", description = "Default: every table.")
    @Nullable
    String table;

    @Option(
            names = "--including-tables",
            paramLabel = "REGEX",
            description = "Only tables whose whole raw or suffixed name matches.")
    @Nullable
    String including;

    @Option(names = "--excluding-tables", paramLabel = "REGEX", description = "Not the tables that match this.")
    @Nullable
    String excluding;

    @Option(names = "--task-type", paramLabel = "TYPE", description = "Default: every type.")
    @Nullable
    String taskType;

    @Option(names = "--task", paramLabel = "TASK", description = "The one planned task to execute.")
    @Nullable
    String taskId;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "In place of --controller: start the cluster of \"winnow start\" on this folder for the run.")
    @Nullable
    Path dataDir;

    @Mixin
    TimeLimit limit = new TimeLimit();

    @Mixin
    PropertiesFile properties = new PropertiesFile();

    private @Nullable Deadline deadline;
    private @Nullable TableFilter tables;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (taskId != null && (mode != Mode.EXECUTE || table != null || taskType != null)) {
            throw badUsage("--task goes with --mode execute, and without --table and --task-type.");
        }
        boolean byPattern = including != null || excluding != null;
        if (byPattern && (table != null || taskId != null)) {
            throw badUsage("--including-tables and --excluding-tables go without --table and --task.");
        }
        try {
            tables = byPattern ? TableFilter.parse(including, excluding) : null;
        } catch (InvalidSettingException e) {
            throw badUsage("--" + String.valueOf(e.getMessage()).replaceFirst("_", "-") + ".");
        }
        deadline = limit.start(surroundings().clock());
        if (dataDir != null) {
            if (isGiven("--controller")) {
                throw badUsage("Give --controller or --data-dir, not both.");
            }
            try (RunRoles roles = new RunRoles()) {
                LocalCluster cluster = roles.startCluster(dataDir, properties, mode);
                return callAt(cluster.url(), cluster.login());
            }
        }
        URI controller = address();
        if (!isGiven("-c")) {
            return callAt(controller);
        }
        if (mode == Mode.SCHEDULE) {
            throw badUsage("-c starts a minion for the run, and --mode schedule executes nothing. Leave -c out.");
        }
        try (RunRoles roles = new RunRoles()) {
            roles.startMinion(controller, properties, surroundings().clock());
            return callAt(controller);
        }
    }

    @Override
    protected int run(WinnowClient client, Output output) throws IOException, InterruptedException {
        Watch watch = new Watch(client, output.progress(), requireNonNull(deadline));
        Report report = new OneShot(client, watch, mode, new OneShot.Scope(table, tables, taskType, taskId)).run();
        output.result(report, report.inWords());
        output.warnOfEach(report.problems());
        return report.succeeded() ? OK : FAILED;
    }
}
