package io.winnow.cli.commands;

import io.winnow.cli.client.Target;
import io.winnow.cli.client.WinnowClient;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A table, and the task types of it that a command is about. */
final class TargetChoice {
    @Parameters(index = "0", paramLabel = "TABLE", description = "The table, with or without its suffix.")
    String table = "";

    @Option(names = "--task-type", paramLabel = "TYPE", description = "Default: what the table's config names.")
    @Nullable
    String taskType;

    List<Target> all(WinnowClient client) {
        String chosen = taskType;
        List<Target> targets = chosen == null
                ? client.targets(table)
                : client.configs(table).keySet().stream()
                        .map(name -> new Target(name, chosen))
                        .toList();
        if (targets.isEmpty()) {
            throw ClientCommand.badUsage("The config of " + table + " names no task type. Add --task-type.");
        }
        return targets;
    }

    Target one(WinnowClient client) {
        List<Target> targets = all(client);
        if (targets.size() > 1) {
            // Of the two tables of a name, only one may have the type.
            List<Target> configured =
                    client.targets(table).stream().filter(targets::contains).toList();
            if (configured.size() == 1) {
                return configured.get(0);
            }
            throw ClientCommand.badUsage("Choose one of " + targets + ", with --task-type or the table's suffix.");
        }
        return targets.get(0);
    }
}
