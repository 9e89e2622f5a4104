package io.winnow.ingest.text;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.Refusals;
import io.winnow.ingest.read.RowSource;
import io.winnow.ingest.read.SettledRows;
import io.winnow.ingest.read.TextValues;
import io.winnow.ingest.read.ValueReader;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.SequenceReader;
import org.jspecify.annotations.Nullable;

/** Reads CSV as spreadsheets and programs save it, with its own header or a given one. */
public final class CsvRowSource implements RowSource {
    /** How far down a header is looked for. */
    static final int HEADER_LINES = 100;

    private final ColumnMatcher matcher;
    private final ReadOptions options;
    private final BodyText text;
    private final CsvLayout layout;
    private final CSVFormat format;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private final ValueReader values;
    private final SettledRows rows;
    private final Totals totals;
    private final boolean emptyRowIsNulls;

    /** A writer that quotes even its numbers has no other way to write a null. */
    private final boolean quotedEmptyIsNull;

    private final long linesAbove;
    private List<String> header = List.of();
    private int[] fieldIndexes = {};
    private boolean mayRepeatHeader;
    private long line;

    public CsvRowSource(InputStream body, Charset charset, ColumnMatcher matcher, ReadOptions options)
            throws IOException {
        this.matcher = matcher;
        this.options = options;
        ReadOptions.Csv csv = options.csv();
        text = new BodyText(body, charset, options);
        text.skipLines(csv.skipRows() == null ? 0 : csv.skipRows());
        long skipped = text.line() - 1;
        String given = csv.header();
        List<String> start = given == null ? text.readLines(HEADER_LINES) : List.of();
        layout = CsvLayout.find(given == null ? start : List.of(given), matcher, csv);
        linesAbove = skipped + layout.line();
        String fromHeader = String.join("", start.subList(layout.line(), start.size()));
        format = layout.format();
        parser = format.parse(new SequenceReader(new StringReader(fromHeader), text));
        records = parser.iterator();
        values = new ValueReader(options, layout.delimiter());
        rows = new SettledRows(values, this::readRow, this::readPosition);
        totals = new Totals(matcher.fields().size());
        emptyRowIsNulls = CsvCells.nullMarkerIndex(matcher.fields().stream()
                        .filter(CsvRowSource::isStored)
                        .map(Field::column)
                        .toList())
                < 0;
        if (given == null || csv.skipHeader()) {
            readHeader();
        }
        if (given != null) {
            useHeader(layout.cells(given), "The option " + options.prefix() + "header");
            mayRepeatHeader = !csv.skipHeader();
        } else if (layout.line() > 0) {
            refuseRowsAboveHeader(start.subList(0, layout.line()));
        }
        quotedEmptyIsNull = given == null
                && IntStream.range(0, header.size()).anyMatch(this::cannotBeEmpty)
                && layout.quotesEverything(start.subList(layout.line(), start.size()), header.size());
    }

    private CsvRowSource(InputStream body, Charset charset, CsvRowSource earlier) throws IOException {
        matcher = earlier.matcher;
        options = earlier.options;
        layout = earlier.layout;
        format = earlier.format;
        emptyRowIsNulls = earlier.emptyRowIsNulls;
        quotedEmptyIsNull = earlier.quotedEmptyIsNull;
        header = earlier.header;
        fieldIndexes = earlier.fieldIndexes;
        text = new BodyText(body, charset, options);
        linesAbove = 0;
        parser = format.parse(text);
        records = parser.iterator();
        values = new ValueReader(options, layout.delimiter());
        rows = new SettledRows(values, this::readRow, this::readPosition);
        totals = new Totals(matcher.fields().size());
        mayRepeatHeader = true;
    }

    /** A source for another body with the same options. A given header is not worked out again, which a topic feels. */
    public CsvRowSource another(InputStream body, Charset charset) throws IOException {
        ReadOptions.Csv csv = options.csv();
        return csv.header() == null || csv.skipHeader() || csv.skipRows() != null
                ? new CsvRowSource(body, charset, matcher, options)
                : new CsvRowSource(body, charset, this);
    }

    private void readHeader() throws IOException {
        @Nullable String[] cells = nextCells();
        while (cells != null && isBlank(cells)) {
            cells = nextCells();
        }
        if (cells != null && options.csv().header() == null) {
            useHeader(Arrays.stream(cells).map(CsvLayout::orEmpty).toList(), "The header on line " + line);
        }
    }

    private void useHeader(List<String> names, String position) {
        header = names;
        fieldIndexes = matcher.matchAll(names, position, () -> Advice.forHeader(names, options));
    }

    /** Sorting a file moves its header down, joining two may put a fuller one second, and what is above is no title. */
    private void refuseRowsAboveHeader(List<String> above) {
        int widthOfOtherHeader = 0;
        for (int at = 0; at < above.size(); at++) {
            List<String> cells = layout.cells(above.get(at));
            long filled = cells.stream().filter(cell -> !cell.isBlank()).count();
            // Further up, two cells are more likely a detail of the export and its value.
            boolean likeARow = (at == above.size() - 1 || filled > 2) && 2 * filled > header.size() && isRow(cells);
            if (likeARow || (cells.size() == widthOfOtherHeader && filled > 0)) {
                throw new WinnowException(
                        ErrorCode.INVALID_FILE,
                        "Line " + (linesAbove - above.size() + at + 1) + " could be a row or a title, and the header"
                                + " comes after it, on line " + (linesAbove + 1)
                                + ". Move the header to the top, or set "
                                + options.spell("skipRows", linesAbove) + " to leave out what is above it.");
            }
            if (cells.stream().distinct().filter(matcher::knows).count() > 1) {
                widthOfOtherHeader = cells.size();
            }
        }
    }

    private boolean isRow(List<String> cells) {
        if (cells.size() != header.size()) {
            return false;
        }
        try {
            parse(cells.toArray(String[]::new), new ValueReader(options, layout.delimiter()));
            return true;
        } catch (BadValueException noRow) {
            return false;
        }
    }

    @Override
    public @Nullable Object @Nullable [] next() throws IOException {
        return rows.next();
    }

    private @Nullable Object @Nullable [] readRow() throws IOException {
        for (@Nullable String[] cells = nextCells(); cells != null; cells = nextCells()) {
            if (isEmptyRow(cells) || (Boolean.TRUE.equals(options.csv().skipTotals()) && Totals.isLabelled(cells))) {
                continue;
            }
            boolean repeatsGivenHeader = mayRepeatHeader && header.equals(Arrays.asList(cells));
            mayRepeatHeader = false;
            if (repeatsGivenHeader) {
                continue;
            }
            if (cells.length != header.size() && !endsAtLastName(cells)) {
                throw ragged(cells);
            }
            try {
                return checked(cells, parse(cells, values));
            } catch (BadValueException e) {
                throw e.at(readPosition());
            }
        }
        return null;
    }

    /** Columns of text would take a row of totals, or the header of a second file, without complaint. */
    private @Nullable Object[] checked(@Nullable String[] cells, @Nullable Object[] row) {
        if (options.csv().header() == null && repeatsHeader(cells)) {
            throw new WinnowException(
                    ErrorCode.INVALID_ROW,
                    readPosition() + " looks like a second header: remove it. If it is a row, name the columns, as in "
                            + options.spell("header", "a,b,c") + ", and set " + options.spell("skipHeader", true)
                            + ".");
        }
        if (options.csv().skipTotals() == null) {
            if (Totals.isLabelled(cells) && totals.areIn(row)) {
                throw new WinnowException(
                        ErrorCode.INVALID_ROW,
                        readPosition() + " looks like a row of totals. Set " + options.spell("skipTotals", true)
                                + " to leave such rows out, or " + options.spell("skipTotals", false)
                                + " to keep them.");
            }
            totals.add(row);
        }
        return row;
    }

    /** In a single column, a value may well be the same as the name. */
    private boolean repeatsHeader(@Nullable String[] cells) {
        for (int at = cells.length - 1; at >= 0; at--) {
            String cell = CsvLayout.orEmpty(cells[at]);
            if (!header.get(at).equals(at == 0 ? cell.replace("\uFEFF", "") : cell)) {
                return false;
            }
        }
        return cells.length > 1;
    }

    /** Spreadsheets pad with such rows. They are data only where an export spells a row so. */
    private boolean isEmptyRow(@Nullable String[] cells) {
        if (!isBlank(cells)) {
            return false;
        }
        if (cells.length != header.size()) {
            return true;
        }
        int written = 0;
        boolean blankForAValue = false;
        for (int at = 0; at < cells.length; at++) {
            if (cells[at] != null) {
                written++;
                blankForAValue |= cannotBeEmpty(at);
            }
        }
        if (written > 0) {
            return written > 1 && blankForAValue;
        }
        return !emptyRowIsNulls
                || cells.length
                        != matcher.fields().stream()
                                .filter(CsvRowSource::isStored)
                                .count();
    }

    private boolean cannotBeEmpty(int at) {
        return fieldIndexes[at] != ColumnMatcher.NONE
                && !TextValues.canBeEmpty(matcher.fields().get(fieldIndexes[at]).type());
    }

    private boolean isNull(String cell) {
        return cell.equals(options.nullStringValue()) || (quotedEmptyIsNull && cell.isEmpty());
    }

    /** The others are there for transforms to read, and no export has them. */
    private static boolean isStored(Field field) {
        return field.id() >= 0;
    }

    private static boolean isBlank(@Nullable String[] cells) {
        for (String cell : cells) {
            if (cell != null && !cell.isBlank()) {
                return false;
            }
        }
        return true;
    }

    private boolean endsAtLastName(@Nullable String[] cells) {
        return cells.length < header.size()
                && header.subList(cells.length, header.size()).stream().allMatch(String::isBlank);
    }

    private @Nullable Object[] parse(@Nullable String[] cells, ValueReader reader) {
        @Nullable Object[] row = new Object[matcher.fields().size()];
        for (int at = 0; at < cells.length; at++) {
            int index = fieldIndexes[at];
            String cell = cells[at];
            if (index != ColumnMatcher.NONE && cell != null && !isNull(cell)) {
                Field field = matcher.fields().get(index);
                try {
                    row[index] = CsvCells.parse(field, cell, options, reader);
                } catch (BadValueException e) {
                    throw Advice.forCell(e, field, cell, header.get(at), options);
                }
            }
        }
        return row;
    }

    private WinnowException ragged(@Nullable String[] cells) {
        String start = Arrays.stream(cells)
                .limit(100)
                .map(CsvLayout::orEmpty)
                .collect(Collectors.joining(String.valueOf(layout.delimiter())));
        String advice = cells.length > header.size()
                ? "Put double quotes around a value that holds a " + layout.delimiterName() + "."
                        + (cells[cells.length - 1] == null
                                ? " If every row ends in one, end the header in one too."
                                : "")
                : "The row ends before column " + Refusals.quote(header.get(cells.length))
                        + ". Leave a cell empty for a null, put double quotes around a value that holds a line break,"
                        + " and remove any note below the rows.";
        return new WinnowException(
                ErrorCode.INVALID_ROW,
                readPosition() + " has " + cells.length + (cells.length == 1 ? " cell" : " cells")
                        + ", but the header has " + header.size() + ": " + Refusals.quote(start) + ". " + advice);
    }

    private @Nullable String @Nullable [] nextCells() throws IOException {
        line = linesAbove + parser.getCurrentLineNumber() + 1;
        text.startRow(line);
        try {
            if (!records.hasNext()) {
                return null;
            }
            CSVRecord record = records.next();
            if (record.hasComment()) {
                line += record.getComment().split("\n", -1).length;
            }
            return record.values();
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException malformed) {
                throw badQuotes(malformed);
            }
            throw e.getCause();
        }
    }

    private WinnowException badQuotes(CSVException cause) {
        String problem = String.valueOf(cause.getMessage()).contains("EOF")
                ? "a quoted cell is never closed"
                : "a quoted cell is followed by something other than a " + layout.delimiterName();
        return new WinnowException(
                ErrorCode.INVALID_FILE,
                readPosition() + ": " + problem + ". Write a quote inside a quoted cell as two quotes, or set "
                        + options.spell("escapeCharacter", "\\") + " or " + options.spell("quoteCharacter", "none")
                        + "."
                        + (header.isEmpty() ? " The body must be CSV, not JSON." : ""),
                cause);
    }

    @Override
    public ValueReader values() {
        return values;
    }

    @Override
    public String position() {
        return rows.position();
    }

    private String readPosition() {
        return "Line " + line;
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
