package io.winnow.ingest.text;

import io.winnow.table.config.ReadOptions;
import io.winnow.table.value.DateSpellings;
import io.winnow.table.value.NumberSpellings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;

/**
 * The header of a CSV body for which there is no table yet. Without column names to look for, it is found by shape: it
 * is the first line that is as wide as the rows below it, under the delimiter that makes most lines equally wide.
 *
 * @param line counts from 1; 0 if the names were given as an option
 */
public record CsvHeader(List<String> names, long line, char delimiter) {
    private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d");
    private static final Pattern DIGIT = Pattern.compile("\\d");

    private record Line(long number, List<String> cells) {
        long filled() {
            return cells.stream().filter(cell -> !cell.isBlank()).count();
        }
    }

    /** @param even how many lines have the usual width */
    private record Cut(char delimiter, List<Line> lines, int width, long even) {}

    /** Empty if the body has nothing but blank lines. */
    public static Optional<CsvHeader> find(InputStream body, Charset charset, ReadOptions options) throws IOException {
        ReadOptions.Csv csv = options.csv();
        BodyText text = new BodyText(body, charset, options);
        text.skipLines(csv.skipRows() == null ? 0 : csv.skipRows());
        long above = text.line() - 1;
        String start = csv.header() == null ? String.join("", text.readLines(CsvRowSource.HEADER_LINES)) : csv.header();
        List<Cut> cuts = new ArrayList<>();
        for (char delimiter : CsvLayout.delimiters(csv)) {
            cuts.add(cut(start, new CsvLayout(0, delimiter, true, csv)));
        }
        Cut best = cuts.stream()
                .filter(cut -> cut.width() > 1)
                .max(Comparator.comparingLong(Cut::even).thenComparingInt(Cut::width))
                .orElse(cuts.get(0));
        return header(best)
                .map(line -> new CsvHeader(
                        line.cells().stream().map(String::strip).toList(),
                        csv.header() == null ? above + line.number() : 0,
                        best.delimiter()));
    }

    private static Cut cut(String text, CsvLayout layout) throws IOException {
        List<Line> lines = lines(text, layout);
        int width = 1;
        long even = 0;
        for (int first = 0; first < lines.size(); first++) {
            int cells = lines.get(first).cells().size();
            List<Line> rest = lines.subList(first, lines.size());
            long alike =
                    rest.stream().filter(line -> line.cells().size() == cells).count();
            // In a single column of text, a few values may happen to hold a delimiter.
            boolean usual = 2 * alike > rest.size() && (alike > 1 || lines.size() == 1);
            if (cells > 1 && usual && alike > even) {
                width = cells;
                even = alike;
            }
        }
        return new Cut(layout.delimiter(), lines, width, even);
    }

    private static List<Line> lines(String text, CsvLayout layout) throws IOException {
        List<Line> lines = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(text, layout.format())) {
            Iterator<CSVRecord> records = parser.iterator();
            for (long number = 1; records.hasNext(); number = parser.getCurrentLineNumber() + 1) {
                CSVRecord record = records.next();
                long comments = record.hasComment() ? record.getComment().split("\n", -1).length : 0;
                Line line = new Line(
                        number + comments,
                        record.stream().map(CsvLayout::orEmpty).toList());
                if (line.filled() > 0) {
                    lines.add(line);
                }
            }
        } catch (UncheckedIOException e) {
            // The text may end inside a quoted cell, and under a wrong delimiter any quote is out of place.
            return lines;
        }
        return lines;
    }

    /** A spreadsheet pads a title to the full width, but fills few of its cells, or follows it with a fuller line of names. */
    private static Optional<Line> header(Cut cut) {
        List<Line> wide = cut.lines().stream()
                .filter(line -> line.cells().size() >= cut.width())
                .toList();
        long most = wide.stream()
                .filter(line -> line.cells().size() == cut.width())
                .mapToLong(Line::filled)
                .max()
                .orElse(0);
        return IntStream.range(0, wide.size())
                .filter(at -> 2 * wide.get(at).filled() > most || isIndexed(wide.get(at)))
                .filter(at -> !isTitle(wide.subList(at, wide.size()), cut.width()))
                .mapToObj(wide::get)
                .findFirst();
    }

    /** pandas leaves the name of its index empty. */
    private static boolean isIndexed(Line line) {
        return line.cells().get(0).isBlank() && line.filled() == line.cells().size() - 1;
    }

    private static boolean isTitle(List<Line> lines, int width) {
        Line line = lines.get(0);
        return lines.size() > 2
                && (line.cells().size() > width
                        ? line.filled() > width
                        : line.filled() < lines.get(1).filled())
                && !isIndexed(line)
                && firstValue(lines.get(1).cells()).isEmpty()
                && firstValue(lines.get(2).cells()).isPresent();
    }

    /** A cell that is a number or a date, as no name but a year is. With one, the line is likely a row. */
    public Optional<String> firstValue() {
        return firstValue(names);
    }

    private static Optional<String> firstValue(List<String> cells) {
        return cells.stream()
                .map(String::strip)
                .filter(cell ->
                        DIGIT.matcher(cell).find() && !YEAR.matcher(cell).matches())
                .filter(cell -> NumberSpellings.plain(cell, '.') != null
                        || NumberSpellings.plain(cell, ',') != null
                        || !DateSpellings.readings(cell, ZoneOffset.UTC).isEmpty())
                .findFirst();
    }

    /** These names as the value of the option {@code header}. */
    public String asOption(List<String> others, ReadOptions options) {
        return new CsvLayout(0, delimiter, false, options.csv())
                .format()
                .builder()
                .setQuoteMode(QuoteMode.MINIMAL)
                .get()
                .format(others.toArray());
    }
}
