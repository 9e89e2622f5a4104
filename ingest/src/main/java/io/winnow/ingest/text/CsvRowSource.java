package io.winnow.ingest.text;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.Refusals;
import io.winnow.ingest.read.RowSource;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Reads RFC 4180 CSV with a header row. */
public final class CsvRowSource implements RowSource {
    // The quote mode makes the parser give null for an empty cell, and "" for a quoted one. Empty lines are kept so
    // that each record starts on the line after the last one.
    private static final CSVFormat FORMAT = CSVFormat.RFC4180
            .builder()
            .setQuoteMode(QuoteMode.ALL_NON_NULL)
            .setIgnoreEmptyLines(false)
            .get();

    private final ColumnMatcher matcher;
    private final BodyText text;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private final boolean emptyRowIsNulls;
    private List<String> header = List.of();
    private int[] fieldIndexes = {};
    private long line;

    public CsvRowSource(InputStream body, Charset charset, ColumnMatcher matcher, ReadOptions options)
            throws IOException {
        this.matcher = matcher;
        text = new BodyText(body, charset, options);
        ReadOptions.Csv csv = options.csv();
        CSVFormat format = FORMAT.builder()
                .setDelimiter(csv.delimiter() == null ? ',' : csv.delimiter())
                .setQuote(csv.quoteCharacter())
                .setEscape(csv.escapeCharacter())
                .setCommentMarker(csv.commentMarker())
                .setNullString(options.nullStringValue())
                .setIgnoreSurroundingSpaces(Boolean.TRUE.equals(csv.ignoreSurroundingSpaces()))
                .get();
        parser = format.parse(text);
        records = parser.iterator();
        emptyRowIsNulls = CsvCells.nullMarkerIndex(
                        matcher.fields().stream().map(Field::column).toList())
                < 0;
        if (csv.header() != null) {
            header = CSVParser.parse(csv.header(), format).iterator().next().toList();
            fieldIndexes = matcher.matchAll(header, options.prefix() + "header", () -> Advice.forHeader(header));
            if (csv.skipHeader()) {
                nextCells();
            }
        }
    }

    @Override
    public @Nullable Object @Nullable [] next() throws IOException {
        for (@Nullable String[] cells = nextCells(); cells != null; cells = nextCells()) {
            if (isEmptyRow(cells)) {
                continue;
            }
            if (!header.isEmpty()) {
                return row(cells);
            }
            header = Arrays.stream(cells).map(cell -> cell == null ? "" : cell).toList();
            fieldIndexes = matcher.matchAll(header, "The header on line " + line, () -> Advice.forHeader(header));
        }
        return null;
    }

    /** Spreadsheets pad with such rows. They are data only where a row of nulls has no other spelling. */
    private boolean isEmptyRow(@Nullable String[] cells) {
        if (cells.length == 1 && header.size() != 1) {
            return cells[0] == null || cells[0].isBlank();
        }
        for (String cell : cells) {
            if (cell != null) {
                return false;
            }
        }
        return !(emptyRowIsNulls
                && cells.length == header.size()
                && cells.length == matcher.fields().size());
    }

    private @Nullable Object[] row(@Nullable String[] cells) {
        if (cells.length != header.size()) {
            throw ragged(cells);
        }
        @Nullable Object[] row = new Object[matcher.fields().size()];
        try {
            for (int at = 0; at < cells.length; at++) {
                int index = fieldIndexes[at];
                String cell = cells[at];
                if (index != ColumnMatcher.NONE && cell != null) {
                    Field field = matcher.fields().get(index);
                    refusePadding(field, header.get(at), cell);
                    row[index] = CsvCells.parse(field, cell);
                }
            }
        } catch (BadValueException e) {
            throw e.at(position());
        }
        return row;
    }

    /** A space before both a name and its text is likely layout, but RFC 4180 makes it data, so neither is assumed. */
    private static void refusePadding(Field field, String name, String cell) {
        if (field.type() == DataType.STRING && name.startsWith(" ") && cell.startsWith(" ")) {
            throw new BadValueException(
                    field,
                    Refusals.quote(cell) + " starts with a space, as its name in the header does."
                            + " Remove the spaces after the commas, or only the header's if the space is part of the value");
        }
    }

    private WinnowException ragged(@Nullable String[] cells) {
        String start = Arrays.stream(cells)
                .limit(100)
                .map(cell -> cell == null ? "" : cell)
                .collect(Collectors.joining(","));
        String advice = cells.length > header.size()
                ? "Put double quotes around a value that holds a comma."
                : "The row ends before column " + Refusals.quote(header.get(cells.length))
                        + ". Leave a cell empty for a null, and put double quotes around a value that holds a line break.";
        return new WinnowException(
                ErrorCode.INVALID_ROW,
                position() + " has " + cells.length + (cells.length == 1 ? " cell" : " cells") + ", but the header has "
                        + header.size() + ": " + Refusals.quote(start) + ". " + advice);
    }

    private @Nullable String @Nullable [] nextCells() throws IOException {
        line = parser.getCurrentLineNumber() + 1;
        text.startRow(line);
        try {
            return records.hasNext() ? records.next().values() : null;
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
                : "a quoted cell is followed by something other than a comma";
        String advice = header.isEmpty()
                ? " The delimiter must be a comma, not \";\" or a tab, and the body must be CSV, not JSON."
                : "";
        return new WinnowException(
                ErrorCode.INVALID_FILE,
                position() + ": " + problem + ". Write a quote inside a quoted cell as two quotes." + advice,
                cause);
    }

    @Override
    public String position() {
        return "Line " + line;
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
