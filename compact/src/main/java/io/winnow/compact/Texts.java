package io.winnow.compact;

import java.util.Arrays;

/** Comparison values that are not numbers, in one array. */
final class Texts {
    private byte[] bytes;
    private int used;

    Texts(int capacity) {
        bytes = new byte[capacity];
    }

    /** A range of an array, in one long. */
    static long span(int from, int to) {
        return (long) from << Integer.SIZE | to;
    }

    static int length(long span) {
        return to(span) - from(span);
    }

    private static int from(long span) {
        return (int) (span >>> Integer.SIZE);
    }

    private static int to(long span) {
        return (int) span;
    }

    byte[] data() {
        return bytes;
    }

    int size() {
        return used;
    }

    int compare(long left, long right) {
        return Arrays.compareUnsigned(bytes, from(left), to(left), bytes, from(right), to(right));
    }

    /** Returns the span of the copy. */
    long add(byte[] source, long span) {
        int start = used;
        used = Math.addExact(start, length(span));
        if (used > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(used, bytes.length / 2 * 3));
        }
        System.arraycopy(source, from(span), bytes, start, used - start);
        return span(start, used);
    }
}
