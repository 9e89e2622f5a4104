package io.winnow.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.winnow.cli.text.Text;
import io.winnow.cluster.Scratch;
import io.winnow.ingest.SampleFile;
import io.winnow.ingest.infer.Inference;
import io.winnow.ingest.infer.Inferred;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "infer",
        sortOptions = false,
        modelTransformer = ReadFlags.class,
        description = "Guess a schema and a table config from a sample file, with no cluster.")
public final class InferCommand implements Callable<Integer> {
    private static final String SCHEMA = "schema.json";
    private static final String TABLE = "table.json";

    @Parameters(paramLabel = "FILE", description = "The sample. All of it is read.")
    Path file = Path.of("");

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Write schema.json and table.json there. Default: print them.")
    @Nullable
    Path out;

    @Option(names = "--force", description = "Replace those files if they exist.")
    boolean force;

    @Option(names = "--name", paramLabel = "NAME", description = "The table's name. Default: the file's.")
    @Nullable
    String name;

    @Option(
            names = "--key",
            split = "\\s*,\\s*",
            splitSynopsisLabel = ",",
            paramLabel = "COLUMN",
            description = "Make an upsert table, which keeps one row for each value of these columns.")
    List<String> key = new ArrayList<>();

    @Option(names = "--time", paramLabel = "COLUMN", description = "Default: the first with a time in every row.")
    @Nullable
    String time;

    @Option(
            names = "--comparison",
            paramLabel = "COLUMN",
            description =
                    "Of a key's rows, the one with the highest value wins. Default: a time of update, or the time column.")
    @Nullable
    String comparison;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "csv, tsv, json, jsonl, parquet or avro. Default: by the file's extension, before any .gz.")
    @Nullable
    String format;

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        Inferred inferred = infer().respelled(ReadFlags::respell);
        if (out != null) {
            Files.createDirectories(out);
            write(out.resolve(SCHEMA), inferred.schema());
            write(out.resolve(TABLE), inferred.table());
        }
        Surroundings surroundings =
                ((Surroundings.Source) requireNonNull(spec).root().userObject()).surroundings();
        new Output(surroundings, json).result(inferred, report(inferred));
        return 0;
    }

    private Inferred infer() throws IOException {
        Map<String, String> options = ReadFlags.given(requireNonNull(spec));
        checkFiles();
        String contentType = Formats.contentTypeOf(file, format)
                .orElseThrow(
                        () -> ClientCommand.badUsage("Add --format csv, json, jsonl, parquet or avro: the format of "
                                + file + " cannot be told from its name."));
        try (Scratch scratch = Scratch.under(Path.of(System.getProperty("java.io.tmpdir")))) {
            return Inference.of(
                    new SampleFile(file, contentType, ReadOptions.parse(options, ""), scratch.path()),
                    new Inference.Wishes(name, key, time, comparison, options));
        } catch (WinnowException e) {
            throw new WinnowException(
                    e.code(), Text.safe(file + ": " + ReadFlags.respell(String.valueOf(e.getMessage()))), e);
        }
    }

    /** Both outputs are checked before either is written. */
    private void checkFiles() throws IOException {
        file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
        if (!Files.isRegularFile(file)) {
            throw ClientCommand.badUsage(file + " is a folder or a pipe. Name a file.");
        }
        for (Path target : out == null ? List.<Path>of() : List.of(out.resolve(SCHEMA), out.resolve(TABLE))) {
            if (Files.exists(target) && Files.isSameFile(target, file)) {
                throw ClientCommand.badUsage(target + " is the sample itself. Give --out another folder.");
            }
            if (!force && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
                throw ClientCommand.badUsage(
                        target + " exists. Add --force to replace it, or give --out another folder.");
            }
        }
    }

    private void write(Path target, JsonNode definition) throws IOException {
        Files.writeString(
                target,
                DefinitionText.of(definition) + "\n",
                UTF_8,
                force ? StandardOpenOption.CREATE : StandardOpenOption.CREATE_NEW,
                StandardOpenOption.TRUNCATE_EXISTING);
    }

    private List<String> report(Inferred inferred) throws IOException {
        List<String> lines = new ArrayList<>(Output.table(
                "COLUMN TYPE WHY",
                inferred.columns(),
                column -> Output.row(column.name(), column.type(), column.why()),
                ""));
        lines.add("");
        lines.addAll(inferred.notes());
        lines.add("A trial load took the file's " + Text.count(inferred.rows(), "row") + ".");
        if (out == null) {
            lines.addAll(List.of("", SCHEMA + ":"));
            lines.addAll(DefinitionText.of(inferred.schema()).lines().toList());
            lines.addAll(List.of("", TABLE + ":"));
            lines.addAll(DefinitionText.of(inferred.table()).lines().toList());
        }
        Path folder = out == null ? Path.of("") : out;
        lines.add("");
        lines.add(out == null ? "Save these, or add --out DIR. Then:" : "Next:");
        lines.add("  bin/winnow tables create --schema " + word(folder.resolve(SCHEMA)) + " --config "
                + word(folder.resolve(TABLE)));
        lines.add("  bin/winnow ingest " + inferred.schema().path("schemaName").asText() + " " + word(file)
                + (format == null ? "" : " --format=" + word(format))
                + inferred.readOptions().entrySet().stream()
                        .map(option -> " " + ReadFlags.flag(option.getKey())
                                + (option.getKey().equals("skipHeader") ? "" : "=" + word(option.getValue())))
                        .collect(Collectors.joining()));
        return lines;
    }

    /** As one word of a POSIX shell, since a header or a file's name may hold anything. */
    private static String word(Object value) {
        String text = value instanceof Path && value.toString().startsWith("-") ? "./" + value : value.toString();
        return text.matches("[\\w./,:+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
