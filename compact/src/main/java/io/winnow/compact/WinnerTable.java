package io.winnow.compact;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The winning row of each key so far, in two arrays. Keys are compared byte for byte, never by hash alone. */
final class WinnerTable {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long MIX = 0x9e3779b97f4a7c15L;

    // An entry is these five ints, the key, and room for the comparison value.
    private static final int FILE = 0;
    private static final int ROW = 4;
    private static final int KEY_LENGTH = 8;
    private static final int VALUE_LENGTH = 12;
    private static final int VALUE_ROOM = 16;
    private static final int KEY = 20;

    /** Open addressing, at most half full. A slot is 32 bits of the hash, then the entry's offset, which is never 0. */
    private long[] slots = new long[64];

    private byte[] entries = new byte[1024];
    private int used = 1;
    private int keys;

    interface Winners {
        void accept(int file, int row);
    }

    static long hash(byte[] bytes, int length) {
        long hash = length;
        int position = 0;
        for (; position + Long.BYTES <= length; position += Long.BYTES) {
            hash = mix(hash ^ (long) LONG.get(bytes, position));
        }
        long rest = 0;
        for (; position < length; position++) {
            rest = rest << Byte.SIZE | (bytes[position] & 0xff);
        }
        return mix(hash ^ rest);
    }

    private static long mix(long value) {
        long mixed = (value ^ value >>> 32) * MIX;
        mixed = (mixed ^ mixed >>> 29) * MIX;
        return mixed ^ mixed >>> 32;
    }

    /** Rows must be offered in order: one wins if its comparison value is at least the holder's. */
    void offer(int hash, byte[] bytes, int keyEnd, int end, int file, int row) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        while (slots[slot] != 0 && !holds(slots[slot], hash, bytes, keyEnd)) {
            slot = (slot + 1) & mask;
        }
        int entry = (int) slots[slot];
        int length = end - keyEnd;
        if (entry == 0) {
            entry = allocate(slot, hash, bytes, keyEnd, length);
            keys++;
        } else {
            int value = entry + KEY + keyEnd;
            if (Arrays.compareUnsigned(bytes, keyEnd, end, entries, value, value + get(entry + VALUE_LENGTH)) < 0) {
                return;
            }
            if (length > get(entry + VALUE_ROOM)) {
                entry = allocate(slot, hash, bytes, keyEnd, length + length / 2);
            }
        }
        INT.set(entries, entry + FILE, file);
        INT.set(entries, entry + ROW, row);
        INT.set(entries, entry + VALUE_LENGTH, length);
        System.arraycopy(bytes, keyEnd, entries, entry + KEY + keyEnd, length);
        if (keys * 2 > slots.length) {
            grow();
        }
    }

    int keys() {
        return keys;
    }

    /** Bytes in use. While the arrays grow, they take up to three times as many. */
    long bytes() {
        return used + (long) slots.length * Long.BYTES;
    }

    void forEach(Winners winners) {
        for (long slot : slots) {
            if (slot != 0) {
                winners.accept(get((int) slot + FILE), get((int) slot + ROW));
            }
        }
    }

    private boolean holds(long slot, int hash, byte[] bytes, int keyEnd) {
        int key = (int) slot + KEY;
        return (int) (slot >>> 32) == hash
                && Arrays.equals(bytes, 0, keyEnd, entries, key, key + get((int) slot + KEY_LENGTH));
    }

    private int allocate(int slot, int hash, byte[] bytes, int keyEnd, int valueRoom) {
        int entry = used;
        used = Math.addExact(used, KEY + keyEnd + valueRoom);
        if (used > entries.length) {
            entries = Arrays.copyOf(entries, Math.max(used, entries.length + entries.length / 2));
        }
        INT.set(entries, entry + KEY_LENGTH, keyEnd);
        INT.set(entries, entry + VALUE_ROOM, valueRoom);
        System.arraycopy(bytes, 0, entries, entry + KEY, keyEnd);
        slots[slot] = (long) hash << 32 | entry;
        return entry;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[old.length * 2];
        int mask = slots.length - 1;
        for (long moved : old) {
            if (moved != 0) {
                int slot = (int) (moved >>> 32) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = moved;
            }
        }
    }

    private int get(int offset) {
        return (int) INT.get(entries, offset);
    }
}
