package io.winnow.segment.column;

import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** The rows that an output column has gathered since its last page. Encoding them changes nothing. */
final class OpenPage {
    static final int MAX_ROWS = 20_000;
    static final int MAX_ENTRIES = 1 << 18;
    static final int MAX_VALUE_BYTES = 1 << 20;
    private static final int WIDE_ID_BITS = 11;

    private final Leaf leaf;
    private final PageCompressor compressor;
    private final boolean list;
    private final int present;
    private final ByteSink repetitions = new ByteSink(0);
    private final ByteSink definitions = new ByteSink(0);
    private final Values plain;
    private int[] ids = new int[0];
    private int idCount;
    private int rows;

    OpenPage(Leaf leaf, PageCompressor compressor) {
        this.compressor = compressor;
        this.leaf = leaf;
        this.list = leaf.isList();
        this.present = leaf.present();
        this.plain = new Values(leaf.storage());
    }

    /** The dictionary is null for plain values, and the same for all rows of a page. */
    void add(DecodedPage source, int row, @Nullable Dictionary dictionary) {
        rows++;
        int value = source.firstValues[row];
        if (!list) {
            addEntry(source, row, value, dictionary);
            return;
        }
        int first = source.firstEntries[row];
        for (int entry = first; entry < source.firstEntries[row + 1]; entry++) {
            repetitions.addByte(entry == first ? 0 : leaf.depth() == 1 ? 1 : source.repetitions[entry]);
            value += addEntry(source, entry, value, dictionary);
        }
    }

    /** Returns the number of values taken. */
    private int addEntry(DecodedPage source, int entry, int value, @Nullable Dictionary dictionary) {
        int definition = source.definitions[entry];
        definitions.addByte(definition);
        if (definition != present) {
            return 0;
        }
        int index = source.locate(value);
        if (dictionary == null) {
            plain.add(source.values, index);
            return 1;
        }
        if (idCount == ids.length) {
            ids = Arrays.copyOf(ids, Math.max(8, idCount * 2));
        }
        ids[idCount++] = dictionary.idOf(source, index);
        return 1;
    }

    /** How many more single values of at most this size are sure not to go on past a full page. */
    int room(int valueSize) {
        return Math.min(MAX_ROWS - rows, Math.max(1, (MAX_VALUE_BYTES - plain.bytes.size) / valueSize));
    }

    /**
     * Adds single-valued rows in a few tight loops. The first {@code count} places of {@code picks} hold the rows'
     * places in their page, and are overwritten.
     */
    void addAll(DecodedPage source, int[] picks, int count, @Nullable Dictionary dictionary) {
        rows += count;
        int valueCount = addDefinitions(source, picks, count);
        if (source.indirect) {
            int[] sourceIds = source.ids;
            for (int i = 0; i < valueCount; i++) {
                picks[i] = sourceIds[picks[i]];
            }
        }
        if (dictionary == null) {
            plain.gather(source.values, picks, valueCount);
            return;
        }
        if (ids.length < idCount + valueCount) {
            ids = Arrays.copyOf(ids, Math.max(idCount + valueCount, idCount * 2));
        }
        dictionary.idsOf(source, picks, valueCount, ids, idCount);
        idCount += valueCount;
    }

    /** Turns the picks from rows into the values of those rows, and returns how many those are. */
    private int addDefinitions(DecodedPage source, int[] picks, int count) {
        definitions.reserve(count);
        byte[] levels = definitions.data;
        int start = definitions.size;
        definitions.size += count;
        if (source.dense) {
            Arrays.fill(levels, start, start + count, (byte) present);
            return count;
        }
        int valueCount = 0;
        for (int i = 0; i < count; i++) {
            int row = picks[i];
            int level = source.definitions[row];
            levels[start + i] = (byte) level;
            picks[valueCount] = source.firstValues[row];
            valueCount += level == present ? 1 : 0;
        }
        return valueCount;
    }

    boolean isEmpty() {
        return rows == 0;
    }

    boolean isFull() {
        return rows >= MAX_ROWS || definitions.size >= MAX_ENTRIES || plain.bytes.size >= MAX_VALUE_BYTES;
    }

    long bytes() {
        return (long) repetitions.size + definitions.size + plain.bytes.size + (long) idCount * Integer.BYTES;
    }

    void clear() {
        repetitions.size = 0;
        definitions.size = 0;
        plain.clear();
        idCount = 0;
        rows = 0;
    }

    /** Whether this page and the whole dictionary are smaller than this page in plain values. */
    boolean gainsFrom(Dictionary dictionary) {
        long plainBytes = 0;
        for (int i = 0; i < idCount; i++) {
            plainBytes += dictionary.values.plainSize(ids[i]);
        }
        return dictionary.values.bytes.size + (long) idCount * dictionary.idBits() / Byte.SIZE < plainBytes * 7 / 8;
    }

    /** Numbers that come in order, such as times, may: the codec finds their repeats, but not those of wide ids. */
    boolean mayCompressBetterWithout(Dictionary dictionary) {
        return leaf.storage().isNumber() && dictionary.idBits() >= WIDE_ID_BITS;
    }

    DataPage encodePlain() {
        return encodePlain(plain);
    }

    /** Writes the values behind the ids, for a dictionary that is given up. */
    DataPage encodeExpanded(Dictionary dictionary) {
        Values expanded = new Values(leaf.storage());
        for (int i = 0; i < idCount; i++) {
            expanded.add(dictionary.values, ids[i]);
        }
        return encodePlain(expanded);
    }

    DataPage encodeIds(Dictionary dictionary) {
        int bits = dictionary.idBits();
        EncodedPage page = compressor.data(definitions.size, Encoding.RLE_DICTIONARY, body -> {
            addLevels(idCount, body);
            body.addByte(bits);
            Hybrid.encode(ids, idCount, bits, body);
        });
        boolean[] used = new boolean[dictionary.values.count];
        for (int i = 0; i < idCount; i++) {
            used[ids[i]] = true;
        }
        return describe(page, Encoding.RLE_DICTIONARY, idCount, Extremes.of(dictionary.values, used));
    }

    private DataPage encodePlain(Values values) {
        EncodedPage page = compressor.data(definitions.size, Encoding.PLAIN, body -> {
            addLevels(values.count, body);
            if (values.storage.hasLayoutOf(Storage.BOOLEAN)) {
                addBits(values, body);
            } else {
                body.add(values.bytes.data, 0, values.bytes.size);
            }
        });
        return describe(page, Encoding.PLAIN, values.count, Extremes.of(values));
    }

    private static void addBits(Values values, ByteSink body) {
        for (int from = 0; from < values.count; from += Byte.SIZE) {
            int packed = 0;
            for (int i = from; i < Math.min(values.count, from + Byte.SIZE); i++) {
                packed |= values.bytes.data[i] << (i - from);
            }
            body.addByte(packed);
        }
    }

    private DataPage describe(EncodedPage page, Encoding encoding, int valueCount, @Nullable Bounds bounds) {
        return new DataPage(page, encoding, rows, definitions.size, definitions.size - valueCount, bounds);
    }

    private void addLevels(int valueCount, ByteSink body) {
        if (list) {
            addLevels(repetitions, leaf.repetitionBits(), body);
        }
        if (valueCount < definitions.size) {
            addLevels(definitions, leaf.definitionBits(), body);
        } else if (present > 0) {
            int start = openSection(body);
            Hybrid.repeat(present, valueCount, leaf.definitionBits(), body);
            closeSection(body, start);
        }
    }

    private static void addLevels(ByteSink levels, int bits, ByteSink body) {
        int[] widened = new int[levels.size];
        for (int i = 0; i < widened.length; i++) {
            widened[i] = levels.data[i];
        }
        int start = openSection(body);
        Hybrid.encode(widened, widened.length, bits, body);
        closeSection(body, start);
    }

    private static int openSection(ByteSink body) {
        body.addInt(0);
        return body.size;
    }

    private static void closeSection(ByteSink body, int start) {
        body.setInt(start - Integer.BYTES, body.size - start);
    }
}
