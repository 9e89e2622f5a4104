package io.winnow.cli.commands;

import io.winnow.ingest.FileTypes;
import io.winnow.ingest.RowFormat;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Row formats by file name. */
final class Formats {
    private Formats() {}

    /** How an input is read: as {@code --format} says, or else by its name. */
    static Optional<String> contentTypeOf(Path input, @Nullable String format) {
        return Optional.ofNullable(format)
                .map(FileTypes::ofInputFormat)
                .or(() -> FileTypes.ofFileName(input.toString()));
    }

    static boolean hasExtension(Path file) {
        return String.valueOf(file.getFileName()).lastIndexOf('.') > 0;
    }

    /** For an export, which is never compressed. */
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
