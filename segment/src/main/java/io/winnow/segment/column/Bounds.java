package io.winnow.segment.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Optional;

/**
 * A lower and an upper bound of some values, as statistics hold them.
 *
 * @param minExact whether the bound is one of the values, and not a shortened or widened one
 */
record Bounds(byte[] min, boolean minExact, byte[] max, boolean maxExact) {
    /** Longer strings would swell the footer, which every reader parses. */
    private static final int MAX_BYTES = 64;

    /** From the smallest and the largest value, neither of which is NaN. */
    static Bounds of(Storage storage, byte[] min, byte[] max) {
        if (storage.isFloatingPoint()) {
            // Readers disagree on the order of the two zeros, so the format wants a zero bound to cover both.
            return new Bounds(signedZero(storage, min, 0x80), false, signedZero(storage, max, 0), false);
        }
        if (storage.width > 0 || storage.order == Storage.Order.DECIMAL) {
            // A shortened one would be no value of the type, or another number.
            return new Bounds(min, true, max, true);
        }
        byte[] lower = min.length <= MAX_BYTES ? min : prefix(storage, min);
        byte[] upper = max;
        if (max.length > MAX_BYTES) {
            byte[] prefix = prefix(storage, max);
            upper = (storage.order == Storage.Order.TEXT ? textAbove(prefix) : bytesAbove(prefix)).orElse(max);
        }
        return new Bounds(lower, Arrays.equals(lower, min), upper, Arrays.equals(upper, max));
    }

    Bounds union(Storage storage, Bounds other) {
        Bounds lower = storage.compare(other.min, min) < 0 ? other : this;
        Bounds upper = storage.compare(other.max, max) > 0 ? other : this;
        return new Bounds(lower.min, lower.minExact, upper.max, upper.maxExact);
    }

    private static byte[] signedZero(Storage storage, byte[] value, int signByte) {
        if (storage.floatingPointAt(value, 0) != 0) {
            return value;
        }
        byte[] zero = new byte[value.length];
        zero[zero.length - 1] = (byte) signByte;
        return zero;
    }

    /** Text is cut between characters, because readers decode its bounds. */
    private static byte[] prefix(Storage storage, byte[] value) {
        int length = MAX_BYTES;
        while (storage.order == Storage.Order.TEXT && length > 0 && (value[length] & 0xc0) == 0x80) {
            length--;
        }
        return Arrays.copyOf(value, length);
    }

    /** A string above all that start with the prefix, if there is one. */
    private static Optional<byte[]> bytesAbove(byte[] prefix) {
        for (int i = prefix.length - 1; i >= 0; i--) {
            if (prefix[i] != (byte) 0xff) {
                byte[] above = Arrays.copyOf(prefix, i + 1);
                above[i]++;
                return Optional.of(above);
            }
        }
        return Optional.empty();
    }

    private static Optional<byte[]> textAbove(byte[] prefix) {
        String text = new String(prefix, UTF_8);
        if (!Arrays.equals(text.getBytes(UTF_8), prefix)) {
            return bytesAbove(prefix);
        }
        int[] codePoints = text.codePoints().toArray();
        for (int i = codePoints.length - 1; i >= 0; i--) {
            if (codePoints[i] < Character.MAX_CODE_POINT) {
                int next = codePoints[i] + 1;
                codePoints[i] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
                return Optional.of(new String(codePoints, 0, i + 1).getBytes(UTF_8));
            }
        }
        return Optional.empty();
    }
}
