package io.winnow.cli.commands;

import static java.util.Objects.requireNonNull;

import io.winnow.cli.client.Download;
import io.winnow.cli.client.WinnowClient;
import io.winnow.cli.text.Text;
import io.winnow.ingest.RowFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Write a table's visible rows to a file or to standard output.")
public final class ExportCommand extends ClientCommand {
    @Parameters(paramLabel = "TABLE", description = "The table.")
    String table = "";

    @Option(
            names = {"-o", "--out"},
            paramLabel = "FILE",
            description = "It appears, or is replaced, only when it is whole. Default: standard output.")
    Path out = Path.of("-");

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "jsonl, json, csv or parquet. Default: by the file's extension, or jsonl if it has none.")
    @Nullable
    String format;

    @Option(
            names = "--spreadsheet-safe",
            description = "In CSV, put an apostrophe before text that a spreadsheet would run as a formula.")
    boolean spreadsheetSafe;

    record Exported(String file, long version, long bytes) {}

    @Override
    protected int run(WinnowClient client, Output output) throws IOException {
        Optional<RowFormat> chosen =
                Optional.ofNullable(format).map(RowFormat::ofName).or(() -> Formats.ofExtension(out));
        if (out.toString().equals("-")) {
            if (output.json() && chosen.orElse(RowFormat.JSON) != RowFormat.JSON) {
                throw badUsage(
                        "With --json, standard output holds one JSON value. Add --out, or leave one option out.");
            }
            try (Download download = client.export(
                    table, chosen.orElse(output.json() ? RowFormat.JSON : RowFormat.JSONL), spreadsheetSafe)) {
                download.copyTo(surroundings().out());
            }
            return OK;
        }
        if (Files.isDirectory(out)
                || !Files.isDirectory(requireNonNull(out.toAbsolutePath().getParent()))) {
            throw badUsage("--out takes the name of a file in a folder that exists, and " + out + " is not one.");
        }
        if (chosen.isEmpty() && Formats.hasExtension(out)) {
            throw badUsage(
                    "The extension of " + out
                            + " names no format. Add --format jsonl, json, csv or parquet. An export is never gzipped or zipped.");
        }
        try (Download download = client.export(table, chosen.orElse(RowFormat.JSONL), spreadsheetSafe)) {
            long bytes = save(download);
            output.result(
                    new Exported(out.toString(), download.version(), bytes),
                    List.of(out + ": " + Text.size(bytes) + ", version " + download.version()));
        }
        return OK;
    }

    private long save(Download download) throws IOException {
        boolean exists = Files.exists(out);
        // A rename would replace the pipe or device itself.
        if (exists && !Files.isRegularFile(out)) {
            try (OutputStream stream = Files.newOutputStream(out)) {
                return download.copyTo(stream);
            }
        }
        Path target = exists ? out.toRealPath() : out;
        Path partial = target.resolveSibling(".winnow-" + UUID.randomUUID() + ".partial");
        partial.toFile().deleteOnExit();
        try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            if (exists) {
                Files.setPosixFilePermissions(partial, Files.getPosixFilePermissions(target));
            }
            long bytes = download.copyTo(Channels.newOutputStream(channel));
            channel.force(true);
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
            return bytes;
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
