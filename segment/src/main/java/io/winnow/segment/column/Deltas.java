package io.winnow.segment.column;

import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Decodes the three delta encodings, which writers of version 2 pages use where Winnow writes plain values. */
final class Deltas {
    private final byte[] data;
    private final int end;
    private int position;

    private Deltas(byte[] data, int from, int to) {
        this.data = data;
        this.position = from;
        this.end = to;
    }

    static boolean canDecode(Encoding encoding, Type type) {
        return switch (encoding) {
            case DELTA_BINARY_PACKED -> type == Type.INT32 || type == Type.INT64;
            case DELTA_LENGTH_BYTE_ARRAY -> type == Type.BYTE_ARRAY;
            case DELTA_BYTE_ARRAY -> type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY;
            default -> false;
        };
    }

    /** Adds the {@code count} values of {@code data[from, to)}, of which there is at least one. */
    static void decode(Encoding encoding, byte[] data, int from, int to, int count, Values out) throws FormatException {
        Deltas in = new Deltas(data, from, to);
        long[] first = in.numbers(count);
        switch (encoding) {
            case DELTA_LENGTH_BYTE_ARRAY -> in.strings(new long[count], first, out);
            case DELTA_BYTE_ARRAY -> in.strings(first, in.numbers(count), out);
            default -> {
                for (long number : first) {
                    if (out.storage.type == Type.INT32) {
                        out.addInt((int) number);
                    } else {
                        out.addLong(number);
                    }
                }
            }
        }
    }

    /** Each value is a prefix of the one before it, and then a suffix from the page. */
    private void strings(long[] prefixes, long[] suffixes, Values out) throws FormatException {
        byte[] value = new byte[0];
        int length = 0;
        for (int i = 0; i < prefixes.length; i++) {
            int prefix = (int) prefixes[i];
            int suffix = (int) suffixes[i];
            require(prefix >= 0 && prefix <= length && suffix >= 0 && suffix <= end - position);
            length = prefix + suffix;
            require(out.storage.width == 0 || length == out.storage.width);
            if (value.length < length) {
                value = Arrays.copyOf(value, length + length / 2);
            }
            System.arraycopy(data, position, value, prefix, suffix);
            position += suffix;
            out.addBytes(value, 0, length);
        }
    }

    /** Sums wrap around, so the low half of each is right for a 32-bit column. */
    private long[] numbers(int count) throws FormatException {
        long blockSize = unsigned();
        long miniblocks = unsigned();
        require(miniblocks > 0 && blockSize > 0 && blockSize <= Integer.MAX_VALUE && blockSize % miniblocks == 0);
        int perMiniblock = (int) (blockSize / miniblocks);
        require(perMiniblock % Byte.SIZE == 0 && unsigned() == count);
        long[] numbers = new long[count];
        numbers[0] = signed();
        for (int done = 1; done < count; ) {
            long smallest = signed();
            require(miniblocks <= end - position);
            int widths = position;
            position += (int) miniblocks;
            for (int miniblock = 0; miniblock < miniblocks && done < count; miniblock++) {
                int bits = data[widths + miniblock];
                int taken = Math.min(perMiniblock, count - done);
                require(bits >= 0 && bits <= Long.SIZE && ((long) taken * bits + 7) / Byte.SIZE <= end - position);
                addUp(smallest, bits, numbers, done, done + taken);
                // Some writers do not pad a page's last miniblock.
                position = (int) Math.min(end, position + (long) perMiniblock / Byte.SIZE * bits);
                done += taken;
            }
        }
        return numbers;
    }

    private void addUp(long smallest, int bits, long[] numbers, int from, int to) {
        long mask = bits == Long.SIZE ? -1 : (1L << bits) - 1;
        long bit = (long) position * Byte.SIZE;
        for (int i = from; i < to; i++, bit += bits) {
            int at = (int) (bit >>> 3);
            int shift = (int) (bit & 7);
            long delta = Hybrid.wordAt(data, at) >>> shift;
            if (shift + bits > Long.SIZE) {
                delta |= (long) data[at + Long.BYTES] << (Long.SIZE - shift);
            }
            numbers[i] = numbers[i - 1] + smallest + (delta & mask);
        }
    }

    private long signed() throws FormatException {
        long zigzag = unsigned();
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    private long unsigned() throws FormatException {
        long value = 0;
        int shift = 0;
        do {
            require(position < end && shift < Long.SIZE);
            value |= (data[position] & 0x7fL) << shift;
            shift += 7;
        } while (data[position++] < 0);
        return value;
    }

    private static void require(boolean condition) throws FormatException {
        if (!condition) {
            throw new FormatException("a page's delta-encoded values are malformed");
        }
    }
}
