package io.winnow.cli.commands;

import io.winnow.cli.client.Answer;
import io.winnow.cli.client.Answers;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "quarantine",
        description = "List and replay the segments that are held back after failures.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {QuarantineCommand.ListAll.class, QuarantineCommand.Replay.class})
public final class QuarantineCommand {
    @Command(name = "list", description = "List a table's quarantined segments and dead letters.")
    static final class ListAll extends ClientCommand {
        @Parameters(paramLabel = "TABLE", description = "The table.")
        String table = "";

        @Override
        protected int run(WinnowClient client, Output output) throws IOException {
            Answer<Answers.Held[]> answer = client.quarantine(table);
            output.result(
                    answer.json(),
                    Output.table(
                            "SEGMENT TYPE FAILURES UNTIL ERROR",
                            List.of(answer.value()),
                            held -> Output.row(
                                    held.segment(),
                                    held.taskType(),
                                    held.failures(),
                                    held.until() == null ? "replayed" : held.until(),
                                    held.error()),
                            "No segment is held back."));
            return OK;
        }
    }

    @Command(name = "replay", description = "Let the next run plan held-back segments again.")
    static final class Replay extends ClientCommand {
        @Parameters(index = "0", paramLabel = "TABLE", description = "The table.")
        String table = "";

        @Parameters(index = "1..*", paramLabel = "SEGMENT", description = "Default: all of them.")
        List<String> segments = new ArrayList<>();

        @Option(names = "--task-type", paramLabel = "TYPE", description = "Default: every type.")
        @Nullable
        String taskType;

        @Override
        protected int run(WinnowClient client, Output output) throws IOException {
            Answer<Answers.Replayed> answer = client.replay(table, taskType, segments);
            List<String> replayed = answer.value().replayed();
            output.result(answer.json(), List.of("Replayed " + Text.count(replayed.size(), "segment") + "."));
            List<String> missed = segments.stream()
                    .filter(segment -> !replayed.contains(segment))
                    .toList();
            if (!missed.isEmpty()) {
                output.warn("These were not held back: " + String.join(", ", missed));
            }
            return missed.isEmpty() ? OK : FAILED;
        }
    }
}
