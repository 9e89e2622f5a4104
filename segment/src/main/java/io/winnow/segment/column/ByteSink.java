package io.winnow.segment.column;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing array of bytes. Numbers are little-endian, as everywhere in Parquet. */
final class ByteSink {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    byte[] data;
    int size;

    ByteSink(int capacity) {
        data = new byte[capacity];
    }

    static int intAt(byte[] data, int offset) {
        return (int) INT.get(data, offset);
    }

    static long longAt(byte[] data, int offset) {
        return (long) LONG.get(data, offset);
    }

    void reserve(int more) {
        if (more > data.length - size) {
            data = Arrays.copyOf(data, Math.max(Math.addExact(size, more), Math.max(16, data.length * 2)));
        }
    }

    void addByte(int value) {
        reserve(1);
        data[size++] = (byte) value;
    }

    void addInt(int value) {
        reserve(Integer.BYTES);
        setInt(size, value);
        size += Integer.BYTES;
    }

    void setInt(int offset, int value) {
        INT.set(data, offset, value);
    }

    void setLong(int offset, long value) {
        LONG.set(data, offset, value);
    }

    void addLong(long value) {
        reserve(Long.BYTES);
        setLong(size, value);
        size += Long.BYTES;
    }

    void addVarInt(int value) {
        int rest = value;
        for (; (rest & ~0x7f) != 0; rest >>>= 7) {
            addByte(rest | 0x80);
        }
        addByte(rest);
    }

    void add(byte[] source, int offset, int length) {
        reserve(length);
        System.arraycopy(source, offset, data, size, length);
        size += length;
    }
}
