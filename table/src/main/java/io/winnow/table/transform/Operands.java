package io.winnow.table.transform;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.DataType;
import io.winnow.table.value.DateSpellings;
import io.winnow.table.value.NumberSpellings;
import io.winnow.table.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives a value the type that a function wants, or throws {@link UnfitValueException}. Text converts wherever it can,
 * because CSV has nothing else and must give the same rows as JSON.
 */
final class Operands {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("[-+]?\\d++(?:\\.\\d++)?(?:[eE][-+]?\\d{1,3})?");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("[-+]?\\d++");
    private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final int LONG_DIGITS = 18;
    private static final int MAX_DIGITS = 400;

    private Operands() {}

    static boolean isNumeric(String text) {
        return text.length() <= MAX_DIGITS && PLAIN_NUMBER.matcher(text).matches();
    }

    /** Whether the text is a number under either decimal mark. */
    static boolean isSpelledNumber(String text) {
        return text.chars().anyMatch(character -> character >= '0' && character <= '9')
                && (NumberSpellings.plain(text.strip(), '.') != null
                        || NumberSpellings.plain(text.strip(), ',') != null);
    }

    /** Whether the first is a date in ISO's spelling and the second one in another, so that their letters do not sort. */
    static boolean areUnlikeDates(String standard, String other) {
        return ISO_DATE.matcher(standard).lookingAt()
                && !ISO_DATE.matcher(other).lookingAt()
                && isDate(standard)
                && isDate(other);
    }

    private static boolean isDate(String text) {
        return !DateSpellings.readings(text.strip(), ZoneOffset.UTC).isEmpty();
    }

    static @Nullable Number number(Object value, Scope scope) {
        if (value instanceof Number number) {
            return number;
        }
        if (value instanceof Boolean flag) {
            return flag ? 1L : 0L;
        }
        if (!(value instanceof String text)) {
            throw new UnfitValueException(value, "expected a number");
        }
        // A point may group thousands, which only the source's own spelling knows. Digits alone are exact.
        if (text.length() <= MAX_DIGITS && WHOLE_NUMBER.matcher(text).matches()) {
            return text.length() <= LONG_DIGITS ? (Number) Long.valueOf(text) : new BigDecimal(text);
        }
        try {
            return (Number) scope.read(DataType.DOUBLE, text);
        } catch (UnfitValueException e) {
            throw isSpelledNumber(text) ? e.despiteDefault() : e;
        }
    }

    /** The whole part, as Pinot's casts take it. */
    static long whole(Number number) {
        if (number instanceof Long || number instanceof Integer) {
            return number.longValue();
        }
        try {
            return decimal(number).setScale(0, RoundingMode.DOWN).longValueExact();
        } catch (ArithmeticException e) {
            throw new UnfitValueException(number, "expected a number that fits a LONG", e);
        }
    }

    /** By its printed digits, so that the FLOAT 0.1 equals the literal 0.1. */
    static BigDecimal decimal(Number number) {
        if (!isFinite(number)) {
            throw new UnfitValueException(number, "expected a finite number");
        }
        return number instanceof BigDecimal decimal ? decimal : new BigDecimal(Values.toText(number));
    }

    static boolean isFinite(Number number) {
        return number instanceof BigDecimal || Double.isFinite(number.doubleValue());
    }

    /** A number counts milliseconds. */
    static @Nullable Instant time(Object value, Scope scope) {
        if (value instanceof Instant instant) {
            return instant;
        }
        if (value instanceof LocalDate date) {
            return date.atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        if (value instanceof Number number) {
            return Instant.ofEpochMilli(whole(number));
        }
        if (value instanceof String text) {
            return isNumeric(text)
                    ? Instant.ofEpochMilli(whole(new BigDecimal(text)))
                    : (Instant) scope.read(DataType.TIMESTAMP, text);
        }
        throw new UnfitValueException(value, "expected a time, or epoch milliseconds");
    }

    static @Nullable Boolean truth(@Nullable Object value, Scope scope) {
        return value == null || value instanceof Boolean
                ? (Boolean) value
                : (Boolean) scope.read(DataType.BOOLEAN, single(value));
    }

    /** The bytes themselves if they are not UTF-8. */
    static Object text(Bytes bytes) {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes.toByteArray()))
                    .toString();
        } catch (CharacterCodingException e) {
            return bytes;
        }
    }

    static String single(Object value) {
        if (JsonTrees.isNested(value)) {
            throw new UnfitValueException(value, "expected a single value; pick one with jsonPath");
        }
        return Values.toText(value);
    }
}
