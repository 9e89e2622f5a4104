package io.winnow.cli.commands;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.cli.client.Answer;
import io.winnow.cli.client.Answers;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Text;
import io.winnow.table.state.Damage;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        description = "Show how far compaction has come, what triggers it, and what stands in its way.")
public final class StatusCommand extends ClientCommand {
    @Parameters(arity = "0..1", paramLabel = "TABLE", description = "Default: every table.")
    @Nullable
    String table;

    @Override
    protected int run(WinnowClient client, Output output) throws IOException {
        Answers.TableNames names = client.tablesNamed(table);
        List<JsonNode> answers = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        for (String name : names.tables()) {
            Answer<Answers.TableStatus> answer = client.status(name);
            Answers.TableStatus status = answer.value();
            JsonNode stream = client.streamStatus(name);
            answers.add(stream.isObject() ? answer.json().<ObjectNode>deepCopy().set("stream", stream) : answer.json());
            lines.add("%s: version %s, %s in %s"
                    .formatted(
                            name,
                            status.version(),
                            Text.count(
                                    status.partitions().stream()
                                            .mapToInt(Answers.PartitionStatus::segments)
                                            .sum(),
                                    "segment"),
                            Text.count(status.partitions().size(), "partition")));
            answer.json()
                    .path("damagedSegments")
                    .forEach(each -> lines.add("  " + each.path("message").asText()));
            requireNonNullElse(status.abandonedSegments(), List.<Damage.Loss>of())
                    .forEach(loss -> lines.add("  " + AbandonCommand.inWords(loss)));
            lines.addAll(StreamLines.ofStatus(stream));
            status.latestStatus().forEach(type -> {
                lines.add("  " + type.taskType() + ": " + type.scheduleStatus());
                details(type).forEach(line -> lines.add("    " + line));
            });
        }
        output.result(answers, lines.isEmpty() ? List.of("There are no tables.") : lines);
        output.warnOfEach(names.problems());
        return names.problems().isEmpty() ? OK : FAILED;
    }

    private static List<String> details(Answers.TypeStatus status) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        rows.add(Output.row(
                "awaiting", amount(status.segmentCountAwaitingCompaction(), status.bytesAwaitingCompaction())));
        rows.add(Output.row("compacted", amount(status.segmentCountCompacted(), status.bytesCompacted())));
        rows.add(Output.row("skipped", amount(status.segmentCountSkipped(), status.bytesSkipped())));
        status.skippedBy()
                .forEach((code, segments) ->
                        rows.add(Output.row("left alone", Text.count(segments, "segment") + ", " + code)));
        status.triggers().forEach(trigger -> rows.add(Output.row("runs", inWords(trigger))));
        rows.add(Output.row("last run", status.lastRunAt()));
        status.unfinishedTasks().forEach(task -> rows.add(Output.row("unfinished", task)));
        status.notices().forEach(notice -> rows.add(Output.row("notice", notice)));
        return Text.columns(rows);
    }

    private static String amount(long segments, long bytes) {
        return Text.count(segments, "segment") + ", " + Text.size(bytes);
    }

    static String inWords(Answers.Schedule schedule) {
        List<Instant> next = requireNonNullElse(schedule.nextFirings(), List.of());
        return schedule.inWords() + (next.isEmpty() ? "" : ", next at " + next.get(0));
    }
}
