package io.winnow.segment.column;

import org.jspecify.annotations.Nullable;

/** The distinct values of an output chunk. Ids are given on first use, so the values of dead rows never get in. */
final class Dictionary {
    final Values values;

    /** An open-addressed table of id + 1, at most half full. */
    private int[] slots = new int[8];

    private @Nullable Values translated;
    /** For each id of the input dictionary last seen: its id here + 1, or 0 before its first use. */
    private int[] translation = new int[0];

    Dictionary(Storage storage) {
        values = new Values(storage);
    }

    /** The id of a value in the page's {@link DecodedPage#values}, which is added if it is new. */
    int idOf(DecodedPage page, int index) {
        return page.indirect ? translate(page.values, index) : find(page.values, index);
    }

    /** As {@link #idOf} for the first {@code count} indexes, whose ids go to {@code ids} from {@code at} on. */
    void idsOf(DecodedPage page, int[] indexes, int count, int[] ids, int at) {
        Values source = page.values;
        if (!page.indirect) {
            for (int i = 0; i < count; i++) {
                ids[at + i] = find(source, indexes[i]);
            }
            return;
        }
        int[] known = translationOf(source);
        for (int i = 0; i < count; i++) {
            int id = known[indexes[i]] - 1;
            ids[at + i] = id >= 0 ? id : translate(source, indexes[i]);
        }
    }

    private int[] translationOf(Values source) {
        if (source != translated) {
            translated = source;
            translation = new int[source.count];
        }
        return translation;
    }

    /** An input dictionary never changes, so each of its entries is hashed only once. */
    private int translate(Values source, int index) {
        if (translationOf(source)[index] == 0) {
            translation[index] = find(source, index) + 1;
        }
        return translation[index] - 1;
    }

    private int find(Values source, int index) {
        int mask = slots.length - 1;
        int slot = source.hash(index) & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            if (values.same(slots[slot] - 1, source, index)) {
                return slots[slot] - 1;
            }
        }
        values.add(source, index);
        slots[slot] = values.count;
        if (values.count * 2 > slots.length) {
            grow();
        }
        return values.count - 1;
    }

    int idBits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, values.count - 1));
    }

    private void grow() {
        slots = new int[slots.length * 2];
        int mask = slots.length - 1;
        for (int id = 0; id < values.count; id++) {
            int slot = values.hash(id) & mask;
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = id + 1;
        }
    }
}
