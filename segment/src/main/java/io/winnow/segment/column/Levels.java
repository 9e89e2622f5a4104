package io.winnow.segment.column;

import org.apache.parquet.format.Encoding;

/** Decodes repetition and definition levels. */
final class Levels {
    private Levels() {}

    static void decode(Encoding encoding, byte[] data, int from, int to, int highest, int[] out, int count)
            throws FormatException {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(highest);
        if (encoding == Encoding.RLE) {
            Hybrid.decode(data, from, to, bits, out, count);
        } else {
            unpackHighBitFirst(data, from, bits, out, count);
        }
        if (highest != (1 << bits) - 1) {
            for (int i = 0; i < count; i++) {
                if (out[i] > highest) {
                    throw new FormatException("a page has a level that its column cannot have");
                }
            }
        }
    }

    /** The format's first encoding of levels, which early writers used. */
    private static void unpackHighBitFirst(byte[] data, int from, int bits, int[] out, int count) {
        long bit = (long) from * Byte.SIZE;
        for (int i = 0; i < count; i++) {
            int level = 0;
            for (long end = bit + bits; bit < end; bit++) {
                level = level << 1 | (data[(int) (bit >>> 3)] >>> (7 - (bit & 7)) & 1);
            }
            out[i] = level;
        }
    }
}
