package io.winnow.ingest.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.ColumnMatcher;
import io.winnow.ingest.read.Refusals;
import io.winnow.ingest.read.RowSource;
import io.winnow.ingest.read.SettledRows;
import io.winnow.ingest.read.ValueReader;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import io.winnow.table.error.ErrorCode;
import io.winnow.table.error.WinnowException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a sequence of objects and arrays of objects, which covers both JSON Lines and a JSON document. */
public final class JsonRowSource implements RowSource {
    private final ColumnMatcher matcher;
    private final Field[] fields;
    private final RowNames names;
    private final ReadOptions options;
    private final ValueReader values;
    private final SettledRows settled;
    private final BodyText text;
    private final JsonParser json;
    private final Supplier<String> position = this::readPosition;
    private long line = 1;
    private long rows;
    private boolean inArray;
    private boolean inRow;

    public JsonRowSource(InputStream body, Charset charset, ColumnMatcher matcher, ReadOptions options)
            throws IOException {
        this(body, charset, matcher, options, new RowNames(matcher));
    }

    private JsonRowSource(InputStream body, Charset charset, ColumnMatcher matcher, ReadOptions options, RowNames names)
            throws IOException {
        this.matcher = matcher;
        this.names = names;
        fields = matcher.fields().toArray(Field[]::new);
        this.options = options;
        values = new ValueReader(options);
        settled = new SettledRows(values, this::readRow, position);
        text = new BodyText(body, charset, options);
        json = JsonValues.FACTORY.createParser(text);
    }

    /** A source for the body after this one. Names are not worked out again, which a topic feels. */
    public JsonRowSource another(InputStream body, Charset charset) throws IOException {
        return new JsonRowSource(body, charset, matcher, options, names);
    }

    @Override
    public @Nullable Object @Nullable [] next() throws IOException {
        return settled.next();
    }

    private @Nullable Object @Nullable [] readRow() throws IOException {
        try {
            return advanceToRow() ? row() : null;
        } catch (BadValueException e) {
            throw e.at(readPosition());
        } catch (JsonProcessingException e) {
            throw JsonErrors.explain(e, json.currentLocation(), inRow ? line : 0, rows == 0 && !inRow, options);
        }
    }

    private boolean advanceToRow() throws IOException {
        for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
            line = json.currentTokenLocation().getLineNr();
            text.startRow(line);
            if (token == JsonToken.START_OBJECT) {
                rows++;
                return true;
            }
            if (token != (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
                throw new WinnowException(
                        ErrorCode.INVALID_ROW,
                        "Line " + line + ", character "
                                + json.currentTokenLocation().getColumnNr()
                                + ": expected an object of column names and values, but found "
                                + (token.isStructStart() ? "an array" : Refusals.quote(json.getText())) + ".");
            }
            inArray = !inArray;
        }
        return false;
    }

    private @Nullable Object[] row() throws IOException {
        inRow = true;
        @Nullable Object[] row = new Object[fields.length];
        names.startRow(json);
        for (int index = names.next(json, position); index != RowNames.END; index = names.next(json, position)) {
            if (index == ColumnMatcher.NONE) {
                json.skipChildren();
            } else {
                row[index] = JsonValues.read(json, fields[index], values);
            }
        }
        inRow = false;
        return row;
    }

    @Override
    public ValueReader values() {
        return values;
    }

    @Override
    public String position() {
        return settled.position();
    }

    /** An array is often one long line, so there the row's number is given too. */
    private String readPosition() {
        return inArray ? "Line " + line + " (row " + rows + ")" : "Line " + line;
    }

    @Override
    public void requireMatchedColumn() {
        matcher.requireMatch(() -> "Each row must be an object with column names as its keys. If the rows are wrapped"
                + " in an outer object, send only their array.");
    }

    @Override
    public void close() throws IOException {
        json.close();
    }
}
