package io.winnow.ingest;

import io.winnow.ingest.read.Refusals;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The content type of a file, which has no header to give it. */
public final class FileTypes {
    /** For a message about a name that gives no type. */
    public static final String ENDINGS = ".csv, .tsv, .json, .jsonl, .ndjson, .parquet or .avro, with or without .gz";

    static final String TSV = "text/tab-separated-values";

    private FileTypes() {}

    /** @param name a file's name or path */
    public static Optional<String> ofFileName(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz(ip)?$", "");
        int dot = plain.lastIndexOf('.');
        return dot < 0 ? Optional.empty() : Optional.ofNullable(named(plain.substring(dot + 1)));
    }

    /** The name without the endings that give its type. */
    public static String stem(String name) {
        return ofFileName(name).isEmpty() ? name : name.replaceFirst("(?i)\\.\\w+(\\.gz(ip)?)?$", "");
    }

    /** @throws WinnowException UNSUPPORTED_FORMAT if this value of Pinot's {@code inputFormat} is not read here */
    public static String ofInputFormat(String inputFormat) {
        String type = named(inputFormat.strip().toLowerCase(Locale.ROOT).replaceFirst("^gzipped_", ""));
        if (type == null) {
            throw new WinnowException(
                    ErrorCode.UNSUPPORTED_FORMAT,
                    "The input format " + Refusals.quote(inputFormat)
                            + " is not supported. Use csv, tsv, json, jsonl, parquet or avro.");
        }
        return type;
    }

    private static @Nullable String named(String name) {
        return switch (name) {
            case "csv" -> RowFormat.CSV.contentType();
            case "tsv" -> TSV;
            case "json" -> RowFormat.JSON.contentType();
            case "jsonl", "ndjson" -> RowFormat.JSONL.contentType();
            case "parquet" -> RowFormat.PARQUET.contentType();
            case "avro" -> RowFormat.AVRO.contentType();
            default -> null;
        };
    }
}
