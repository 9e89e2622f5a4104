package io.winnow.ingest.text;

import java.util.List;

/** The likely causes of a body that cannot be read at all. Nothing here changes how a body is read. */
final class Advice {
    static final String NOT_TEXT = "If the body is compressed other than with gzip, unpack it; if it is a workbook (xlsx), save"
            + " it as CSV; if it is Parquet, send it as application/vnd.apache.parquet.";

    static final String NOT_UTF_8 = "If the body is UTF-16, save it as UTF-8 or add \"; charset=UTF-16LE\" (or"
            + " UTF-16BE) to the Content-Type. " + NOT_TEXT;

    private Advice() {}

    /** @param header a CSV header in which no name is a column */
    static String forHeader(List<String> header) {
        String first = header.get(0);
        if (first.chars().anyMatch(character -> character < '\t')) {
            return "The first line holds control characters. " + NOT_UTF_8;
        }
        if (first.startsWith("{") || first.startsWith("[")) {
            return "The body looks like JSON: send it as application/json or application/x-ndjson.";
        }
        if (first.startsWith("sep=")) {
            return "Remove the \"sep=\" line, and save the file with commas as the delimiter.";
        }
        for (String delimiter : List.of(";", "\t", "|")) {
            if (first.contains(delimiter)) {
                return "The cells seem to be separated by " + (delimiter.equals("\t") ? "tabs" : '"' + delimiter + '"')
                        + ": save the file with commas as the delimiter.";
            }
        }
        return "The first line must be a header row of column names, with no title or comment above it.";
    }
}
