package io.winnow.segment.column;

import org.apache.parquet.format.Type;

/**
 * Values of single-valued columns as bytes. Those of equal values are equal, as in SQL's GROUP BY: null equals null,
 * NaN equals NaN and -0.0 equals 0.0. Those of one value sort, unsigned, as it does, with null first and NaN last.
 */
public final class SortableBytes {
    private static final long NANOS_PER_DAY = 86_400_000_000_000L;
    private static final long NEGATIVE_ZERO_KEY = -1;

    private final ByteSink out = new ByteSink(64);

    public static boolean hasOrder(Leaf leaf) {
        return leaf.storage().order != Storage.Order.NONE || leaf.storage().type == Type.INT96;
    }

    /** Whether {@link #number} applies. */
    public static boolean isNumber(Leaf leaf) {
        return leaf.storage().isNumber();
    }

    /** Whether values are equal exactly when the bytes that they are stored as are. */
    public static boolean isVerbatim(Leaf leaf) {
        Storage storage = leaf.storage();
        return !storage.isFloatingPoint() && storage.type != Type.INT96 && storage.order != Storage.Order.DECIMAL;
    }

    /** A long that is equal, and sorts, as the bytes of a number that is not null would. */
    public static long number(ScalarRun column, int row) {
        Storage storage = column.leaf().storage();
        long key = storage.sortKeyAt(column.data(), column.start(row));
        return storage.isFloatingPoint() && key == NEGATIVE_ZERO_KEY ? 0 : key;
    }

    public byte[] data() {
        return out.data;
    }

    public int size() {
        return out.size;
    }

    public void clear() {
        out.size = 0;
    }

    /** Adds a value in a form that more can follow without ambiguity, but that need not sort. */
    public void addDelimited(ScalarRun column, int row) {
        add(column, row, true);
    }

    public void addLast(ScalarRun column, int row) {
        add(column, row, false);
    }

    private void add(ScalarRun column, int row, boolean delimited) {
        if (column.isNull(row)) {
            out.addByte(0);
            return;
        }
        out.addByte(1);
        Storage storage = column.leaf().storage();
        byte[] data = column.data();
        int from = column.start(row);
        int to = column.end(row);
        if (storage.isNumber()) {
            addSigned(number(column, row));
        } else if (storage.type == Type.INT96) {
            long nanos = ByteSink.longAt(data, from);
            addSigned(ByteSink.intAt(data, from + Long.BYTES) + Math.floorDiv(nanos, NANOS_PER_DAY));
            addSigned(Math.floorMod(nanos, NANOS_PER_DAY));
        } else if (storage.order == Storage.Order.DECIMAL) {
            addDecimal(data, from, to);
        } else {
            if (delimited) {
                out.addVarInt(to - from);
            }
            out.add(data, from, to - from);
        }
    }

    private void addSigned(long value) {
        out.addLong(Long.reverseBytes(value ^ Long.MIN_VALUE));
    }

    /** Without the bytes that only repeat the sign, a longer number is further from zero. */
    private void addDecimal(byte[] data, int from, int to) {
        int sign = to > from && data[from] < 0 ? -1 : 0;
        int first = from;
        while (first < to && data[first] == sign) {
            first++;
        }
        addSigned((to - first) ^ sign);
        out.add(data, first, to - first);
    }
}
