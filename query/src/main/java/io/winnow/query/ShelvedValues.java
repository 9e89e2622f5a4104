package io.winnow.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A column's values as bytes on a {@link Shelf}. Each is read back bit for bit. */
final class ShelvedValues {
    private static final int NULL_LIST = -1;

    private ShelvedValues() {}

    static void write(Column column, @Nullable Object value, DataOutput out) throws IOException {
        if (!column.multiValue()) {
            writeOne(column, value, out);
        } else if (value instanceof List<?> items) {
            out.writeInt(items.size());
            for (Object item : items) {
                writeOne(column, item, out);
            }
        } else {
            out.writeInt(NULL_LIST);
        }
    }

    static @Nullable Object read(Column column, ByteBuffer in) {
        if (!column.multiValue()) {
            return readOne(column, in);
        }
        int size = in.getInt();
        if (size == NULL_LIST) {
            return null;
        }
        List<@Nullable Object> items = new ArrayList<>(size);
        while (items.size() < size) {
            items.add(readOne(column, in));
        }
        return Collections.unmodifiableList(items);
    }

    private static void writeOne(Column column, @Nullable Object value, DataOutput out) throws IOException {
        out.writeBoolean(value != null);
        if (value == null) {
            return;
        }
        switch (column.type()) {
            case INT -> out.writeInt((Integer) value);
            case LONG -> out.writeLong((Long) value);
            case FLOAT -> out.writeInt(Float.floatToRawIntBits((Float) value));
            case DOUBLE -> out.writeLong(Double.doubleToRawLongBits((Double) value));
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            case TIMESTAMP -> {
                out.writeLong(((Instant) value).getEpochSecond());
                out.writeInt(((Instant) value).getNano());
            }
            case UUID -> {
                out.writeLong(((UUID) value).getMostSignificantBits());
                out.writeLong(((UUID) value).getLeastSignificantBits());
            }
            case STRING, JSON -> writeBytes(((String) value).getBytes(UTF_8), out);
            case BYTES -> writeBytes(((Bytes) value).toByteArray(), out);
            case BIG_DECIMAL ->
                writeBytes(
                        ((BigDecimal) value)
                                .setScale(column.scale())
                                .unscaledValue()
                                .toByteArray(),
                        out);
        }
    }

    private static @Nullable Object readOne(Column column, ByteBuffer in) {
        if (in.get() == 0) {
            return null;
        }
        return switch (column.type()) {
            case INT -> in.getInt();
            case LONG -> in.getLong();
            case FLOAT -> in.getFloat();
            case DOUBLE -> in.getDouble();
            case BOOLEAN -> in.get() != 0;
            case TIMESTAMP -> Instant.ofEpochSecond(in.getLong(), in.getInt());
            case UUID -> new UUID(in.getLong(), in.getLong());
            case STRING, JSON -> new String(readBytes(in), UTF_8);
            case BYTES -> Bytes.copyOf(readBytes(in));
            case BIG_DECIMAL -> new BigDecimal(new BigInteger(readBytes(in)), column.scale());
        };
    }

    private static void writeBytes(byte[] bytes, DataOutput out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static byte[] readBytes(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }
}
