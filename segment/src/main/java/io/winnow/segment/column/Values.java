package io.winnow.segment.column;

import java.util.Arrays;

/**
 * Non-null values in Parquet's PLAIN layout. A plain page is therefore read without a copy and written with one, and
 * no value is ever converted on its way through a merge.
 */
final class Values {
    private static final long MIX = 0x9e3779b97f4a7c15L;

    final Storage storage;
    final ByteSink bytes = new ByteSink(0);
    int count;

    private final int width;
    private int base;
    private int longest;
    /** For values of varying length: where each one's length prefix is, and then where the last one ends. */
    private int[] offsets = new int[1];

    Values(Storage storage) {
        this.storage = storage;
        this.width = storage.width;
    }

    /** Forgets the values. Not for an instance that {@link #wrap wraps} a page. */
    void clear() {
        count = 0;
        bytes.size = 0;
        longest = 0;
    }

    /** Shows the plain values in a page. They must end where it ends, unless its writer may have padded it. */
    void wrap(byte[] page, int from, int to, int valueCount, boolean padded) throws FormatException {
        long end = from + (long) valueCount * (width == 0 ? Integer.BYTES : width);
        if (width == 0 && end <= to) {
            end = indexLengths(page, from, to, valueCount);
        }
        if (end < from || end > to || (end < to && !padded)) {
            throw new FormatException("a page's size does not match its " + valueCount + " values");
        }
        bytes.data = page;
        bytes.size = (int) end;
        base = from;
        count = valueCount;
    }

    private long indexLengths(byte[] page, int from, int to, int valueCount) {
        if (offsets.length <= valueCount) {
            offsets = new int[valueCount + 1];
        }
        long position = from;
        longest = 0;
        for (int i = 0; i < valueCount; i++) {
            if (position + Integer.BYTES > to) {
                return -1;
            }
            int length = ByteSink.intAt(page, (int) position);
            offsets[i] = (int) position;
            longest = Math.max(longest, length);
            position += Integer.BYTES + Integer.toUnsignedLong(length);
        }
        offsets[valueCount] = (int) position;
        return position;
    }

    int start(int index) {
        return width == 0 ? offsets[index] + Integer.BYTES : base + index * width;
    }

    int end(int index) {
        return width == 0 ? offsets[index + 1] : base + (index + 1) * width;
    }

    /** Bytes that the value takes in a plain page. */
    int plainSize(int index) {
        return width == 0 ? offsets[index + 1] - offsets[index] : width;
    }

    /** No value that was wrapped or added singly has a larger {@link #plainSize}. */
    int maxPlainSize() {
        return width == 0 ? Integer.BYTES + longest : width;
    }

    byte[] copyOf(int index) {
        return Arrays.copyOfRange(bytes.data, start(index), end(index));
    }

    void add(Values source, int index) {
        switch (width) {
            case Integer.BYTES -> addInt(ByteSink.intAt(source.bytes.data, source.start(index)));
            case Long.BYTES -> addLong(ByteSink.longAt(source.bytes.data, source.start(index)));
            default -> addBytes(source.bytes.data, source.start(index), source.end(index));
        }
    }

    /** Adds the source's values at the first {@code length} indexes. */
    void gather(Values source, int[] indexes, int length) {
        if (width == 0) {
            gatherVarying(source, indexes, length);
            return;
        }
        bytes.reserve(length * width);
        byte[] data = source.bytes.data;
        int from = source.base;
        int to = bytes.size;
        if (width == Integer.BYTES) {
            for (int i = 0; i < length; i++) {
                bytes.setInt(to + i * Integer.BYTES, ByteSink.intAt(data, from + indexes[i] * Integer.BYTES));
            }
        } else if (width == Long.BYTES) {
            for (int i = 0; i < length; i++) {
                bytes.setLong(to + i * Long.BYTES, ByteSink.longAt(data, from + indexes[i] * Long.BYTES));
            }
        } else {
            for (int i = 0; i < length; i++) {
                System.arraycopy(data, from + indexes[i] * width, bytes.data, to + i * width, width);
            }
        }
        bytes.size += length * width;
        count += length;
    }

    /** Neighbours in the source move in one copy, length prefixes included. */
    private void gatherVarying(Values source, int[] indexes, int length) {
        if (offsets.length <= count + length) {
            offsets = Arrays.copyOf(offsets, Math.max(count + length + 1, count * 2));
        }
        int[] sourceOffsets = source.offsets;
        for (int i = 0; i < length; ) {
            int index = indexes[i];
            int from = sourceOffsets[index];
            int shift = bytes.size - from;
            do {
                offsets[++count] = sourceOffsets[++index] + shift;
            } while (++i < length && indexes[i] == index);
            bytes.add(source.bytes.data, from, sourceOffsets[index] - from);
        }
    }

    void addBoolean(boolean value) {
        bytes.addByte(value ? 1 : 0);
        count++;
    }

    void addInt(int value) {
        bytes.addInt(value);
        count++;
    }

    void addLong(long value) {
        bytes.addLong(value);
        count++;
    }

    void addBytes(byte[] value) {
        addBytes(value, 0, value.length);
    }

    void addBytes(byte[] source, int from, int to) {
        count++;
        if (width == 0) {
            bytes.addInt(to - from);
            longest = Math.max(longest, to - from);
            if (count == offsets.length) {
                offsets = Arrays.copyOf(offsets, Math.max(8, count * 2));
            }
            offsets[count] = bytes.size + to - from;
        }
        bytes.add(source, from, to - from);
    }

    int compare(int left, int right) {
        return storage.compare(bytes.data, start(left), end(left), bytes.data, start(right), end(right));
    }

    /** Compares bits, so that the two zeros and the many NaNs stay apart. */
    boolean same(int index, Values other, int otherIndex) {
        if (width == Integer.BYTES) {
            return ByteSink.intAt(bytes.data, start(index))
                    == ByteSink.intAt(other.bytes.data, other.start(otherIndex));
        }
        if (width == Long.BYTES) {
            return ByteSink.longAt(bytes.data, start(index))
                    == ByteSink.longAt(other.bytes.data, other.start(otherIndex));
        }
        return Arrays.equals(
                bytes.data, start(index), end(index), other.bytes.data, other.start(otherIndex), other.end(otherIndex));
    }

    int hash(int index) {
        byte[] data = bytes.data;
        int position = start(index);
        int end = end(index);
        long hash = end - position;
        for (; position + Long.BYTES <= end; position += Long.BYTES) {
            hash = (hash ^ ByteSink.longAt(data, position)) * MIX;
            hash ^= hash >>> 32;
        }
        for (; position < end; position++) {
            hash = Long.rotateLeft(hash, 8) ^ (data[position] & 0xff);
        }
        return (int) (hash * MIX >>> 32);
    }
}
