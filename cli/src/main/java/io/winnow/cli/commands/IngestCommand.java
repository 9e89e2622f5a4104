package io.winnow.cli.commands;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.winnow.cli.client.Answer;
import io.winnow.cli.client.Answers;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Text;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ingest",
        modelTransformer = ReadFlags.class,
        description = "Append the rows of files, or of standard input. Each file is one commit.")
public final class IngestCommand extends ClientCommand {
    private static final Path STANDARD_INPUT = Path.of("-");

    @Parameters(index = "0", paramLabel = "TABLE", description = "The table.")
    String table = "";

    @Parameters(index = "1..*", paramLabel = "FILE", description = "With none, or -, standard input.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "csv, tsv, json, jsonl, parquet or avro. Default: by each file's extension, before any .gz.")
    @Nullable
    String format;

    @Option(
            names = "--idempotency-key",
            paramLabel = "KEY",
            description =
                    "Makes it harmless to repeat this command, with the same files in the same order, within 24 hours.")
    String key = UUID.randomUUID().toString();

    private record Source(Path file, String contentType) {
        String name() {
            return file.equals(STANDARD_INPUT) ? "standard input" : file.toString();
        }
    }

    @Override
    protected int run(WinnowClient client, Output output) throws IOException {
        List<Source> sources = sources();
        // A mistyped name is found out before a large body is read or sent.
        client.configs(table);
        List<JsonNode> answers = new ArrayList<>();
        try {
            for (Source source : sources) {
                Answer<Answers.Appended> answer = append(client, source, key + "/" + answers.size());
                answers.add(
                        ((ObjectNode) answer.json()).put("file", source.file().toString()));
                report(output, source, answer.value());
            }
        } finally {
            // After a failure too, a script has to know which files are in.
            if (output.json() && !answers.isEmpty()) {
                output.result(answers, List.of());
            }
        }
        return OK;
    }

    /** All that can be checked is checked before the first commit. */
    private List<Source> sources() throws IOException {
        if (!key.matches("[!-~]{1,200}")) {
            throw badUsage("--idempotency-key takes 1 to 200 ASCII characters, and no space.");
        }
        readOptions();
        List<Source> sources = new ArrayList<>();
        for (Path file : files.isEmpty() ? List.of(STANDARD_INPUT) : files) {
            if (!file.equals(STANDARD_INPUT)) {
                file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
                if (Files.isDirectory(file)) {
                    throw badUsage(file + " is a folder. Name its files.");
                }
            }
            sources.add(new Source(
                    file,
                    Formats.contentTypeOf(file, format)
                            .orElseThrow(() -> badUsage("Add --format csv, json, jsonl, parquet or avro: the format of "
                                    + (file.equals(STANDARD_INPUT) ? "standard input" : file)
                                    + " cannot be told from a name."))));
        }
        return sources;
    }

    private Map<String, String> readOptions() {
        return ReadFlags.given(requireNonNull(spec));
    }

    /** A pipe can be read only once, so it goes to a temporary file that a retry can send again. */
    private Answer<Answers.Appended> append(WinnowClient client, Source source, String fileKey) throws IOException {
        boolean standardInput = source.file().equals(STANDARD_INPUT);
        if (!standardInput && Files.isRegularFile(source.file())) {
            return send(client, source, source.file(), fileKey);
        }
        Path copy = Files.createTempFile("winnow-ingest-", null);
        copy.toFile().deleteOnExit();
        try {
            try (InputStream in = standardInput ? surroundings().in() : Files.newInputStream(source.file());
                    OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return send(client, source, copy, fileKey);
        } finally {
            Files.deleteIfExists(copy);
        }
    }

    private Answer<Answers.Appended> send(WinnowClient client, Source source, Path content, String fileKey)
            throws IOException {
        try {
            return client.append(table, source.contentType(), readOptions(), BodyPublishers.ofFile(content), fileKey);
        } catch (WinnowException e) {
            String advice = e.code().retryable() ? " To try again safely, add --idempotency-key " + key : "";
            throw new WinnowException(
                    e.code(),
                    Text.safe(source.name()) + ": " + ReadFlags.respell(String.valueOf(e.getMessage())) + advice,
                    e);
        }
    }

    private static void report(Output output, Source source, Answers.Appended appended) throws IOException {
        String filtered = appended.filteredRows() == 0
                ? ""
                : "; the table's filter left out " + Text.count(appended.filteredRows(), "row");
        List<String> lines = new ArrayList<>(List.of(source.name() + ": " + Text.count(appended.rows(), "row")
                + ", version " + appended.version() + filtered));
        for (Answers.InlineTask task : requireNonNullElse(appended.tasks(), List.<Answers.InlineTask>of())) {
            String name = requireNonNullElse(task.taskId(), task.taskType());
            if (task.notice() == null) {
                lines.add("  " + name + "  " + task.state());
            } else {
                output.warn("The rows are in, but " + name + " did not run to its end. " + task.notice());
            }
        }
        if (!output.json()) {
            output.result(appended, lines);
        }
        if (appended.ignoredColumns() != null) {
            output.warn(source.name() + ": left out, as the schema lacks them: "
                    + String.join(", ", appended.ignoredColumns()));
        }
    }
}
