package io.winnow.compact;

import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Recognises tables whose log says which files count, and which rows of them. */
final class TableFormats {
    private static final String DELTA = "_delta_log";
    private static final String HUDI = ".hoodie";
    private static final String ICEBERG = "metadata";
    static final List<String> LOG_FOLDERS = List.of(DELTA, HUDI, ICEBERG);

    private TableFormats() {}

    static void refuseTable(Path folder) throws IOException {
        for (String log : LOG_FOLDERS) {
            if (Files.isDirectory(folder.resolve(log))) {
                refuseTable(folder.toString(), log + "/");
                try (DirectoryStream<Path> files = Files.newDirectoryStream(folder.resolve(log))) {
                    files.forEach(file -> refuseTable(folder.toString(), log + "/" + file.getFileName()));
                }
            }
        }
    }

    /** @param held the path, from the folder on, of something that it holds */
    static void refuseTable(String folder, String held) {
        Optional<String> format = formatOf(held);
        if (format.isPresent()) {
            throw new WinnowException(
                    ErrorCode.UNSUPPORTED_FORMAT,
                    folder + " is " + format.get()
                            + " table. Its files alone are not its rows: they include deleted and"
                            + " uncommitted ones. Compact it with its own engine, or export it to plain Parquet first.");
        }
    }

    static void refuseTableAbove(Path realFolder) throws IOException {
        Path folder = realFolder;
        while (folder.getParent() != null
                && mayBePartOfTable(folder.getFileName().toString())) {
            folder = folder.getParent();
            refuseTable(folder);
        }
    }

    /** IN may be one partition of a table, or its data folder. */
    static boolean mayBePartOfTable(String folderName) {
        return folderName.equals("data") || HiveLayout.isPartition(folderName);
    }

    private static Optional<String> formatOf(String held) {
        if (held.startsWith(DELTA + "/")) {
            return Optional.of("a Delta Lake");
        }
        if (held.startsWith(HUDI + "/")) {
            return Optional.of("a Hudi");
        }
        return held.startsWith(ICEBERG + "/") && held.matches(ICEBERG + "/[^/]*\\.metadata\\.json[^/]*")
                ? Optional.of("an Iceberg")
                : Optional.empty();
    }
}
