package io.winnow.ingest.typed;

import com.fasterxml.jackson.core.JsonGenerator;
import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.JsonText;
import io.winnow.ingest.read.Limits;
import io.winnow.ingest.read.TextValues;
import io.winnow.ingest.text.JsonValues;
import io.winnow.table.config.Field;
import io.winnow.table.value.Values;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a typed value as JSON text, with its leaves as an export writes them. */
final class NestedJson {
    private NestedJson() {}

    static String of(Field field, Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JsonValues.FACTORY.createGenerator(text)) {
            write(json, field, value, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(JsonGenerator json, Field field, @Nullable Object value, StringWriter text)
            throws IOException {
        // The names in a list of structs are written once for each item, so the text can far outgrow the values.
        if (text.getBuffer().length() > Limits.ROW_LENGTH) {
            throw BadValueException.tooLarge(field, Limits.ROW_LENGTH, "characters");
        }
        if (value instanceof Unreadable unreadable) {
            throw unreadable.refuse(field);
        } else if (value instanceof JsonText embedded) {
            json.writeRawValue(TextValues.parse(field, embedded.text()).toString());
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeFieldName(name(field, entry.getKey()));
                write(json, field, entry.getValue(), text);
            }
            json.writeEndObject();
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, field, item, text);
            }
            json.writeEndArray();
        } else {
            JsonValues.write(json, value);
        }
    }

    private static String name(Field field, Object key) {
        return key instanceof Map || key instanceof List || key instanceof Unreadable
                ? of(field, key)
                : Values.toText(key);
    }
}
