package io.winnow.segment.column;

import java.io.IOException;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Shows a stored column as one of a wider schema, a page at a time. */
public final class ConvertedSource implements ColumnSource {
    private final ColumnSource source;
    private final Conversion conversion;
    private final int[] definitions;
    private final DecodedPage page;
    private final Values widened;
    private @Nullable Values widenedDictionary;
    private int firstRow = -1;

    public ConvertedSource(ColumnSource source, Conversion conversion) {
        this.source = source;
        this.conversion = conversion;
        this.definitions =
                conversion.definitions().stream().mapToInt(Integer::intValue).toArray();
        this.page = new DecodedPage(conversion.target());
        this.widened = new Values(conversion.target().storage());
    }

    @Override
    public int seek(int row) throws IOException {
        int place = source.seek(row);
        if (row - place != firstRow) {
            firstRow = row - place;
            convertLevels(source.page());
            if (conversion.carriesValues()) {
                convertValues(source.page());
            }
        }
        return place;
    }

    private void convertLevels(DecodedPage stored) {
        boolean list = stored.leaf.isList();
        int end = stored.entries();
        page.definitions = DecodedPage.atLeast(page.definitions, end);
        page.repetitions = DecodedPage.atLeast(page.repetitions, end);
        int entries = 0;
        for (int entry = list ? stored.firstEntries[0] : 0; entry < end; entry++) {
            int repetition = list ? stored.repetitions[entry] : 0;
            if (repetition <= conversion.sharedDepth()) {
                page.repetitions[entries] = repetition;
                page.definitions[entries++] = definitions[stored.definitions[entry]];
            }
        }
        page.index(entries);
    }

    private void convertValues(DecodedPage stored) throws FormatException {
        // These differ from the counts just made if the stored page starts with the end of an earlier row.
        System.arraycopy(stored.firstValues, 0, page.firstValues, 0, stored.rows);
        page.indirect = stored.indirect;
        page.ids = stored.ids;
        if (stored.values.storage.hasLayoutOf(widened.storage)) {
            page.values = stored.values;
        } else if (stored.indirect) {
            if (widenedDictionary == null) {
                widenedDictionary = widen(stored.values, new Values(widened.storage));
            }
            page.values = widenedDictionary;
        } else {
            widened.clear();
            page.values = widen(stored.values, widened);
        }
    }

    private static Values widen(Values from, Values to) throws FormatException {
        byte[] data = from.bytes.data;
        byte[] decimal = new byte[to.storage.width];
        for (int i = 0; i < from.count; i++) {
            if (to.storage.type == Type.DOUBLE) {
                to.addLong(Double.doubleToRawLongBits(from.storage.floatingPointAt(data, from.start(i))));
            } else if (to.storage.type == Type.INT64) {
                to.addLong(from.storage.integerAt(data, from.start(i)));
            } else {
                extendDecimal(from, i, decimal);
                to.addBytes(decimal);
            }
        }
        return to;
    }

    private static void extendDecimal(Values from, int index, byte[] decimal) throws FormatException {
        byte[] data = from.bytes.data;
        int start = from.start(index);
        int end = from.end(index);
        if (from.storage.isNumber()) {
            long value = from.storage.integerAt(data, start);
            for (int i = decimal.length - 1; i >= 0; i--, value >>= Byte.SIZE) {
                decimal[i] = (byte) value;
            }
            return;
        }
        for (int place = 0; place < decimal.length; place++) {
            decimal[decimal.length - 1 - place] = (byte) Storage.digit(data, start, end, place);
        }
        if (end - start > decimal.length
                && Storage.DECIMAL.compare(data, start, end, decimal, 0, decimal.length) != 0) {
            throw new FormatException("a decimal has more digits than its column allows");
        }
    }

    @Override
    public DecodedPage page() {
        return page;
    }

    @Override
    public int widestEntry() {
        return source.widestEntry();
    }

    @Override
    public void finish() throws IOException {
        source.finish();
    }

    @Override
    public int fallbackPages() {
        return source.fallbackPages();
    }
}
