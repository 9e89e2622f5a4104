package io.winnow.ingest.text;

import io.winnow.ingest.read.BadValueException;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import java.util.List;
import java.util.regex.Pattern;

/** The likely causes of a body or a cell that cannot be read. Nothing here changes how a body is read. */
final class Advice {
    static final String NOT_TEXT = "If the body is compressed other than with gzip, unpack it; if it is a workbook"
            + " (xlsx), save it as CSV; if it is Parquet, send it as application/vnd.apache.parquet, and Avro as application/avro.";

    private static final Pattern NULL_WORD = Pattern.compile("(?i)null|none|nil|nan|nat|#?n/?a|\\\\N|-{1,2}|\\?");
    private static final Pattern WITH_UNIT = Pattern.compile(".{0,40}[\\p{Sc}%].{0,40}|-?[\\d.,]{1,40} ?\\p{L}{1,10}");

    private Advice() {}

    static String notUtf8(ReadOptions options) {
        return "If the body is UTF-16, save it as UTF-8 or set " + options.spell("charset", "UTF-16LE")
                + " (or UTF-16BE). " + NOT_TEXT;
    }

    /** @param header a CSV header in which no name is a column */
    static String forHeader(List<String> header, ReadOptions options) {
        String first = header.isEmpty() ? "" : header.get(0);
        if (first.chars().anyMatch(character -> character < '\t')) {
            return "The first line holds control characters. " + notUtf8(options);
        }
        if (first.startsWith("{") || first.startsWith("[")) {
            return "The body looks like JSON: send it as application/json or application/x-ndjson.";
        }
        return "One of the first " + CsvRowSource.HEADER_LINES + " lines must be a header row. If there is none, name"
                + " the columns with " + options.spell("header", "a,b,c") + "; if the delimiter is not a comma,"
                + " semicolon, tab or |, give it as in " + options.spell("delimiter", ":") + ".";
    }

    static BadValueException forCell(
            BadValueException refusal, Field field, String cell, String name, ReadOptions options) {
        String text = cell.strip();
        if (NULL_WORD.matcher(text).matches()) {
            return refusal.adding("If it stands for null, set " + options.spell("nullStringValue", text) + ".");
        }
        if (text.equalsIgnoreCase(name.strip())) {
            return refusal.adding("The line looks like a second header: remove it.");
        }
        if (text.matches("\\p{Sc}|%")) {
            return refusal.adding("The line looks like a row of units: remove it.");
        }
        if (Totals.isLabel(text)) {
            return refusal.adding("The line looks like a row of totals: remove it, or set "
                    + options.spell("skipTotals", true) + ".");
        }
        return field.type() != DataType.TIMESTAMP && WITH_UNIT.matcher(text).matches()
                ? refusal.adding("Save numbers without a unit, currency or percent sign.")
                : refusal;
    }
}
