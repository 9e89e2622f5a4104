package io.winnow.segment.column;

import org.jspecify.annotations.Nullable;

/** Finds the bounds of a page's values. There are none without a value or an order, or with a NaN. */
final class Extremes {
    private final Values values;
    private int min = -1;
    private int max = -1;

    private Extremes(Values values) {
        this.values = values;
    }

    static @Nullable Bounds of(Values values) {
        Extremes extremes = new Extremes(values);
        if (values.storage.isNumber()) {
            extremes.includeNumbers();
        } else {
            for (int i = 0; i < values.count; i++) {
                extremes.include(i);
            }
        }
        return extremes.bounds();
    }

    static @Nullable Bounds of(Values dictionary, boolean[] used) {
        Extremes extremes = new Extremes(dictionary);
        for (int id = 0; id < used.length; id++) {
            if (used[id]) {
                extremes.include(id);
            }
        }
        return extremes.bounds();
    }

    private void includeNumbers() {
        Storage storage = values.storage;
        byte[] data = values.bytes.data;
        long smallest = 0;
        long largest = 0;
        for (int i = 0, offset = values.start(0); i < values.count; i++, offset += storage.width) {
            long key = storage.sortKeyAt(data, offset);
            if (i == 0 || key < smallest) {
                smallest = key;
                min = i;
            }
            if (i == 0 || key > largest) {
                largest = key;
                max = i;
            }
        }
    }

    private void include(int index) {
        if (min < 0) {
            min = index;
            max = index;
        } else if (values.compare(index, max) > 0) {
            max = index;
        } else if (values.compare(index, min) < 0) {
            min = index;
        }
    }

    private @Nullable Bounds bounds() {
        if (min < 0 || values.storage.order == Storage.Order.NONE) {
            return null;
        }
        Storage storage = values.storage;
        byte[] largest = values.copyOf(max);
        if (storage.isFloatingPoint() && Double.isNaN(storage.floatingPointAt(largest, 0))) {
            return null;
        }
        return Bounds.of(storage, values.copyOf(min), largest);
    }
}
