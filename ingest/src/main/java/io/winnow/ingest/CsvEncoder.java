package io.winnow.ingest;

import io.winnow.ingest.text.CsvCells;
import io.winnow.spi.data.Column;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes a header and rows. A null is an empty cell, and empty text is a quoted one. */
final class CsvEncoder implements RowEncoder {
    private final Writer out;
    private final UnaryOperator<String> escape;
    private final int width;
    private final int nullMarkerIndex;

    /** @param escape for every cell but those of numbers */
    CsvEncoder(List<Column> columns, OutputStream stream, UnaryOperator<String> escape) throws IOException {
        this.escape = escape;
        out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
        width = columns.size();
        nullMarkerIndex = CsvCells.nullMarkerIndex(columns);
        write(columns.stream().map(Column::name).toArray());
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
        for (int index = 0; index < width; index++) {
            if (index > 0) {
                out.write(',');
            }
            Object value = row[index];
            if (value != null) {
                String cell = CsvCells.format(value);
                writeCell(value instanceof Number ? cell : escape.apply(cell));
            } else if (index == nullMarkerIndex && Arrays.stream(row).allMatch(Objects::isNull)) {
                writeCell("");
            }
        }
        out.write('\n');
    }

    private void writeCell(String text) throws IOException {
        out.write(needsQuotes(text) ? '"' + text.replace("\"", "\"\"") + '"' : text);
    }

    /** Some readers trim cells that are not quoted. */
    private static boolean needsQuotes(String text) {
        if (text.isEmpty() || text.charAt(0) <= ' ' || text.charAt(text.length() - 1) <= ' ') {
            return true;
        }
        for (int at = 0; at < text.length(); at++) {
            char character = text.charAt(at);
            if (character == ',' || character == '"' || character == '\n' || character == '\r') {
                return true;
            }
        }
        return false;
    }

    @Override
    public void finish() throws IOException {
        out.flush();
    }

    /** Drops what is buffered: the stream may be the reason that the export ends early. */
    @Override
    public void close() {}
}
