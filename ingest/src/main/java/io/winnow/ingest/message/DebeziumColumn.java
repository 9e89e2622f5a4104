package io.winnow.ingest.message;

import io.winnow.ingest.read.BadValueException;
import io.winnow.ingest.read.JsonText;
import io.winnow.ingest.read.Refusals;
import io.winnow.ingest.typed.ColumnCast;
import io.winnow.ingest.typed.LogicalValues;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.DataType;
import io.winnow.table.config.DebeziumConfig;
import io.winnow.table.config.DebeziumConfig.Kind;
import io.winnow.table.config.DebeziumConfig.Type;
import io.winnow.table.config.Field;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of one column. The message's schema says what they mean, or else the table's setting does. With
 * neither, a value is taken only if it has one possible meaning in this column.
 */
final class DebeziumColumn {
    private static final Set<DataType> NUMERIC =
            EnumSet.of(DataType.INT, DataType.LONG, DataType.FLOAT, DataType.DOUBLE, DataType.BIG_DECIMAL);
    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]++={0,2}");
    private static final Pattern HEX = Pattern.compile("\\p{XDigit}++");
    private static final Pattern ZONED_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\dZ");

    private final Field field;
    private final @Nullable Type setting;
    private final ColumnCast cast;
    private final boolean holdsTimes;

    DebeziumColumn(Field field, @Nullable Type setting) {
        this.field = field;
        this.setting = setting;
        cast = new ColumnCast(field);
        holdsTimes = field.type() == DataType.TIMESTAMP || field.format() != null;
    }

    /** @throws BadValueException if the value is unclear, or the column cannot take it */
    @Nullable
    Object read(@Nullable Object json, @Nullable ConnectSchema schema) {
        return cast.apply(meaning(json, schema, setting));
    }

    /** A field of the envelope is what it shows, except that its name gives the unit of a time. */
    @Nullable
    Object readEnvelope(@Nullable Object json, String path) {
        Kind kind = switch (holdsTimes ? path.substring(path.lastIndexOf('.') + 1) : "") {
            case "ts_ms" -> Kind.TIMESTAMP;
            case "ts_us" -> Kind.MICRO_TIMESTAMP;
            case "ts_ns" -> Kind.NANO_TIMESTAMP;
            default -> Kind.PLAIN;
        };
        return cast.apply(meaning(json, null, setting != null ? setting : new Type(kind, 0)));
    }

    private @Nullable Object meaning(@Nullable Object json, @Nullable ConnectSchema schema, @Nullable Type given) {
        if (json == null) {
            return null;
        }
        if (json instanceof List<?> items) {
            ConnectSchema itemSchema = schema == null ? null : schema.items();
            return items.stream().map(item -> meaning(item, itemSchema, given)).toList();
        }
        if (json instanceof Map<?, ?> members) {
            return struct(members, schema);
        }
        Type type = schema != null && schema.type() != null ? schema.type() : given;
        if (type == null) {
            return untyped(json, schema != null);
        }
        try {
            return typed(json, type);
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            throw BadValueException.expected(field, json.toString(), expectation(type.kind()));
        }
    }

    private Object struct(Map<?, ?> members, @Nullable ConnectSchema schema) {
        // A VariableScaleDecimal carries all that is needed to read it.
        if (members.size() == 2
                && members.get("scale") instanceof JsonText scale
                && members.get("value") instanceof String digits
                && scale.text().matches("-?\\d{1,9}")
                && isBase64(digits)) {
            return LogicalValues.decimal(base64(digits), Integer.parseInt(scale.text()));
        }
        Map<Object, @Nullable Object> values = new LinkedHashMap<>();
        members.forEach((name, value) -> values.put(name, meaning(value, ConnectSchema.member(schema, name), null)));
        return values;
    }

    private Object typed(Object json, Type type) {
        String text = json.toString();
        return switch (type.kind()) {
            case PLAIN -> json;
            // The converter writes a number instead under decimal.format=NUMERIC.
            case DECIMAL -> json instanceof String ? LogicalValues.decimal(base64(text), type.scale()) : json;
            case BASE64 -> Bytes.copyOf(base64(text));
            case HEX -> Bytes.fromHex(text);
            case DATE ->
                json instanceof String
                        ? LocalDate.parse(text, DateTimeFormatter.ISO_DATE)
                        : LocalDate.ofEpochDay(Long.parseLong(text));
            case TIME -> LogicalValues.timeOfDay(Long.parseLong(text), ChronoUnit.MILLIS);
            case MICRO_TIME -> LogicalValues.timeOfDay(Long.parseLong(text), ChronoUnit.MICROS);
            case NANO_TIME -> LogicalValues.timeOfDay(Long.parseLong(text), ChronoUnit.NANOS);
            case TIMESTAMP -> Instant.ofEpochMilli(Long.parseLong(text));
            case MICRO_TIMESTAMP -> Instant.EPOCH.plus(Long.parseLong(text), ChronoUnit.MICROS);
            case NANO_TIMESTAMP -> Instant.EPOCH.plusNanos(Long.parseLong(text));
            // Text is kept as it came where it can be, offset and all.
            case ZONED_TIMESTAMP -> holdsTimes ? OffsetDateTime.parse(text).toInstant() : json;
        };
    }

    private static String expectation(Kind kind) {
        return switch (kind) {
            case DECIMAL, BASE64 -> "base64 text";
            case HEX -> "pairs of hex digits";
            case ZONED_TIMESTAMP -> "a time such as 2024-01-31T09:30:00Z";
            default -> "a whole number, as Debezium writes a date or time";
        };
    }

    /** @param described whether a schema has shown the value to be no time and no decimal */
    private Object untyped(Object json, boolean described) {
        String text = json.toString();
        if (field.type() == DataType.BYTES) {
            // The schema of either encoding is that of any string.
            if (!(json instanceof String) || HEX.matcher(text).matches()) {
                throw unclear(text, "whether it is base64 or hex", "Base64 or Hex");
            }
            try {
                return Bytes.copyOf(base64(text));
            } catch (IllegalArgumentException e) {
                throw BadValueException.expected(field, text, expectation(Kind.BASE64));
            }
        }
        if (described) {
            return json;
        }
        if (json instanceof JsonText && (holdsTimes || (field.type() == DataType.STRING && !field.takesAnyValue()))) {
            throw unclear(
                    text,
                    "what it counts",
                    "Date (days), Timestamp (milliseconds), MicroTimestamp, NanoTimestamp, Time, MicroTime or NanoTime,"
                            + " or to Plain if it is just a number");
        }
        if (json instanceof String && NUMERIC.contains(field.type()) && isBase64(text)) {
            throw unclear(
                    text,
                    "its scale, if it is a decimal in base64",
                    "Decimal(2) for a source column with 2 digits after the point, or to Plain if these are the digits");
        }
        return holdsTimes && ZONED_DATE.matcher(text).matches() ? text.substring(0, text.length() - 1) : json;
    }

    private BadValueException unclear(String text, String unknown, String choices) {
        return new BadValueException(
                field,
                "found " + Refusals.quote(text) + ", and the message does not say " + unknown + ". Set "
                        + DebeziumConfig.TYPE + field.name() + " to " + choices);
    }

    private static boolean isBase64(String text) {
        return text.length() % 4 == 0 && BASE64.matcher(text).matches();
    }

    /** Debezium always pads, so other lengths are text of another kind. */
    private static byte[] base64(String text) {
        if (text.length() % 4 != 0) {
            throw new IllegalArgumentException("Not padded");
        }
        return Base64.getDecoder().decode(text.replace('-', '+').replace('_', '/'));
    }
}
