package io.winnow.segment;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.SecureRandom;

/**
 * SipHash-1-3 with 128 bits of output. While the secret and the hashes stay private, no choice of keys makes two hashes
 * equal more often than chance does, so a hash can stand for its key. For one thread.
 */
public final class KeyHasher {
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final long firstSecret;
    private final long secondSecret;
    private long low;
    private long high;

    public record Secret(long first, long second) {
        public static Secret random() {
            SecureRandom random = new SecureRandom();
            return new Secret(random.nextLong(), random.nextLong());
        }

        @Override
        public String toString() {
            return "Secret";
        }
    }

    public KeyHasher(Secret secret) {
        this.firstSecret = secret.first();
        this.secondSecret = secret.second();
    }

    /** The result is in {@link #low} and {@link #high} until the next call. */
    public void hash(byte[] data, int from, int to) {
        State state = new State(firstSecret, secondSecret);
        int position = from;
        for (; to - position >= Long.BYTES; position += Long.BYTES) {
            state.absorb((long) LONG.get(data, position));
        }
        state.absorb((long) (to - from) << 56 | lastBytes(data, position, to));
        state.v2 ^= 0xee;
        low = state.squeeze();
        state.v1 ^= 0xdd;
        high = state.squeeze();
    }

    /** Fewer than eight. */
    private static long lastBytes(byte[] data, int from, int to) {
        if (data.length - from >= Long.BYTES) {
            return (long) LONG.get(data, from) & ~(-1L << (to - from) * Byte.SIZE);
        }
        long word = 0;
        for (int position = to - 1; position >= from; position--) {
            word = word << Byte.SIZE | (data[position] & 0xff);
        }
        return word;
    }

    public long low() {
        return low;
    }

    public long high() {
        return high;
    }

    /** Never outlives a call, so the compiler keeps it in registers. */
    private static final class State {
        long v0;
        long v1;
        long v2;
        long v3;

        State(long first, long second) {
            v0 = first ^ 0x736f6d6570736575L;
            v1 = second ^ 0x646f72616e646f6dL ^ 0xee;
            v2 = first ^ 0x6c7967656e657261L;
            v3 = second ^ 0x7465646279746573L;
        }

        void absorb(long word) {
            v3 ^= word;
            round();
            v0 ^= word;
        }

        long squeeze() {
            round();
            round();
            round();
            return v0 ^ v1 ^ v2 ^ v3;
        }

        private void round() {
            v0 += v1;
            v2 += v3;
            v1 = Long.rotateLeft(v1, 13) ^ v0;
            v3 = Long.rotateLeft(v3, 16) ^ v2;
            v0 = Long.rotateLeft(v0, 32) + v3;
            v2 += v1;
            v1 = Long.rotateLeft(v1, 17) ^ v2;
            v3 = Long.rotateLeft(v3, 21) ^ v0;
            v2 = Long.rotateLeft(v2, 32);
        }
    }
}
