package io.winnow.table.config;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a file or a message leaves open, and its sender settles. A null leaves the matter to the reader.
 *
 * @param prefix what the user writes before an option's name on this route
 * @param charset a name that {@link java.nio.charset.Charset} knows
 * @param dateFormat see {@link io.winnow.table.value.TimeNotation}
 * @param timeZone the zone of times that name none; otherwise UTC
 * @param nullStringValue a CSV cell that stands for null
 */
public record ReadOptions(
        String prefix,
        @Nullable String charset,
        @Nullable DateOrder dateOrder,
        @Nullable String dateFormat,
        @Nullable String timeZone,
        @Nullable Character decimalMark,
        @Nullable String nullStringValue,
        Csv csv) {
    public static final ReadOptions NONE = parse(Map.of(), "");

    /** The order of day, month and year in a date such as 03/04/24. */
    public enum DateOrder {
        DMY,
        MDY,
        YMD
    }

    /**
     * How CSV text is cut into cells.
     *
     * @param header the names of the columns, as a line of the file would give them
     * @param skipHeader whether the file's own header is to be dropped for the given one
     * @param skipRows how many lines at the top are no part of the table
     * @param skipTotals whether rows that start with a word for totals are left out; null refuses one that has a sum
     * @param quoteCharacter null if nothing is quoted
     * @param multiValueDelimiter null if a cell is never split
     */
    public record Csv(
            @Nullable Character delimiter,
            @Nullable String header,
            boolean skipHeader,
            @Nullable Integer skipRows,
            @Nullable Boolean skipTotals,
            @Nullable Character commentMarker,
            @Nullable Character quoteCharacter,
            @Nullable Character escapeCharacter,
            @Nullable Character multiValueDelimiter,
            @Nullable Boolean ignoreSurroundingSpaces) {}

    /**
     * @param given by their bare names, such as {@code delimiter}
     * @param prefix what the user wrote before each name, for messages
     * @throws IllegalArgumentException with a whole sentence, if a name or a value is not known
     */
    public static ReadOptions parse(Map<String, String> given, String prefix) {
        return new ReadOptionsParser(given, prefix).parse();
    }

    /** The bare name of every option. */
    public static List<String> names() {
        return ReadOptionsParser.NAMES;
    }

    /** An option and its value as the user would write them on this route, for a message. */
    public String spell(String name, Object value) {
        return prefix + name + "=" + value;
    }
}
