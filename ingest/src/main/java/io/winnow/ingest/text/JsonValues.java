package io.winnow.ingest.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.JsonText;
import io.winnow.ingest.read.Limits;
import io.winnow.ingest.read.ValueReader;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.value.Values;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column's value as JSON. {@link #read} undoes {@link #write} exactly. */
public final class JsonValues {
    static final int NUMBER_LENGTH = 1_000;
    static final int NAME_LENGTH = 50_000;
    private static final int SAFE_LONG_DIGITS = 18;

    /** Its generators neither close their stream nor end what is left open. */
    public static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.NESTING)
                    .maxNumberLength(NUMBER_LENGTH)
                    .maxNameLength(NAME_LENGTH)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            // Python writes NaN and Infinity without quotes.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .rootValueSeparator((String) null)
            .build();

    private JsonValues() {}

    public static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Number number
                && (number instanceof BigDecimal || Double.isFinite(number.doubleValue()))) {
            json.writeNumber(Values.toText(number));
        } else {
            json.writeString(Values.toText(value));
        }
    }

    /** Reads the value that starts at the parser's current token, and stops on its last. */
    static @Nullable Object read(JsonParser json, Field field, ValueReader values) throws IOException {
        if (!field.multiValue() || json.currentToken() == JsonToken.VALUE_NULL) {
            return item(json, field, values);
        }
        if (json.currentToken() != JsonToken.START_ARRAY) {
            return Collections.singletonList(item(json, field, values));
        }
        List<@Nullable Object> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (items.size() == Limits.ROW_ITEMS) {
                throw BadValueException.tooLarge(field, Limits.ROW_ITEMS, "items");
            }
            items.add(item(json, field, values));
        }
        return Collections.unmodifiableList(items);
    }

    private static @Nullable Object item(JsonParser json, Field field, ValueReader values) throws IOException {
        JsonToken token = json.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return null;
        }
        Object number = token.isNumeric() ? usualNumber(json, token, field.type()) : null;
        if (number != null) {
            return number;
        }
        String text = token.isStructStart() ? compactText(json) : json.getText();
        if (field.takesAnyValue() && token != JsonToken.VALUE_STRING) {
            return new JsonText(text);
        }
        if (token.isStructStart() && field.type() != DataType.JSON) {
            throw BadValueException.nested(field, text, token == JsonToken.START_ARRAY);
        }
        if (token != JsonToken.VALUE_STRING && field.type() == DataType.BYTES) {
            throw BadValueException.expected(field, text, "a string of hex digits");
        }
        return token == JsonToken.VALUE_STRING ? values.text(field, text) : values.literal(field, text);
    }

    /** Spares most numbers their text. Null for any that {@link ValueReader#literal} might refuse or read otherwise. */
    private static @Nullable Object usualNumber(JsonParser json, JsonToken token, DataType type) throws IOException {
        if (type == DataType.DOUBLE && !json.isNaN()) {
            double value =
                    NumberInput.parseDouble(json.getTextCharacters(), json.getTextOffset(), json.getTextLength(), true);
            return value != 0 && Double.isFinite(value) ? Double.valueOf(value) : null;
        }
        if (token != JsonToken.VALUE_NUMBER_INT || json.getTextLength() > SAFE_LONG_DIGITS) {
            return null;
        }
        if (type == DataType.LONG) {
            return json.getLongValue();
        }
        return type == DataType.INT && json.getNumberType() == JsonParser.NumberType.INT
                ? Integer.valueOf(json.getIntValue())
                : null;
    }

    /** Numbers are copied as text, so that none is rounded. */
    private static String compactText(JsonParser json) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = FACTORY.createGenerator(text)) {
            int depth = 0;
            do {
                JsonToken token = json.currentToken();
                if (token.isNumeric()) {
                    copy.writeNumber(json.getText());
                } else {
                    copy.copyCurrentEvent(json);
                }
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            } while (depth > 0 && json.nextToken() != null);
        }
        return text.toString();
    }
}
