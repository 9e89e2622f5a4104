package io.winnow.compact;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Comparison values that are not numbers, in one array. Each follows an int that says how long it may become. */
final class Texts {
    private ByteBuffer store = ByteBuffer.allocate(0);
    private int used;

    /** A range of an array, in one long. */
    static long span(int from, int to) {
        return (long) from << Integer.SIZE | to;
    }

    private static int from(long span) {
        return (int) (span >>> Integer.SIZE);
    }

    private static int to(long span) {
        return (int) span;
    }

    int bytes() {
        return used;
    }

    int compare(byte[] source, long span, long held) {
        return Arrays.compareUnsigned(source, from(span), to(span), store.array(), from(held), to(held));
    }

    /** Returns the span of the copy. */
    long add(byte[] source, long span) {
        return copy(source, span, allocate(to(span) - from(span)));
    }

    /** A value that outgrows its room gets half as much again, which bounds the room left behind. */
    long replace(byte[] source, long span, long held) {
        int length = to(span) - from(span);
        boolean fits = length <= store.getInt(from(held) - Integer.BYTES);
        return copy(source, span, fits ? from(held) : allocate(Math.addExact(length, length / 2)));
    }

    private long copy(byte[] source, long span, int target) {
        int length = to(span) - from(span);
        System.arraycopy(source, from(span), store.array(), target, length);
        return span(target, target + length);
    }

    private int allocate(int room) {
        int start = used + Integer.BYTES;
        used = Math.addExact(start, room);
        if (used > store.capacity()) {
            store = ByteBuffer.wrap(Arrays.copyOf(store.array(), Math.max(used, store.capacity() / 2 * 3)));
        }
        store.putInt(start - Integer.BYTES, room);
        return start;
    }
}
