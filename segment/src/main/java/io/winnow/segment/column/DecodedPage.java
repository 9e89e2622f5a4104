package io.winnow.segment.column;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whole rows of one column in primitive arrays, which are reused from page to page. A row has one entry, or one for
 * each element of its list. An entry has a definition level and, at the highest level, a value.
 */
public final class DecodedPage {
    final Leaf leaf;
    int rows;
    /** Set for a decoded page of single values in which none is null. */
    boolean dense;

    int[] definitions = new int[1];
    /** For a list: the first entry of each row, and then the number of entries. */
    int[] firstEntries = new int[2];
    /** Of each entry. A page that was {@link #set} has none, as its rows are at most one list deep. */
    int[] repetitions = new int[0];
    /** The first value of each row. */
    int[] firstValues = new int[1];

    Values values;
    /** Whether {@link #values} is a dictionary that {@link #ids} point into. */
    boolean indirect;

    int[] ids = new int[0];
    /** Whether a plain page had bytes after its last value. */
    boolean padded;

    private final boolean list;

    public DecodedPage(Leaf leaf) {
        this.leaf = leaf;
        this.list = leaf.isList();
        this.values = new Values(leaf.storage());
    }

    int entries() {
        return list ? firstEntries[rows] : rows;
    }

    /** Finds where each row starts and returns the number of values. A row of an earlier page may end first. */
    int index(int entries) {
        firstValues = atLeast(firstValues, entries);
        int[] levels = definitions;
        int[] starts = firstValues;
        int present = leaf.present();
        int count = 0;
        if (!list) {
            for (int row = 0; row < entries; row++) {
                starts[row] = count;
                count += levels[row] == present ? 1 : 0;
            }
            rows = entries;
            dense = count == entries;
            return count;
        }
        firstEntries = atLeast(firstEntries, entries + 1);
        rows = 0;
        for (int entry = 0; entry < entries; entry++) {
            if (repetitions[entry] == 0) {
                firstEntries[rows] = entry;
                starts[rows++] = count;
            }
            count += levels[entry] == present ? 1 : 0;
        }
        firstEntries[rows] = entries;
        return count;
    }

    /** The contents are not kept. */
    static int[] atLeast(int[] array, int length) {
        return array.length >= length ? array : new int[length];
    }

    /** Where the page's n-th value is in {@link #values}. */
    int locate(int value) {
        return indirect ? ids[value] : value;
    }

    /**
     * Makes this a page of one row.
     *
     * @throws IllegalArgumentException if the column cannot hold the value
     */
    public void set(@Nullable Object value) {
        values.clear();
        rows = 1;
        firstEntries[1] = 1;
        if (value == null) {
            definitions[0] = 0;
        } else if (!list) {
            definitions[0] = leaf.present();
            JavaValues.add(leaf.column(), value, values);
        } else if (value instanceof List<?> elements) {
            setElements(elements);
        } else {
            throw JavaValues.refusal(leaf.column(), "it is not a list");
        }
    }

    private void setElements(List<?> elements) {
        if (definitions.length < elements.size()) {
            definitions = new int[elements.size()];
        }
        definitions[0] = Leaf.EMPTY_LIST;
        firstEntries[1] = Math.max(1, elements.size());
        int entry = 0;
        for (Object element : elements) {
            definitions[entry++] = element == null ? Leaf.NULL_ELEMENT : leaf.present();
            if (element != null) {
                JavaValues.add(leaf.column(), element, values);
            }
        }
    }

    /** The Java value of a row, counted from the start of the page. */
    public @Nullable Object get(int row) {
        int first = list ? firstEntries[row] : row;
        if (definitions[first] == 0) {
            return null;
        }
        int value = firstValues[row];
        if (!list) {
            return read(value);
        }
        if (definitions[first] == Leaf.EMPTY_LIST) {
            return List.of();
        }
        List<@Nullable Object> elements = new ArrayList<>(firstEntries[row + 1] - first);
        for (int entry = first; entry < firstEntries[row + 1]; entry++) {
            elements.add(definitions[entry] == leaf.present() ? read(value++) : null);
        }
        return Collections.unmodifiableList(elements);
    }

    private Object read(int value) {
        int index = locate(value);
        return JavaValues.read(leaf.column(), values.bytes.data, values.start(index), values.end(index));
    }
}
