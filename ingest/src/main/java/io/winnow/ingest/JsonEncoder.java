package io.winnow.ingest;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.winnow.ingest.text.JsonValues;
import io.winnow.spi.data.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one object a line, bare or inside an array. */
final class JsonEncoder implements RowEncoder {
    private final List<SerializedString> names;
    private final JsonGenerator json;
    private final boolean inArray;
    private boolean empty = true;

    private JsonEncoder(List<Column> columns, OutputStream out, boolean inArray) throws IOException {
        this.inArray = inArray;
        names = columns.stream()
                .map(column -> new SerializedString(column.name()))
                .toList();
        // The generator for bytes would escape every emoji.
        json = JsonValues.FACTORY.createGenerator(new OutputStreamWriter(out, StandardCharsets.UTF_8));
    }

    static JsonEncoder lines(List<Column> columns, OutputStream out) throws IOException {
        return new JsonEncoder(columns, out, false);
    }

    static JsonEncoder array(List<Column> columns, OutputStream out) throws IOException {
        return new JsonEncoder(columns, out, true);
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
        if (inArray) {
            json.writeRaw(empty ? "[\n" : ",\n");
        }
        empty = false;
        json.writeStartObject();
        for (int index = 0; index < names.size(); index++) {
            json.writeFieldName(names.get(index));
            JsonValues.write(json, row[index]);
        }
        json.writeEndObject();
        if (!inArray) {
            json.writeRaw('\n');
        }
    }

    @Override
    public void finish() throws IOException {
        if (inArray) {
            json.writeRaw(empty ? "[]\n" : "\n]\n");
        }
        json.flush();
    }

    /** Drops what is buffered: the stream may be the reason that the export ends early. */
    @Override
    public void close() {}
}
