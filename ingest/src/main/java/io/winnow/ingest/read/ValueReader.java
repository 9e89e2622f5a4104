package io.winnow.ingest.read;

import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.config.ReadOptions;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text values of one body, in any usual spelling. What one value shows about the body's habits settles
 * others, so its rows must pass through {@link SettledRows}.
 */
public final class ValueReader {
    private final NumberReader numbers;
    private final TimeReader times;
    private long undecided;

    public ValueReader(ReadOptions options) {
        this(options, ',');
    }

    /** @param delimiter of a CSV body. Spreadsheets use semicolons where the comma is the decimal mark */
    public ValueReader(ReadOptions options, char delimiter) {
        numbers = new NumberReader(options, delimiter == ';');
        times = new TimeReader(options);
    }

    /**
     * One value, or one item of a list.
     *
     * @throws BadValueException if the text is not of the field's type
     */
    public Object text(Field field, String text) {
        Object value = field.format() == null || field.type() == DataType.TIMESTAMP
                ? null
                : times.respelled(field, strip(text));
        if (value == null) {
            value = switch (field.type()) {
                case INT, LONG, FLOAT, DOUBLE, BIG_DECIMAL -> numbers.read(field, strip(text));
                case TIMESTAMP -> times.timestamp(field, strip(text));
                case BOOLEAN -> flag(field, strip(text));
                default -> TextValues.parse(field, text);
            };
        }
        if (value instanceof Undecided) {
            undecided++;
        }
        return value;
    }

    /** A value that its format types as a number or a boolean, which has one spelling everywhere. */
    public Object literal(Field field, String text) {
        Instant time = inOtherUnit(field, text);
        return time == null ? TextValues.parse(field, text) : time;
    }

    /**
     * The time that a number in a TIMESTAMP column stands for under {@code dateFormat}.
     *
     * @return null if the number is to be taken as it is
     * @throws BadValueException if it is likely no count of milliseconds, and no option says what it is
     */
    public @Nullable Instant inOtherUnit(Field field, String number) {
        return field.type() == DataType.TIMESTAMP ? times.inOtherUnit(field, number) : null;
    }

    /** Whether a value that was read here still waits for others to settle it. */
    public static boolean isOpen(@Nullable Object value) {
        return value instanceof Undecided;
    }

    /** How many values so far had to wait for others. */
    long undecided() {
        return undecided;
    }

    /** The words include those that Excel saves in German, French, Spanish, Italian, Portuguese and Dutch. */
    private static Object flag(Field field, String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1", "1.0" -> true;
            case "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar" -> true;
            case "false", "f", "no", "n", "off", "0", "0.0" -> false;
            case "falsch", "faux", "falso", "onwaar" -> false;
            default -> throw BadValueException.expected(field, text, "true, false, yes, no, 1 or 0");
        };
    }

    /** No-break spaces count as spaces, unlike in {@link String#strip}. */
    private static String strip(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }
}
