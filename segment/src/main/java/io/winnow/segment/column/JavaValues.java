package io.winnow.segment.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.UUID;

/** Converts between the Java values of {@link DataType} and their stored bytes. Nothing is rounded or cut. */
public final class JavaValues {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1_000;

    private JavaValues() {}

    /** @throws IllegalArgumentException if the column cannot hold exactly this value */
    static void add(Column column, Object value, Values out) {
        try {
            switch (column.type()) {
                case INT -> out.addInt((Integer) value);
                case LONG -> out.addLong((Long) value);
                case FLOAT -> out.addInt(Float.floatToRawIntBits((Float) value));
                case DOUBLE -> out.addLong(Double.doubleToRawLongBits((Double) value));
                case BOOLEAN -> out.addBoolean((Boolean) value);
                case TIMESTAMP -> out.addLong(micros((Instant) value));
                case STRING, JSON -> out.addBytes(utf8((String) value));
                case BYTES -> out.addBytes(((Bytes) value).toByteArray());
                case UUID -> out.addBytes(uuid((UUID) value));
                case BIG_DECIMAL -> out.addBytes(decimal((BigDecimal) value, column.scale()));
            }
        } catch (ClassCastException e) {
            throw refusal(column, "it is a " + value.getClass().getName());
        } catch (ArithmeticException | IllegalArgumentException e) {
            throw refusal(column, String.valueOf(e.getMessage()));
        }
    }

    static IllegalArgumentException refusal(Column column, String reason) {
        return new IllegalArgumentException(
                "The " + column.type() + " column " + column.name() + " cannot hold a value: " + reason);
    }

    /** The value in {@code data[from, to)}, which has no length prefix. */
    public static Object read(Column column, byte[] data, int from, int to) {
        return switch (column.type()) {
            case INT -> ByteSink.intAt(data, from);
            case LONG -> ByteSink.longAt(data, from);
            case FLOAT -> Float.intBitsToFloat(ByteSink.intAt(data, from));
            case DOUBLE -> Double.longBitsToDouble(ByteSink.longAt(data, from));
            case BOOLEAN -> data[from] != 0;
            case TIMESTAMP -> Instant.EPOCH.plus(ByteSink.longAt(data, from), ChronoUnit.MICROS);
            case STRING, JSON -> new String(data, from, to - from, UTF_8);
            case BYTES -> Bytes.copyOf(Arrays.copyOfRange(data, from, to));
            case UUID ->
                new UUID(
                        Long.reverseBytes(ByteSink.longAt(data, from)),
                        Long.reverseBytes(ByteSink.longAt(data, from + Long.BYTES)));
            case BIG_DECIMAL -> new BigDecimal(new BigInteger(data, from, to - from), column.scale());
        };
    }

    private static long micros(Instant instant) {
        if (instant.getNano() % NANOS_PER_MICRO != 0) {
            throw new IllegalArgumentException(instant + " is not in whole microseconds");
        }
        // Counting back from the next second keeps the product in range for the earliest instants.
        int carry = instant.getEpochSecond() < 0 ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(instant.getEpochSecond() + carry, MICROS_PER_SECOND),
                instant.getNano() / NANOS_PER_MICRO - carry * MICROS_PER_SECOND);
    }

    /** The JDK would write half a surrogate pair as a question mark, and two keys could become one. */
    private static byte[] utf8(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !isPaired(text, i)) {
                throw new IllegalArgumentException("it has an unpaired surrogate, so it is not Unicode text");
            }
        }
        return text.getBytes(UTF_8);
    }

    private static boolean isPaired(String text, int surrogate) {
        int start = Character.isHighSurrogate(text.charAt(surrogate)) ? surrogate : surrogate - 1;
        return start >= 0 && Character.isSupplementaryCodePoint(text.codePointAt(start));
    }

    private static byte[] uuid(UUID uuid) {
        return ByteBuffer.allocate(Storage.UUID.width)
                .putLong(uuid.getMostSignificantBits())
                .putLong(uuid.getLeastSignificantBits())
                .array();
    }

    private static byte[] decimal(BigDecimal value, int scale) {
        BigDecimal scaled = value.setScale(scale, RoundingMode.UNNECESSARY);
        if (scaled.precision() > Column.DECIMAL_PRECISION) {
            throw new IllegalArgumentException("it has more than " + Column.DECIMAL_PRECISION + " digits");
        }
        byte[] digits = scaled.unscaledValue().toByteArray();
        byte[] padded = new byte[Storage.DECIMAL.width];
        Arrays.fill(padded, (byte) (scaled.signum() < 0 ? -1 : 0));
        System.arraycopy(digits, 0, padded, padded.length - digits.length, digits.length);
        return padded;
    }
}
