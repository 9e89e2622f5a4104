package io.winnow.table.transform;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.winnow.table.value.Values;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON as unmodifiable maps and lists, with exact numbers. A tree costs an object an item, so its size is bounded. */
public final class JsonTrees {
    private static final int MAX_ITEMS = 1_000_000;
    private static final int MAX_NESTING = 100;
    /** Beyond any DOUBLE. A number is written without its exponent, so 1e999999999 must not get in. */
    private static final int MAX_SCALE = 1_000;

    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
            .build();

    private final JsonParser parser;
    private int items;

    private JsonTrees(JsonParser parser) {
        this.parser = parser;
    }

    /**
     * Blank text is null.
     *
     * @throws UnfitValueException if the text is not one JSON value within the limits
     */
    public static @Nullable Object read(String json) {
        String expected = "expected one valid JSON value, such as {\"a\":1}";
        try (JsonParser parser = JSON.createParser(json)) {
            Object tree = parser.nextToken() == null ? null : new JsonTrees(parser).value();
            if (parser.nextToken() != null) {
                throw new UnfitValueException(json, expected);
            }
            return tree;
        } catch (StreamConstraintsException | NumberFormatException e) {
            throw new UnfitValueException(
                    json,
                    String.format(
                            Locale.ROOT,
                            "expected JSON within the limits of %,d items, %d levels and %,d digits a number",
                            MAX_ITEMS,
                            MAX_NESTING,
                            MAX_SCALE),
                    e);
        } catch (IOException e) {
            throw new UnfitValueException(json, expected, e);
        }
    }

    private @Nullable Object value() throws IOException {
        if (items++ > MAX_ITEMS) {
            throw new StreamConstraintsException("Too many items");
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> object = new LinkedHashMap<>();
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    parser.nextToken();
                    object.put(name, value());
                }
                yield Collections.unmodifiableMap(object);
            }
            case START_ARRAY -> {
                List<@Nullable Object> array = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(value());
                }
                yield Collections.unmodifiableList(array);
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getText();
        };
    }

    private Object number() throws IOException {
        if (parser.isNaN() && !Character.isDigit(parser.getText().charAt(parser.getTextLength() - 1))) {
            return parser.getDoubleValue();
        }
        if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return parser.getLongValue();
        }
        return decimal(parser.getText());
    }

    /** @throws NumberFormatException also for a number past the limit */
    static BigDecimal decimal(String text) {
        BigDecimal number = text.length() > MAX_SCALE ? null : new BigDecimal(text);
        if (number == null || Math.abs((long) number.scale()) > MAX_SCALE) {
            throw new NumberFormatException("Too many digits");
        }
        return number;
    }

    public static boolean isNested(@Nullable Object value) {
        return value instanceof Map || value instanceof List;
    }

    /** A nested value as JSON, and any other as plain text. */
    public static String text(Object value) {
        return isNested(value) ? write(value) : Values.toText(value);
    }

    public static String write(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            write(json, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Map<?, ?> object) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : object.entrySet()) {
                json.writeFieldName(String.valueOf(entry.getKey()));
                write(json, entry.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof List<?> array) {
            json.writeStartArray();
            for (Object item : array) {
                write(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Number number && Operands.isFinite(number)) {
            json.writeNumber(Values.toText(number));
        } else {
            json.writeString(Values.toText(value));
        }
    }
}
