package io.winnow.segment.column;

import io.winnow.spi.data.Column;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Java values of a table's column, gathered into one page that an encoder can take in tight loops. */
public final class GatheredColumn implements ColumnSource {
    private final Column column;
    private final int present;
    private final DecodedPage page;
    private int entries;

    /**
     * @param index of the column in each row
     * @throws IllegalArgumentException if the column cannot hold a value
     */
    public GatheredColumn(Leaf leaf, List<@Nullable Object[]> rows, int index) {
        column = leaf.column();
        present = leaf.present();
        page = new DecodedPage(leaf);
        page.rows = rows.size();
        page.definitions = new int[page.rows];
        page.firstValues = new int[page.rows];
        page.values.bytes.reserve(page.rows * leaf.storage().width);
        if (leaf.isList()) {
            addLists(rows, index);
        } else {
            addSingles(rows, index);
        }
    }

    private void addSingles(List<@Nullable Object[]> rows, int index) {
        Values values = page.values;
        int[] definitions = page.definitions;
        int[] firstValues = page.firstValues;
        for (int row = 0; row < definitions.length; row++) {
            Object value = rows.get(row)[index];
            firstValues[row] = values.count;
            if (value != null) {
                definitions[row] = present;
                JavaValues.add(column, value, values);
            }
        }
        page.dense = values.count == page.rows;
    }

    private void addLists(List<@Nullable Object[]> rows, int index) {
        page.firstEntries = new int[page.rows + 1];
        for (int row = 0; row < page.rows; row++) {
            page.firstValues[row] = page.values.count;
            addList(rows.get(row)[index]);
            page.firstEntries[row + 1] = entries;
        }
    }

    private void addList(@Nullable Object value) {
        if (value == null) {
            addEntry(null, 0);
        } else if (!(value instanceof List<?> elements)) {
            throw JavaValues.refusal(column, "it is not a list");
        } else if (elements.isEmpty()) {
            addEntry(null, Leaf.EMPTY_LIST);
        } else {
            for (Object element : elements) {
                addEntry(element, Leaf.NULL_ELEMENT);
            }
        }
    }

    private void addEntry(@Nullable Object value, int levelOfNull) {
        if (entries == page.definitions.length) {
            page.definitions = Arrays.copyOf(page.definitions, 2 * entries);
        }
        page.definitions[entries++] = value == null ? levelOfNull : present;
        if (value != null) {
            JavaValues.add(column, value, page.values);
        }
    }

    @Override
    public int seek(int row) {
        return row;
    }

    @Override
    public DecodedPage page() {
        return page;
    }

    @Override
    public void finish() {}

    @Override
    public int fallbackPages() {
        return 0;
    }
}
