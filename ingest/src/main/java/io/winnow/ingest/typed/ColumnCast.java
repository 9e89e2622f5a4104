package io.winnow.ingest.typed;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.JsonText;
import io.winnow.ingest.read.TextValues;
import io.winnow.ingest.read.ValueReader;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.Field;
import io.winnow.table.value.Values;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives the values of a typed format the type of a table's column, or refuses those that it would change. */
public final class ColumnCast {
    private static final int UUID_BYTES = 16;

    private final Field field;
    private final TimeCast times;
    private final @Nullable ValueReader values;

    /** Takes text only in its standard spelling. */
    public ColumnCast(Field field) {
        this(field, null);
    }

    /** @param values reads text in any spelling; see there for what that asks of the caller */
    public ColumnCast(Field field, @Nullable ValueReader values) {
        this.field = field;
        this.values = values;
        times = new TimeCast(field);
    }

    /** @throws BadValueException if the column cannot hold the value exactly */
    public @Nullable Object apply(@Nullable Object value) {
        if (value == null || !field.multiValue()) {
            return item(value);
        }
        return value instanceof List<?> items
                ? items.stream().map(this::item).toList()
                : Collections.singletonList(item(value));
    }

    private @Nullable Object item(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        if (value instanceof Unreadable unreadable) {
            throw unreadable.refuse(field);
        }
        if (field.takesAnyValue()) {
            return asItIs(value);
        }
        if (value instanceof String || value instanceof JsonText) {
            return values == null ? TextValues.parse(field, value.toString()) : values.text(field, value.toString());
        }
        if (value instanceof Bytes bytes) {
            return bytes(bytes);
        }
        if (field.type() == DataType.JSON) {
            return NestedJson.of(field, value);
        }
        if (value instanceof Map || value instanceof List) {
            throw BadValueException.nested(field, value.toString(), value instanceof List);
        }
        if (value instanceof Instant || value instanceof LocalDate) {
            return times.apply(value);
        }
        if (field.type() == DataType.BYTES) {
            return value instanceof UUID ? Bytes.fromHex(value.toString().replace("-", "")) : refuse(value);
        }
        return value instanceof Number number ? number(number) : TextValues.parse(field, value.toString());
    }

    /** Single values and flat lists keep their types. Anything deeper is what a JSON column would hold. */
    private Object asItIs(Object value) {
        if (value instanceof List<?> items && items.stream().noneMatch(ColumnCast::isDocument)) {
            return items.stream().map(this::item).toList();
        }
        return value instanceof Map || value instanceof List ? new JsonText(NestedJson.of(field, value)) : value;
    }

    private static boolean isDocument(@Nullable Object value) {
        return value instanceof Map || value instanceof List || value instanceof JsonText;
    }

    /** Older writers do not mark their strings, so bytes that are bound for another type are read as text. */
    private @Nullable Object bytes(Bytes bytes) {
        if (field.type() == DataType.BYTES) {
            return bytes;
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes.toByteArray());
        return field.type() == DataType.UUID && bytes.length() == UUID_BYTES
                ? new UUID(buffer.getLong(), buffer.getLong())
                : item(LogicalValues.text(buffer));
    }

    private Object number(Number number) {
        Instant time = values == null || field.type() != DataType.TIMESTAMP
                ? null
                : values.inOtherUnit(field, Values.toText(number));
        if (time != null) {
            return time;
        }
        return switch (field.type()) {
            case INT ->
                number instanceof Long && number.longValue() == number.intValue()
                        ? Integer.valueOf(number.intValue())
                        : parseExact(number);
            case LONG -> number instanceof Long ? number : parseExact(number);
            case FLOAT -> number instanceof Float ? number : unchanged(number, number.floatValue());
            case DOUBLE -> number instanceof Double ? number : unchanged(number, number.doubleValue());
            case TIMESTAMP ->
                isFinite(number)
                                && exact(number)
                                                .movePointRight(3)
                                                .stripTrailingZeros()
                                                .scale()
                                        > 0
                        ? refuse(number)
                        : parseExact(number);
            default -> TextValues.parse(field, Values.toText(number));
        };
    }

    /** The shortest digits of a large DOUBLE are not those of the whole number that it is. */
    private Object parseExact(Number number) {
        boolean whole = isFinite(number) && exact(number).stripTrailingZeros().scale() <= 0;
        return TextValues.parse(field, Values.toText(whole ? exact(number) : number));
    }

    /** Nothing is lost if the result is the same number, or prints as it: the decimal 0.1 may become a DOUBLE. */
    private Object unchanged(Number source, Number result) {
        boolean same = isFinite(source)
                ? isFinite(result)
                        && (exact(source).compareTo(exact(result)) == 0
                                || printed(source).compareTo(printed(result)) == 0)
                : !isFinite(result);
        return same ? result : refuse(source);
    }

    private Object refuse(Object value) {
        throw BadValueException.expected(
                field, Values.toText(value), "a value that " + field.type() + " holds exactly");
    }

    private static boolean isFinite(Number number) {
        return number instanceof BigDecimal || Double.isFinite(number.doubleValue());
    }

    private static BigDecimal exact(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        return number instanceof Long ? BigDecimal.valueOf(number.longValue()) : new BigDecimal(number.doubleValue());
    }

    private static BigDecimal printed(Number number) {
        return new BigDecimal(Values.toText(number));
    }
}
