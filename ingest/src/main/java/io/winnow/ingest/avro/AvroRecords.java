package io.winnow.ingest.avro;

import static java.util.Objects.requireNonNullElse;

import io.winnow.ingest.read.Limits;
import io.winnow.ingest.typed.LogicalValues;
import io.winnow.ingest.typed.RowBudget;
import io.winnow.ingest.typed.Unreadable;
import io.winnow.spi.data.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Reads records as the Java values that their types mean, whatever columns they are bound for. Everything is counted as
 * it is read, since a few bytes can stand for any number of nulls, and a recursive type for any depth.
 */
final class AvroRecords {
    private static final int UTF_8_BYTES_PER_CHARACTER = 3;

    private final List<Schema.Field> fields;
    private final RowBudget budget;
    private InputStream in = InputStream.nullInputStream();
    private BinaryDecoder decoder = DecoderFactory.get().directBinaryDecoder(in, null);
    private boolean tookBytes;

    AvroRecords(Schema record, RowBudget budget) {
        fields = record.getFields();
        this.budget = budget;
    }

    /** The values of the next record's own fields. */
    @Nullable
    Object[] read(InputStream block) throws IOException {
        in = block;
        decoder = DecoderFactory.get().directBinaryDecoder(block, decoder);
        @Nullable Object[] values = new Object[fields.size()];
        for (int at = 0; at < values.length; at++) {
            values[at] = value(fields.get(at).schema(), 1);
        }
        // Otherwise a block of no bytes could claim any number of rows.
        if (!tookBytes) {
            throw AvroContainer.invalid("The Avro file holds no data: its fields are all of the type null.");
        }
        return values;
    }

    private @Nullable Object value(Schema type, int depth) throws IOException {
        tookBytes |= switch (type.getType()) {
            case NULL, RECORD -> false;
            case FIXED -> type.getFixedSize() > 0;
            default -> true;
        };
        return switch (type.getType()) {
            case NULL -> null;
            case BOOLEAN -> Boolean.valueOf(index(2, in.read()) == 1);
            case INT -> whole(type, decoder.readInt());
            case LONG -> whole(type, decoder.readLong());
            case FLOAT -> Float.valueOf(decoder.readFloat());
            case DOUBLE -> Double.valueOf(decoder.readDouble());
            case STRING -> text();
            case BYTES -> binary(type, decoder.readLong());
            case FIXED -> binary(type, type.getFixedSize());
            case ENUM -> counted(pick(type.getEnumSymbols()));
            case UNION -> value(pick(type.getTypes()), depth);
            case ARRAY -> array(type.getElementType(), deeper(depth));
            case MAP -> map(type.getValueType(), deeper(depth));
            case RECORD -> record(type, deeper(depth));
        };
    }

    private <T> T pick(List<T> choices) throws IOException {
        return choices.get(index(choices.size(), decoder.readInt()));
    }

    private static int index(int choices, int index) throws IOException {
        if (index < 0 || index >= choices) {
            throw new IOException("A value is none of those that its type allows");
        }
        return index;
    }

    private int deeper(int depth) {
        if (depth >= Limits.NESTING) {
            throw Limits.exceeded(budget.position() + ": the nesting", Limits.NESTING, "levels");
        }
        return depth + 1;
    }

    private Object record(Schema type, int depth) throws IOException {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (Schema.Field field : type.getFields()) {
            budget.addItem();
            values.put(field.name(), value(field.schema(), depth));
        }
        return values;
    }

    private Object array(Schema itemType, int depth) throws IOException {
        List<@Nullable Object> items = new ArrayList<>();
        for (long count = blockCount(); count > 0; count = count > 1 ? count - 1 : blockCount()) {
            budget.addItem();
            items.add(value(itemType, depth));
        }
        return items;
    }

    private Object map(Schema valueType, int depth) throws IOException {
        Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
        Unreadable repeated = null;
        for (long count = blockCount(); count > 0; count = count > 1 ? count - 1 : blockCount()) {
            budget.addItem();
            Object key = text();
            if (entries.containsKey(key)) {
                repeated = new Unreadable(key.toString(), "a map that has each key once");
            }
            entries.put(key, value(valueType, depth));
        }
        return repeated == null ? entries : repeated;
    }

    /** Items come in blocks. A negative count is followed by the block's size, for readers that skip it. */
    private long blockCount() throws IOException {
        long count = decoder.readLong();
        if (count < 0) {
            decoder.readLong();
        }
        return Math.absExact(count);
    }

    private Object text() throws IOException {
        byte[] bytes = bytes(decoder.readLong(), (long) Limits.ROW_LENGTH * UTF_8_BYTES_PER_CHARACTER);
        Object text = LogicalValues.text(ByteBuffer.wrap(bytes));
        budget.addText(text instanceof String string ? string.length() : bytes.length);
        return text;
    }

    private String counted(String text) {
        budget.addText(text.length());
        return text;
    }

    private byte[] bytes(long length, long limit) throws IOException {
        if (length > limit) {
            throw Limits.exceeded(budget.position(), Limits.ROW_LENGTH, "characters");
        }
        return AvroContainer.exactly(in, length);
    }

    private Object binary(Schema type, long length) throws IOException {
        byte[] bytes = bytes(length, Limits.ROW_LENGTH);
        budget.addText(bytes.length);
        return switch (meaning(type)) {
            case "decimal" ->
                LogicalValues.decimal(
                        bytes, Integer.parseInt(String.valueOf(requireNonNullElse(type.getObjectProp("scale"), 0))));
            case "big-decimal" -> decimalWithScale(bytes);
            case "uuid" -> bytes.length == 16 ? uuid(ByteBuffer.wrap(bytes)) : Bytes.copyOf(bytes);
            case "duration" -> new Unreadable("duration", "a type that tables have; write it as text or a number");
            default -> Bytes.copyOf(bytes);
        };
    }

    private static UUID uuid(ByteBuffer bytes) {
        return new UUID(bytes.getLong(), bytes.getLong());
    }

    private static Object decimalWithScale(byte[] bytes) throws IOException {
        BinaryDecoder parts = DecoderFactory.get().binaryDecoder(bytes, null);
        byte[] unscaled = AvroContainer.exactly(parts.inputStream(), parts.readLong());
        return LogicalValues.decimal(unscaled, parts.readInt());
    }

    private static Object whole(Schema type, long value) {
        return switch (meaning(type)) {
            case "date", "io.debezium.time.Date" -> LocalDate.ofEpochDay(value);
            case "time-millis", "io.debezium.time.Time" -> LogicalValues.timeOfDay(value, ChronoUnit.MILLIS);
            case "time-micros", "io.debezium.time.MicroTime" -> LogicalValues.timeOfDay(value, ChronoUnit.MICROS);
            case "io.debezium.time.NanoTime" -> LogicalValues.timeOfDay(value, ChronoUnit.NANOS);
            case "timestamp-millis", "local-timestamp-millis", "io.debezium.time.Timestamp" ->
                Instant.ofEpochMilli(value);
            case "timestamp-micros", "local-timestamp-micros", "io.debezium.time.MicroTimestamp" ->
                Instant.EPOCH.plus(value, ChronoUnit.MICROS);
            case "timestamp-nanos", "local-timestamp-nanos", "io.debezium.time.NanoTimestamp" ->
                Instant.EPOCH.plusNanos(value);
            default -> Long.valueOf(value);
        };
    }

    /** Kafka Connect's sinks give Debezium's types a name, but no logical type. */
    private static String meaning(Schema type) {
        String logical = type.getProp("logicalType");
        return logical != null ? logical : requireNonNullElse(type.getProp("connect.name"), "");
    }
}
