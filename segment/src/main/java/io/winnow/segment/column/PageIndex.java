package io.winnow.segment.column;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * What a stored chunk's indexes say of its data pages, which lets one be copied unseen. Headers and indexes have no
 * CRC, so they are believed only if they agree with each other and with the footer.
 */
public final class PageIndex {
    /** Knows no page. */
    public static final PageIndex NONE = new PageIndex(List.of());

    private final List<Summary> pages;

    /** As in {@link DataPage}. */
    record Summary(int nulls, @Nullable Bounds bounds) {}

    private PageIndex(List<Summary> pages) {
        this.pages = pages;
    }

    Optional<Summary> of(int page) {
        return page < pages.size() ? Optional.of(pages.get(page)) : Optional.empty();
    }

    public static PageIndex read(StoredChunk chunk, byte[] columnIndex) throws IOException {
        ColumnIndex index =
                Thrift.parse("a column index", new ByteArrayInputStream(columnIndex), Util::readColumnIndex);
        List<Integer> entries = entriesOfPages(chunk);
        int count = entries.size();
        if (index.getNull_pagesSize() != count
                || index.getNull_countsSize() != count
                || index.getMin_valuesSize() != count
                || index.getMax_valuesSize() != count) {
            return NONE;
        }
        List<Summary> pages = new ArrayList<>();
        for (int page = 0; page < count; page++) {
            long nulls = index.getNull_counts().get(page);
            boolean allNull = index.getNull_pages().get(page);
            Bounds bounds = allNull ? null : bounds(chunk.leaf().storage(), index, page);
            if (nulls < 0 || nulls > entries.get(page) || (bounds == null) != (nulls == entries.get(page))) {
                return NONE;
            }
            pages.add(new Summary((int) nulls, bounds));
        }
        return new PageIndex(pages);
    }

    /** Empty unless the headers add up to what the offset index and the footer state. */
    private static List<Integer> entriesOfPages(StoredChunk chunk) throws IOException {
        List<Integer> entries = new ArrayList<>();
        List<Long> positions = new ArrayList<>();
        long uncompressed = 0;
        int plainPages = 0;
        PageScanner scanner = new PageScanner(chunk);
        while (scanner.next()) {
            uncompressed += scanner.uncompressedSize();
            if (scanner.header().getType() == PageType.DATA_PAGE) {
                entries.add(scanner.entries());
                positions.add(scanner.position());
                plainPages += scanner.header().getData_page_header().getEncoding() == Encoding.PLAIN ? 1 : 0;
            }
        }
        ColumnMetaData meta = chunk.meta();
        OffsetIndex offsets = chunk.offsetIndex();
        boolean agree = offsets != null
                && offsets.getPage_locations().stream()
                        .map(page -> page.getOffset())
                        .toList()
                        .equals(positions)
                && uncompressed == meta.getTotal_uncompressed_size()
                && entries.stream().mapToLong(Integer::longValue).sum() == meta.getNum_values()
                && meta.isSetEncoding_stats()
                && meta.getEncoding_stats()
                        .contains(new PageEncodingStats(PageType.DATA_PAGE, Encoding.PLAIN, plainPages));
        return agree ? entries : List.of();
    }

    /** Null if they cannot be bounds of the type. An index does not say which strings it shortened. */
    private static @Nullable Bounds bounds(Storage storage, ColumnIndex index, int page) {
        byte[] min = bytes(index.getMin_values().get(page));
        byte[] max = bytes(index.getMax_values().get(page));
        if ((storage.width > 0 && (min.length != storage.width || max.length != storage.width))
                || storage.compare(min, max) > 0) {
            return null;
        }
        Bounds bounds = Bounds.of(storage, min, max);
        return storage.width > 0 ? bounds : new Bounds(bounds.min(), false, bounds.max(), false);
    }

    private static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }
}
