package io.winnow.table.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.table.value.Values;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the partition functions are given. This is a stored format: rows already written were routed by it. */
final class KeyEncoding {
    private static final int NULL_LENGTH = -1;

    private KeyEncoding() {}

    /** Pinot's string form of a value. Values that are equal as numbers have the same form. */
    static String text(Object value) {
        if (value instanceof Instant instant) {
            return Long.toString(instant.toEpochMilli());
        }
        if (value instanceof Boolean flag) {
            return flag ? "1" : "0";
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros().toPlainString();
        }
        String text = Values.toText(value);
        return value instanceof Number && text.equals("-0.0") ? "0.0" : text;
    }

    /**
     * For each value in turn, the length of its text in UTF-8 as four big-endian bytes, then that text. The text is the
     * string form, except that a timestamp is in epoch microseconds. A null is the length -1 alone.
     */
    static byte[] composite(@Nullable Object[] row, int[] positions) {
        byte[][] parts = new byte[positions.length][];
        int length = positions.length * Integer.BYTES;
        for (int index = 0; index < positions.length; index++) {
            Object value = row[positions[index]];
            if (value != null) {
                parts[index] = (value instanceof Instant instant ? micros(instant) : text(value)).getBytes(UTF_8);
                length += parts[index].length;
            }
        }
        ByteBuffer encoded = ByteBuffer.allocate(length);
        for (byte[] part : parts) {
            if (part == null) {
                encoded.putInt(NULL_LENGTH);
            } else {
                encoded.putInt(part.length).put(part);
            }
        }
        return encoded.array();
    }

    private static String micros(Instant instant) {
        return Long.toString(instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1_000);
    }
}
