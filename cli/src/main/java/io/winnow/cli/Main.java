package io.winnow.cli;

import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

@Command(
        name = "winnow",
        description = "Keeps tables of Parquet files deduplicated and compact while writes go on.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            DemoCommand.class,
            StartCommand.class,
            RoleCommand.OfZooKeeper.class,
            RoleCommand.OfController.class,
            RoleCommand.OfServer.class,
            RoleCommand.OfMinion.class
        })
public final class Main {
    private static final int FAILED = 1;
    private static final int BAD_USAGE = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        Logs.captureJavaLogging();
        // Helix and ZooKeeper leave threads behind that would keep the process alive.
        System.exit(new CommandLine(new Main())
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, command))
                .execute(arguments));
    }

    private static int report(Exception failure, CommandLine command) {
        if (failure instanceof WinnowException known) {
            command.getErr().println("winnow: " + known.getMessage());
            return known.code().httpStatus() == 400 ? BAD_USAGE : FAILED;
        }
        if (failure instanceof FileSystemException refused) {
            command.getErr()
                    .println("winnow: Cannot use " + refused.getFile() + ": " + FileProblems.inWords(refused) + ".");
        } else if (failure instanceof IOException) {
            command.getErr().println("winnow: " + failure);
        } else {
            failure.printStackTrace(command.getErr());
        }
        return FAILED;
    }
}
