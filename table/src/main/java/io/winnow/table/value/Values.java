package io.winnow.table.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.DataType;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts between text and the Java values that {@link DataType} names. */
public final class Values {
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final String EXPECTED_JSON = "expected one valid JSON value, such as {\"a\":1} or \"text\"";
    // Tokens are only skipped, so their length costs nothing.
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private Values() {}

    /**
     * Reads a value, or refuses text that the type cannot hold. There are two exceptions: a FLOAT or DOUBLE is the
     * nearest one, and a TIMESTAMP loses its digits finer than a microsecond. STRING and JSON text is kept as it came;
     * other types ignore white space around the value.
     *
     * @param scale read only for BIG_DECIMAL
     * @throws IllegalArgumentException with a message that starts with "expected" and does not repeat the text
     */
    public static Object fromText(DataType type, int scale, String text) {
        return switch (type) {
            case INT -> Integer.valueOf(Numbers.parseInt(text.strip()));
            case LONG -> Long.valueOf(Numbers.parseLong(text.strip()));
            case FLOAT -> Float.valueOf(Numbers.parseFloat(text.strip()));
            case DOUBLE -> Double.valueOf(Numbers.parseDouble(text.strip()));
            case BIG_DECIMAL -> Numbers.parseDecimal(text.strip(), scale);
            case BOOLEAN -> parseBoolean(text.strip());
            case TIMESTAMP -> Timestamps.parse(text.strip());
            case STRING -> requireUnicode(text);
            case JSON -> requireJson(requireUnicode(text));
            case BYTES -> parseBytes(text.strip());
            case UUID -> parseUuid(text.strip());
        };
    }

    /** Text that {@link #fromText} reads back as the same single value. It is the same on every JDK. */
    public static String toText(Object value) {
        // The JDK's own digits for floating-point numbers changed in release 19.
        if (value instanceof Double number) {
            return NumberOutput.toString(number.doubleValue(), true);
        }
        if (value instanceof Float number) {
            return NumberOutput.toString(number.floatValue(), true);
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }

    /** Whether a value of a delete column marks a delete. As in Pinot, a number does if it is 1 as an int. */
    public static boolean isTrue(@Nullable Object value) {
        if (value instanceof String text) {
            return text.equals("1") || text.equalsIgnoreCase("true");
        }
        return value instanceof Number number ? number.intValue() == 1 : Boolean.TRUE.equals(value);
    }

    private static Boolean parseBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw new IllegalArgumentException("expected true, false, 1 or 0");
        };
    }

    /** UTF-8 cannot hold half of a surrogate pair: it would be stored as a question mark. */
    private static String requireUnicode(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (Character.isSurrogate(text.charAt(index)) && !isPaired(text, index)) {
                throw new IllegalArgumentException(
                        "expected valid Unicode text, but character " + (index + 1) + " is an unpaired surrogate");
            }
        }
        return text;
    }

    private static boolean isPaired(String text, int surrogate) {
        int start = Character.isHighSurrogate(text.charAt(surrogate)) ? surrogate : surrogate - 1;
        return start >= 0 && Character.isSupplementaryCodePoint(text.codePointAt(start));
    }

    private static String requireJson(String text) {
        try (JsonParser parser = JSON.createParser(text)) {
            if (parser.nextToken() == null || parser.skipChildren().nextToken() != null) {
                throw new IllegalArgumentException(EXPECTED_JSON);
            }
            return text;
        } catch (IOException e) {
            throw new IllegalArgumentException(EXPECTED_JSON, e);
        }
    }

    private static Bytes parseBytes(String text) {
        try {
            return Bytes.fromHex(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("expected pairs of hex digits, such as 0aff", e);
        }
    }

    private static UUID parseUuid(String text) {
        if (!UUID_TEXT.matcher(text).matches()) {
            throw new IllegalArgumentException("expected a UUID such as 123e4567-e89b-12d3-a456-426614174000");
        }
        return UUID.fromString(text);
    }
}
