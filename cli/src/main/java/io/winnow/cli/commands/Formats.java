package io.winnow.cli.commands;

import io.winnow.ingest.RowFormat;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** Row formats by file name. */
final class Formats {
    private Formats() {}

    static boolean hasExtension(Path file) {
        return String.valueOf(file.getFileName()).lastIndexOf('.') > 0;
    }

    static Optional<RowFormat> ofExtension(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
            case ".jsonl", ".ndjson" -> Optional.of(RowFormat.JSONL);
            case ".json" -> Optional.of(RowFormat.JSON);
            case ".csv" -> Optional.of(RowFormat.CSV);
            case ".parquet" -> Optional.of(RowFormat.PARQUET);
            case ".avro" -> Optional.of(RowFormat.AVRO);
            default -> Optional.empty();
        };
    }
}
