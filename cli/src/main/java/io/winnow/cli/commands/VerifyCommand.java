package io.winnow.cli.commands;

import io.winnow.cli.client.Answer;
import io.winnow.cli.client.Answers;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Text;
import io.winnow.controller.integrity.Verifier;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "verify", description = "Check every file and row of a table, and repair what has a sound copy.")
public final class VerifyCommand extends ClientCommand {
    @Parameters(arity = "0..1", paramLabel = "TABLE", description = "Default: every table.")
    @Nullable
    String table;

    @Override
    protected int run(WinnowClient client, Output output) throws IOException {
        Answers.TableNames names = client.tablesNamed(table);
        List<Answer<Verifier.Report>> answers =
                names.tables().stream().map(client::verify).toList();
        List<String> lines =
                answers.stream().flatMap(answer -> inWords(answer.value())).toList();
        output.result(
                answers.stream().map(Answer::json).toList(), lines.isEmpty() ? List.of("There are no tables.") : lines);
        output.warnOfEach(names.problems());
        return names.problems().isEmpty()
                        && answers.stream().allMatch(answer -> answer.value().sound())
                ? OK
                : FAILED;
    }

    private static Stream<String> inWords(Verifier.Report report) {
        Long rows = report.rows();
        String heading = "%s is %s: version %d, %s%s"
                .formatted(
                        report.tableName(),
                        report.sound() ? "sound" : "NOT sound",
                        report.version(),
                        Text.count(report.segments(), "segment"),
                        rows == null ? "" : ", " + Text.count(rows, "row") + " with digest " + report.digest());
        return Stream.of(
                        Stream.of(heading),
                        report.repaired().stream().map(file -> "  repaired " + file),
                        report.problems().stream().map(problem -> "  " + problem))
                .flatMap(lines -> lines);
    }
}
