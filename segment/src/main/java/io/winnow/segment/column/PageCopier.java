package io.winnow.segment.column;

import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Hands a chunk's plain pages on still compressed, if all their rows are valid. Such a page holds nothing of any other
 * row. A page of dictionary ids is never copied, because its dictionary may hold values of dead rows.
 *
 * <p>A page's rows may come in several batches, and the output's row group may end between two of them. So the page is
 * held back until its last row is asked for, and decoded only if it has to be {@link #release released} before.
 */
public final class PageCopier implements ColumnSource {
    private final ChunkSource source;
    private final Leaf leaf;
    private final ValidRows valid;
    private final IndexReader indexReader;
    private @Nullable PageIndex index;
    private @Nullable DataPage held;
    private int heldRows;
    private int copiedPages;

    public interface ValidRows {
        /** Whether every row of {@code [from, to)} will be asked for. */
        boolean containsAll(int from, int to);
    }

    public interface IndexReader {
        PageIndex read() throws IOException;
    }

    /** @param source has the output's codec, and the levels and value layout of its leaf */
    public PageCopier(ChunkSource source, Leaf leaf, ValidRows valid, IndexReader indexReader) {
        this.source = source;
        this.leaf = leaf;
        this.valid = valid;
        this.indexReader = indexReader;
    }

    @Override
    public void copy(int[] rows, int count, ChunkEncoder target) throws IOException {
        for (int from = 0; from < count; ) {
            source.locate(rows[from]);
            if (rows[from] == source.firstRow() && target.takesPlainPages() && isCopyable()) {
                held = load();
            }
            int found = Arrays.binarySearch(rows, from, count, source.endRow());
            int to = found < 0 ? -found - 1 : found;
            if (held == null) {
                source.seek(rows[from]);
                target.addAll(source.page(), source.firstRow(), rows, from, to);
            } else {
                hold(held, to - from, target);
            }
            from = to;
        }
    }

    private void hold(DataPage page, int rows, ChunkEncoder target) {
        heldRows += rows;
        if (heldRows < page.rows()) {
            target.promise(1 + (long) page.encoded().bytes().length * heldRows / page.rows());
            return;
        }
        target.addPlainPage(page);
        copiedPages++;
        letGo(target);
    }

    @Override
    public int rowsAwaited() {
        return held == null ? 0 : held.rows() - heldRows;
    }

    @Override
    public void release(ChunkEncoder target) throws IOException {
        if (held != null) {
            source.seek(source.firstRow());
            target.addAll(source.page(), 0, IntStream.range(0, heldRows).toArray(), 0, heldRows);
            letGo(target);
        }
    }

    private void letGo(ChunkEncoder target) {
        held = null;
        heldRows = 0;
        target.promise(0);
    }

    /** Whether the current page is of the kind that Winnow writes, and wholly valid. */
    private boolean isCopyable() {
        PageHeader header = source.header();
        if (header.getType() != PageType.DATA_PAGE || leaf.storage().hasLayoutOf(Storage.BOOLEAN)) {
            return false;
        }
        DataPageHeader data = header.getData_page_header();
        return data.getEncoding() == Encoding.PLAIN
                && (leaf.present() == 0 || data.getDefinition_level_encoding() == Encoding.RLE)
                && (!leaf.isList() || data.getRepetition_level_encoding() == Encoding.RLE)
                && hasUsualSize(
                        source.endRow() - source.firstRow(), data.getNum_values(), header.getUncompressed_page_size())
                && valid.containsAll(source.firstRow(), source.endRow());
    }

    /** Smaller pages would keep a file fragmented, and larger ones would cost its readers memory. */
    private static boolean hasUsualSize(int rows, int entries, int bytes) {
        double share = Math.max((double) entries / OpenPage.MAX_ENTRIES, (double) bytes / OpenPage.MAX_VALUE_BYTES);
        return rows <= OpenPage.MAX_ROWS && share <= 2 && (share >= 0.5 || rows * 2 >= OpenPage.MAX_ROWS);
    }

    /** The page is decoded, and so checked, unless it has a CRC and an index describes it. Null if it is padded. */
    private @Nullable DataPage load() throws IOException {
        if (index == null) {
            index = indexReader.read();
        }
        PageHeader stored = source.header();
        int entries = stored.getData_page_header().getNum_values();
        Optional<PageIndex.Summary> known = stored.isSetCrc() ? index.of(source.pageNumber()) : Optional.empty();
        if (known.isEmpty()) {
            source.seek(source.firstRow());
            if (source.page().padded) {
                return null;
            }
        }
        PageIndex.Summary summary = known.orElseGet(() -> summarize(source.page().values, entries));
        byte[] body = source.body();
        int size = stored.getCompressed_page_size();
        PageHeader header = EncodedPage.dataHeader(entries, Encoding.PLAIN)
                .setUncompressed_page_size(stored.getUncompressed_page_size())
                .setCompressed_page_size(size)
                .setCrc(stored.isSetCrc() ? stored.getCrc() : EncodedPage.crc(body, 0, size));
        int rows = source.endRow() - source.firstRow();
        return new DataPage(
                EncodedPage.of(header, body), Encoding.PLAIN, rows, entries, summary.nulls(), summary.bounds());
    }

    private static PageIndex.Summary summarize(Values values, int entries) {
        return new PageIndex.Summary(entries - values.count, Extremes.of(values));
    }

    @Override
    public int seek(int row) throws IOException {
        return source.seek(row);
    }

    @Override
    public DecodedPage page() {
        return source.page();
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

    @Override
    public int copiedPages() {
        return copiedPages;
    }
}
