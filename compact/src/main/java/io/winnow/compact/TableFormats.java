package io.winnow.compact;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Recognises tables whose log says which files count, and which rows of them. */
final class TableFormats {
    private TableFormats() {}

    static void refuseTable(Path folder) throws IOException {
        Optional<String> format = formatOf(folder);
        if (format.isPresent()) {
            throw new WinnowException(
                    ErrorCode.UNSUPPORTED_FORMAT,
                    folder + " is " + format.get()
                            + " table. Its files alone are not its rows: they include deleted and"
                            + " uncommitted ones. Compact it with its own engine, or export it to plain Parquet first.");
        }
    }

    /** IN may be one partition of a table, or its data folder. */
    static void refuseTableAbove(Path realFolder) throws IOException {
        Path folder = realFolder;
        while (folder.getParent() != null
                && (folder.endsWith("data") || HiveLayout.isPartition(folder.getFileName()))) {
            folder = folder.getParent();
            refuseTable(folder);
        }
    }

    private static Optional<String> formatOf(Path folder) throws IOException {
        if (Files.isDirectory(folder.resolve("_delta_log"))) {
            return Optional.of("a Delta Lake");
        }
        if (Files.isDirectory(folder.resolve(".hoodie"))) {
            return Optional.of("a Hudi");
        }
        if (Files.isDirectory(folder.resolve("metadata"))) {
            try (DirectoryStream<Path> found =
                    Files.newDirectoryStream(folder.resolve("metadata"), "*.metadata.json*")) {
                return found.iterator().hasNext() ? Optional.of("an Iceberg") : Optional.empty();
            }
        }
        return Optional.empty();
    }
}
