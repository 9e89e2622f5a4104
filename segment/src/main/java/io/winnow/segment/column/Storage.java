package io.winnow.segment.column;

import io.winnow.spi.data.DataType;
import java.util.Arrays;
import org.apache.parquet.format.Type;

/** How a type's values lie in a page, and the order of their statistics. */
enum Storage {
    /** One byte a value in memory, one bit in a page. */
    BOOLEAN(Type.BOOLEAN, 1),
    INT32(Type.INT32, 4),
    INT64(Type.INT64, 8),
    FLOAT(Type.FLOAT, 4),
    DOUBLE(Type.DOUBLE, 8),
    TEXT(Type.BYTE_ARRAY, 0),
    BINARY(Type.BYTE_ARRAY, 0),
    UUID(Type.FIXED_LEN_BYTE_ARRAY, 16),
    /** Big-endian two's complement. */
    DECIMAL(Type.FIXED_LEN_BYTE_ARRAY, 16);

    final Type type;
    /** Bytes of each value, or 0 if every value starts with its length. */
    final int width;

    Storage(Type type, int width) {
        this.type = type;
        this.width = width;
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

    boolean isFloatingPoint() {
        return this == FLOAT || this == DOUBLE;
    }

    double floatingPointAt(byte[] data, int offset) {
        return this == FLOAT
                ? Float.intBitsToFloat(ByteSink.intAt(data, offset))
                : Double.longBitsToDouble(ByteSink.longAt(data, offset));
    }

    /** For the four kinds of number: a long that sorts as the number does. */
    long sortKeyAt(byte[] data, int offset) {
        if (!isFloatingPoint()) {
            return this == INT32 ? ByteSink.intAt(data, offset) : ByteSink.longAt(data, offset);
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
        return switch (this) {
            case INT32, INT64, FLOAT, DOUBLE -> Long.compare(sortKeyAt(left, leftFrom), sortKeyAt(right, rightFrom));
            case DECIMAL ->
                left[leftFrom] != right[rightFrom]
                        ? Byte.compare(left[leftFrom], right[rightFrom])
                        : compareUnsigned(left, leftFrom, leftTo, right, rightFrom, rightTo);
            case BOOLEAN, TEXT, BINARY, UUID -> compareUnsigned(left, leftFrom, leftTo, right, rightFrom, rightTo);
        };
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
