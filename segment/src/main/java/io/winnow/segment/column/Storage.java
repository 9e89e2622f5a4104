package io.winnow.segment.column;

import io.winnow.spi.data.DataType;
import java.util.Arrays;
import java.util.UUID;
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

    int compare(byte[] left, byte[] right) {
        return compare(left, 0, left.length, right, 0, right.length);
    }

    /** Every NaN sorts last, and -0.0 before 0.0. */
    int compare(byte[] left, int leftFrom, int leftTo, byte[] right, int rightFrom, int rightTo) {
        return switch (this) {
            case INT32 -> Integer.compare(ByteSink.intAt(left, leftFrom), ByteSink.intAt(right, rightFrom));
            case INT64 -> Long.compare(ByteSink.longAt(left, leftFrom), ByteSink.longAt(right, rightFrom));
            case FLOAT, DOUBLE -> Double.compare(floatingPointAt(left, leftFrom), floatingPointAt(right, rightFrom));
            case DECIMAL ->
                left[leftFrom] != right[rightFrom]
                        ? Byte.compare(left[leftFrom], right[rightFrom])
                        : Arrays.compareUnsigned(left, leftFrom, leftTo, right, rightFrom, rightTo);
            case BOOLEAN, TEXT, BINARY, UUID ->
                Arrays.compareUnsigned(left, leftFrom, leftTo, right, rightFrom, rightTo);
        };
    }
}
