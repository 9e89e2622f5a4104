package io.winnow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.cli.commands.AbandonCommand;
import io.winnow.cli.commands.ExportCommand;
import io.winnow.cli.commands.InferCommand;
import io.winnow.cli.commands.IngestCommand;
import io.winnow.cli.commands.PlanCommand;
import io.winnow.cli.commands.QuarantineCommand;
import io.winnow.cli.commands.SqlCommand;
import io.winnow.cli.commands.StatusCommand;
import io.winnow.cli.commands.Surroundings;
import io.winnow.cli.commands.TablesCommand;
import io.winnow.cli.commands.TasksCommand;
import io.winnow.cli.commands.VerifyCommand;
import io.winnow.table.error.WinnowException;
import io.winnow.table.secret.Secrets;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.FileSystemException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

@Command(
        name = "winnow",
        description = "Keeps tables of Parquet files deduplicated and compact while writes go on.",
        versionProvider = Main.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            DemoCommand.class,
            StartCommand.class,
            InferCommand.class,
            TablesCommand.class,
            IngestCommand.class,
            ExportCommand.class,
            SqlCommand.class,
            PlanCommand.class,
            StatusCommand.class,
            TasksCommand.class,
            QuarantineCommand.class,
            VerifyCommand.class,
            AbandonCommand.class,
            RecoverCommand.class,
            RunCommand.class,
            CompactCommand.class,
            RoleCommand.OfZooKeeper.class,
            RoleCommand.OfController.class,
            RoleCommand.OfServer.class,
            RoleCommand.OfMinion.class,
            SettingsCommand.class,
            CompletionCommand.class
        })
public final class Main implements Surroundings.Source {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private final Surroundings surroundings;

    private Main(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Surroundings surroundings() {
        return surroundings;
    }

    public static void main(String[] arguments) {
        Logs.start();
        Logs.configError().ifPresent(error -> {
            System.err.println("winnow: The log config cannot be used: " + Secrets.mask(error));
            System.exit(ExitCode.BAD_USAGE);
        });
        // Helix and ZooKeeper leave threads behind that would keep the process alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            Thread.getDefaultUncaughtExceptionHandler().uncaughtException(thread, failure);
            System.exit(ExitCode.FAILED);
        });
        System.exit(run(Surroundings.ofProcess(), arguments));
    }

    /** Returns the exit code. */
    public static int run(Surroundings surroundings, String... arguments) {
        return new CommandLine(new Main(surroundings))
                .setExpandAtFiles(false)
                .setErr(new PrintWriter(surroundings.err(), true, UTF_8))
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, command))
                .execute(arguments);
    }

    private static int report(Exception failure, CommandLine command) {
        command.getErr().println("winnow: " + Secrets.mask(inWords(failure)));
        return failure instanceof WinnowException known && known.code().httpStatus() == 400
                ? ExitCode.BAD_USAGE
                : ExitCode.FAILED;
    }

    private static String inWords(Exception failure) {
        if (failure instanceof WinnowException known) {
            return known.getMessage();
        }
        if (failure instanceof FileSystemException refused) {
            return "Cannot use " + refused.getFile() + ": " + FileProblems.inWords(refused) + ".";
        }
        if (failure instanceof IOException) {
            return failure.toString();
        }
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return trace.toString().stripTrailing();
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"winnow " + (version == null ? "(not packaged)" : version)};
        }
    }
}
