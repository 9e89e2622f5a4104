package io.winnow.segment.column;

import java.util.Arrays;

/** Parquet's mix of repeated and bit-packed runs, which holds levels and dictionary ids. */
final class Hybrid {
    private static final int GROUP = 8;

    private Hybrid() {}

    static void encode(int[] values, int count, int bits, ByteSink out) {
        int packedFrom = 0;
        int position = 0;
        while (position < count) {
            int runEnd = position + 1;
            while (runEnd < count && values[runEnd] == values[position]) {
                runEnd++;
            }
            // Only the last packed run may be padded, so a repeated run has to start between two groups.
            if (runEnd - position < GROUP) {
                position += GROUP;
                continue;
            }
            pack(values, packedFrom, position, bits, out);
            repeat(values[position], runEnd - position, bits, out);
            position = runEnd;
            packedFrom = runEnd;
        }
        pack(values, packedFrom, count, bits, out);
    }

    static void repeat(int value, int count, int bits, ByteSink out) {
        out.addVarInt(count << 1);
        for (int shift = 0; shift < bits; shift += Byte.SIZE) {
            out.addByte(value >>> shift);
        }
    }

    private static void pack(int[] values, int from, int to, int bits, ByteSink out) {
        if (from == to) {
            return;
        }
        int groups = (to - from + GROUP - 1) / GROUP;
        out.addVarInt(groups << 1 | 1);
        int end = out.size + groups * bits;
        // Each step stores a whole word and moves on by its full bytes, so the loop has no branch.
        out.reserve(groups * bits + Long.BYTES);
        int position = out.size;
        long pending = 0;
        int pendingBits = 0;
        for (int i = from; i < to; i++) {
            pending |= (long) values[i] << pendingBits;
            pendingBits += bits;
            out.setLong(position, pending);
            position += pendingBits >>> 3;
            pending >>>= pendingBits & ~7;
            pendingBits &= 7;
        }
        Arrays.fill(out.data, position + (pendingBits > 0 ? 1 : 0), end, (byte) 0);
        out.size = end;
    }

    /** Whether {@code data[from, to)} is one repeated run of {@code count} ones, at a width of one bit. */
    static boolean isAllOnes(byte[] data, int from, int to, int count) {
        ByteSink run = new ByteSink(Long.BYTES);
        repeat(1, count, 1, run);
        return Arrays.equals(data, from, to, run.data, 0, run.size);
    }

    /** Fills the first {@code count} places of {@code out} from {@code data[from, to)}. */
    static void decode(byte[] data, int from, int to, int bits, int[] out, int count) throws FormatException {
        if (bits < 0 || bits > Integer.SIZE) {
            throw new FormatException("a page states a width of " + bits + " bits");
        }
        int position = from;
        int done = 0;
        while (done < count) {
            int header = 0;
            int shift = 0;
            do {
                require(position < to && shift < Integer.SIZE);
                header |= (data[position] & 0x7f) << shift;
                shift += 7;
            } while (data[position++] < 0);
            boolean packed = (header & 1) == 1;
            int length = (int) Math.min(count - done, (long) (header >>> 1) * (packed ? GROUP : 1));
            long size = ((long) (packed ? length : 1) * bits + 7) / Byte.SIZE;
            require(length > 0 && size <= to - position);
            if (packed) {
                unpack(data, position, bits, out, done, done + length);
            } else {
                unpack(data, position, bits, out, done, done + 1);
                Arrays.fill(out, done + 1, done + length, out[done]);
            }
            position += (int) size;
            done += length;
        }
    }

    private static void unpack(byte[] data, int offset, int bits, int[] out, int from, int to) {
        long mask = (1L << bits) - 1;
        long bit = (long) offset * Byte.SIZE;
        int i = from;
        // One word holds four narrow values, wherever in its first byte they start.
        for (; bits <= 14 && i + 4 <= to; i += 4, bit += 4L * bits) {
            long word = wordAt(data, (int) (bit >>> 3)) >>> (bit & 7);
            out[i] = (int) (word & mask);
            out[i + 1] = (int) (word >>> bits & mask);
            out[i + 2] = (int) (word >>> 2 * bits & mask);
            out[i + 3] = (int) (word >>> 3 * bits & mask);
        }
        for (; i < to; i++, bit += bits) {
            out[i] = (int) (wordAt(data, (int) (bit >>> 3)) >>> (bit & 7) & mask);
        }
    }

    /** The eight bytes from a position on, with zeros past the end of the array. */
    static long wordAt(byte[] data, int position) {
        return position <= data.length - Long.BYTES ? ByteSink.longAt(data, position) : tail(data, position);
    }

    private static long tail(byte[] data, int position) {
        long word = 0;
        for (int i = data.length - 1; i >= position; i--) {
            word = word << Byte.SIZE | (data[i] & 0xff);
        }
        return word;
    }

    private static void require(boolean condition) throws FormatException {
        if (!condition) {
            throw new FormatException("a page's levels or dictionary ids end too early");
        }
    }
}
