package io.winnow.ingest;

import io.winnow.ingest.read.Refusals;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A way to write rows in the body of a request or an answer. */
public enum RowFormat {
    JSONL(
            "application/x-ndjson",
            "application/ndjson",
            "application/jsonl",
            "application/x-jsonl",
            "application/jsonlines",
            "application/x-jsonlines",
            "application/json-lines",
            "text/jsonl"),
    JSON("application/json"),
    CSV("text/csv", "application/csv", FileTypes.TSV),
    PARQUET("application/vnd.apache.parquet", "application/parquet", "application/x-parquet"),
    /** A container file. It is read, and never written. */
    AVRO("application/avro", "avro/binary", "application/x-avro", "application/vnd.apache.avro+binary");

    /** The name that Winnow sends, then the others that it accepts. */
    private final List<String> mediaTypes;

    RowFormat(String... mediaTypes) {
        this.mediaTypes = List.of(mediaTypes);
    }

    /** @throws WinnowException UNSUPPORTED_FORMAT if the header names no row format, or an unknown charset */
    public static RowFormat ofContentType(@Nullable String contentType) {
        return ContentType.parse(contentType).format();
    }

    /** @throws WinnowException INVALID_REQUEST if no format has this name */
    public static RowFormat ofName(String name) {
        for (RowFormat format : values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
        }
        throw new WinnowException(
                ErrorCode.INVALID_REQUEST,
                "There is no format " + Refusals.quote(name)
                        + ". Use jsonl, json, csv or parquet; or avro, for input only.");
    }

    public String contentType() {
        return mediaTypes.get(0);
    }

    /** Whether a file declares its columns and their types, and so is not text. */
    public boolean isTyped() {
        return this == PARQUET || this == AVRO;
    }

    boolean isCalled(String mediaType) {
        return mediaTypes.contains(mediaType);
    }
}
