package io.winnow.segment.column;

import io.winnow.spi.data.DataType;
import java.util.Arrays;
import java.util.UUID;
import org.apache.parquet.format.Type;

/** How a type's values lie in a page, and the order of their statistics. */
public final class Storage {
    /** One byte a value in memory, one bit in a page. */
    static final Storage BOOLEAN = new Storage(Type.BOOLEAN, 0, Order.BYTES);

    static final Storage INT32 = new Storage(Type.INT32, 0, Order.SIGNED);
    static final Storage INT64 = new Storage(Type.INT64, 0, Order.SIGNED);
    static final Storage FLOAT = new Storage(Type.FLOAT, 0, Order.FLOATING_POINT);
    static final Storage DOUBLE = new Storage(Type.DOUBLE, 0, Order.FLOATING_POINT);
    static final Storage TEXT = new Storage(Type.BYTE_ARRAY, 0, Order.TEXT);
    static final Storage BINARY = new Storage(Type.BYTE_ARRAY, 0, Order.BYTES);
    static final Storage UUID = new Storage(Type.FIXED_LEN_BYTE_ARRAY, 16, Order.BYTES);
    static final Storage DECIMAL = new Storage(Type.FIXED_LEN_BYTE_ARRAY, 16, Order.DECIMAL);

    final Type type;
    /** Bytes of each value, or 0 if every value starts with its length. */
    final int width;

    public final Order order;

    public enum Order {
        SIGNED,
        UNSIGNED,
        FLOATING_POINT,
        TEXT,
        BYTES,
        /** Big-endian two's complement. */
        DECIMAL,
        /** The values get no bounds. */
        NONE
    }

    /** @param length of a fixed-length byte array; other types ignore it */
    public Storage(Type type, int length, Order order) {
        this.type = type;
        this.order = order;
        this.width = switch (type) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> Long.BYTES + Integer.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> length;
            case BYTE_ARRAY -> 0;
        };
    }

    static Storage of(DataType type) {
        return switch (type) {
            case BOOLEAN -> BOOLEAN;
            case INT -> INT32;
            case LONG, TIMESTAMP -> INT64;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case STRING, JSON -> TEXT;
            case BYTES -> BINARY;
            case UUID -> UUID;
            case BIG_DECIMAL -> DECIMAL;
        };
    }

    /** Whether the same bytes are a value of both. */
    boolean hasLayoutOf(Storage other) {
        return type == other.type && width == other.width;
    }

    boolean isFloatingPoint() {
        return order == Order.FLOATING_POINT;
    }

    /** Whether {@link #sortKeyAt} applies. */
    boolean isNumber() {
        return order == Order.SIGNED || order == Order.UNSIGNED || order == Order.FLOATING_POINT;
    }

    long integerAt(byte[] data, int offset) {
        if (type == Type.INT64) {
            return ByteSink.longAt(data, offset);
        }
        int value = ByteSink.intAt(data, offset);
        return order == Order.UNSIGNED ? Integer.toUnsignedLong(value) : value;
    }

    double floatingPointAt(byte[] data, int offset) {
        return type == Type.FLOAT
                ? Float.intBitsToFloat(ByteSink.intAt(data, offset))
                : Double.longBitsToDouble(ByteSink.longAt(data, offset));
    }

    /** A long that sorts as the number does. */
    long sortKeyAt(byte[] data, int offset) {
        if (!isFloatingPoint()) {
            return integerAt(data, offset) ^ (order == Order.UNSIGNED ? Long.MIN_VALUE : 0);
        }
        // Every NaN becomes the one positive NaN, and the bits of negative numbers are turned to count downwards.
        long bits = Double.doubleToLongBits(floatingPointAt(data, offset));
        return bits ^ (bits >> 63 >>> 1);
    }

    int compare(byte[] left, byte[] right) {
        return compare(left, 0, left.length, right, 0, right.length);
    }

    /** Every NaN sorts last, and -0.0 before 0.0. */
    int compare(byte[] left, int leftFrom, int leftTo, byte[] right, int rightFrom, int rightTo) {
        return switch (order) {
            case SIGNED, UNSIGNED, FLOATING_POINT ->
                Long.compare(sortKeyAt(left, leftFrom), sortKeyAt(right, rightFrom));
            case DECIMAL -> compareDecimals(left, leftFrom, leftTo, right, rightFrom, rightTo);
            case TEXT, BYTES, NONE -> compareUnsigned(left, leftFrom, leftTo, right, rightFrom, rightTo);
        };
    }

    private static int compareDecimals(
            byte[] left, int leftFrom, int leftTo, byte[] right, int rightFrom, int rightTo) {
        int length = Math.max(leftTo - leftFrom, rightTo - rightFrom);
        for (int place = length; place >= 0; place--) {
            int difference = digit(left, leftFrom, leftTo, place) - digit(right, rightFrom, rightTo, place);
            if (difference != 0) {
                // The first place is beyond both numbers, so it holds their signs.
                return place == length ? -difference : difference;
            }
        }
        return 0;
    }

    /** A byte of a big-endian number, counted from its low end. Past the high end, the sign goes on. */
    static int digit(byte[] data, int from, int to, int place) {
        if (place < to - from) {
            return data[to - 1 - place] & 0xff;
        }
        return to > from && data[from] < 0 ? 0xff : 0;
    }

    /** Values mostly differ within a word or two, which is sooner than the JDK's vector loop pays off. */
    private static int compareUnsigned(
            byte[] left, int leftFrom, int leftTo, byte[] right, int rightFrom, int rightTo) {
        int shared = Math.min(leftTo - leftFrom, rightTo - rightFrom);
        int i = 0;
        for (; i + Long.BYTES <= shared; i += Long.BYTES) {
            long leftWord = ByteSink.longAt(left, leftFrom + i);
            long rightWord = ByteSink.longAt(right, rightFrom + i);
            if (leftWord != rightWord) {
                return Long.compareUnsigned(Long.reverseBytes(leftWord), Long.reverseBytes(rightWord));
            }
        }
        return Arrays.compareUnsigned(left, leftFrom + i, leftTo, right, rightFrom + i, rightTo);
    }
}
