package io.winnow.segment.column;

import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Builds one column of one row group in memory. A chunk starts with a dictionary. It drops it if the first page gains
 * nothing from it, and goes on with plain pages once the dictionary is full.
 */
public final class ChunkEncoder {
    private static final int MAX_DICTIONARY_BYTES = 1 << 20;
    /** Few enough to stay in the processor's first cache from one loop to the next. */
    private static final int MAX_PICKS = 1024;

    private final Leaf leaf;
    private final PageCompressor compressor;
    private final OpenPage open;
    private final List<DataPage> pages = new ArrayList<>();
    /** Null once new values are plain. */
    private @Nullable Dictionary dictionary;

    private @Nullable EncodedPage fullDictionary;
    private long compressedBytes;
    /** The share of a page that a source holds back for this chunk. */
    private long promisedBytes;
    /** Whether the column's previous chunk gained nothing from a dictionary. */
    private boolean followsPlain;

    private int[] picks = new int[0];

    public ChunkEncoder(Leaf leaf, PageCompressor compressor) {
        this.compressor = compressor;
        this.leaf = leaf;
        this.open = new OpenPage(leaf, compressor);
        this.dictionary = leaf.storage().hasLayoutOf(Storage.BOOLEAN) ? null : new Dictionary(leaf.storage());
    }

    /** An empty encoder for the column's next chunk. */
    public ChunkEncoder next() {
        ChunkEncoder next = new ChunkEncoder(leaf, compressor);
        next.followsPlain = pages.isEmpty() ? followsPlain : pages.get(0).encoding() == Encoding.PLAIN;
        return next;
    }

    /** An input's plain pages must not displace a dictionary that pays, so they are taken once that is ruled out. */
    boolean takesPlainPages() {
        return dictionary == null || (followsPlain && pages.isEmpty() && open.isEmpty());
    }

    /** Adds a finished page after the rows so far. Only if it {@link #takesPlainPages}. */
    void addPlainPage(DataPage page) {
        if (!open.isEmpty()) {
            closePage();
        }
        dictionary = null;
        pages.add(page);
        compressedBytes += page.encoded().bytes().length;
    }

    /** Counts rows that are held back towards the size. A snapshot needs this to be 0 again. */
    void promise(long bytes) {
        promisedBytes = bytes;
    }

    /** Adds one row, counted from the start of its page. */
    public void add(DecodedPage source, int row) {
        open.add(source, row, dictionary);
        closePageIfFull();
    }

    /** Adds {@code rows[from, to)} of a page whose first row is {@code firstRow}, with the effect of adding each. */
    void addAll(DecodedPage source, int firstRow, int[] rows, int from, int to) {
        if (leaf.isList()) {
            for (int i = from; i < to; i++) {
                add(source, rows[i] - firstRow);
            }
            return;
        }
        if (picks.length < Math.min(MAX_PICKS, to - from)) {
            picks = new int[Math.min(MAX_PICKS, 2 * (to - from))];
        }
        int valueSize = source.values.maxPlainSize();
        for (int next = from; next < to; ) {
            int count = Math.min(Math.min(to - next, picks.length), open.room(valueSize));
            if (dictionary != null) {
                count = Math.min(count, Math.max(1, (MAX_DICTIONARY_BYTES - dictionary.values.bytes.size) / valueSize));
            }
            for (int i = 0; i < count; i++) {
                picks[i] = rows[next + i] - firstRow;
            }
            open.addAll(source, picks, count, dictionary);
            closePageIfFull();
            next += count;
        }
    }

    /** Bytes of finished pages. */
    public long compressedBytes() {
        return compressedBytes + promisedBytes;
    }

    /** Bytes that are not compressed yet. */
    public long openBytes() {
        return open.bytes() + (dictionary == null ? 0 : dictionary.values.bytes.size);
    }

    /** The chunk as it would be if it ended here. More rows may follow, so a caller can try a size out. */
    public EncodedChunk snapshot() {
        if (promisedBytes > 0) {
            throw new IllegalStateException("Rows of column " + leaf.name() + " are still held back");
        }
        List<DataPage> all = new ArrayList<>(pages);
        if (!open.isEmpty()) {
            all.add(encodeOpenPage());
        }
        EncodedPage dictionaryPage = dictionary != null && all.get(0).encoding() != Encoding.PLAIN
                ? compressor.dictionary(dictionary.values)
                : fullDictionary;
        return ChunkLayout.assemble(leaf, compressor.codec(), dictionaryPage, all);
    }

    private boolean isDictionaryFull() {
        return dictionary != null && dictionary.values.bytes.size >= MAX_DICTIONARY_BYTES;
    }

    private DataPage encodeOpenPage() {
        if (dictionary == null) {
            return open.encodePlain();
        }
        if (pages.isEmpty() && !open.gainsFrom(dictionary)) {
            return open.encodeExpanded(dictionary);
        }
        DataPage ids = open.encodeIds(dictionary);
        if (pages.isEmpty() && open.mayCompressBetterWithout(dictionary)) {
            // The dictionary's own size is left out, since the later pages share it.
            DataPage plain = open.encodeExpanded(dictionary);
            return plain.encoded().bytes().length < ids.encoded().bytes().length ? plain : ids;
        }
        return ids;
    }

    private void closePageIfFull() {
        if (open.isFull() || isDictionaryFull()) {
            closePage();
        }
    }

    private void closePage() {
        DataPage page = encodeOpenPage();
        pages.add(page);
        compressedBytes += page.encoded().bytes().length;
        open.clear();
        if (page.encoding() == Encoding.PLAIN) {
            dictionary = null;
        } else if (dictionary != null && isDictionaryFull()) {
            fullDictionary = compressor.dictionary(dictionary.values);
            compressedBytes += fullDictionary.bytes().length;
            dictionary = null;
        }
    }
}
