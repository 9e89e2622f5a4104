package io.winnow.ingest.text;

import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.table.config.ReadOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/**
 * Where a CSV body's header is and how its lines are cut. The table decides: of the first lines and the usual
 * delimiters, the pair that names the most columns wins.
 *
 * @param line the header's index among the lines that were offered
 * @param padded whether spaces around cells are layout
 */
record CsvLayout(int line, char delimiter, boolean padded, ReadOptions.Csv options) {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int EXAMINED_LENGTH = 256 << 10;

    /** @param lines the first lines of the body, each with its line end */
    static CsvLayout find(List<String> lines, ColumnMatcher matcher, ReadOptions.Csv options) {
        List<Character> delimiters = delimiters(options);
        CsvLayout best = null;
        long bestCount = 0;
        for (int line = 0;
                line < lines.size() && 2 * bestCount <= matcher.fields().size();
                line++) {
            String text = record(lines, line, options);
            for (char delimiter : delimiters) {
                CsvLayout layout = new CsvLayout(line, delimiter, true, options);
                long count = layout.cells(text).stream()
                        .distinct()
                        .filter(matcher::knows)
                        .count();
                if (count > bestCount) {
                    best = layout;
                    bestCount = count;
                }
            }
        }
        if (best == null) {
            // The body is about to be refused. This makes the message list its names one by one.
            String first = IntStream.range(0, lines.size())
                    .mapToObj(line -> record(lines, line, options))
                    .filter(text -> !text.isBlank())
                    .findFirst()
                    .orElse("");
            return delimiters.stream()
                    .map(delimiter -> new CsvLayout(0, delimiter, false, options))
                    .max(Comparator.comparingInt(layout -> layout.cells(first).size()))
                    .orElseThrow();
        }
        String header = record(lines, best.line, options);
        CsvLayout exact = new CsvLayout(best.line, best.delimiter, false, options);
        Boolean given = options.ignoreSurroundingSpaces();
        return (given == null ? !exact.cells(header).equals(best.cells(header)) : given) ? best : exact;
    }

    /** Those that the options leave possible, the most usual first. */
    static List<Character> delimiters(ReadOptions.Csv options) {
        return options.delimiter() != null
                ? List.of(options.delimiter())
                : DELIMITERS.stream().filter(each -> isFree(each, options)).toList();
    }

    private static boolean isFree(Character character, ReadOptions.Csv options) {
        return !character.equals(options.quoteCharacter())
                && !character.equals(options.escapeCharacter())
                && !character.equals(options.commentMarker());
    }

    /** A quoted name may hold a line break. */
    private static String record(List<String> lines, int first, ReadOptions.Csv options) {
        Character quote = options.quoteCharacter();
        String line = lines.get(first);
        String text = quote == null
                        || line.chars().filter(character -> character == quote).count() % 2 == 0
                ? line
                : String.join("", lines.subList(first, lines.size()));
        return text.substring(0, Math.min(text.length(), EXAMINED_LENGTH));
    }

    /**
     * The quote mode makes the parser give null for an empty cell, and "" for a quoted one. Empty lines are kept so that
     * each record starts on the line after the last one.
     */
    CSVFormat format() {
        return CSVFormat.RFC4180
                .builder()
                .setQuoteMode(QuoteMode.ALL_NON_NULL)
                .setIgnoreEmptyLines(false)
                .setDelimiter(delimiter)
                .setQuote(options.quoteCharacter())
                .setEscape(options.escapeCharacter())
                .setCommentMarker(options.commentMarker())
                .setIgnoreSurroundingSpaces(padded)
                .get();
    }

    /** The cells of the text's first record, or none if it is not CSV in this layout. */
    List<String> cells(String text) {
        try (CSVParser parser = CSVParser.parse(text, format())) {
            Iterator<CSVRecord> records = parser.iterator();
            return records.hasNext()
                    ? records.next().stream().map(CsvLayout::orEmpty).toList()
                    : List.of();
        } catch (IOException | UncheckedIOException e) {
            return List.of();
        }
    }

    /** Whether each of the lines has this many cells, all in quotes. */
    boolean quotesEverything(List<String> lines, int width) {
        String quote = String.valueOf(options.quoteCharacter());
        Pattern between = Pattern.compile(quote + delimiter + quote, Pattern.LITERAL);
        return options.quoteCharacter() != null
                && lines.stream()
                        .map(String::strip)
                        .filter(text -> !text.isEmpty())
                        .allMatch(text -> text.startsWith(quote)
                                && text.endsWith(quote)
                                && between.split(text, -1).length == width);
    }

    static String orEmpty(@Nullable String cell) {
        return cell == null ? "" : cell;
    }

    String delimiterName() {
        return switch (delimiter) {
            case ',' -> "comma";
            case ';' -> "semicolon";
            case '\t' -> "tab";
            default -> "\"" + delimiter + "\"";
        };
    }
}
