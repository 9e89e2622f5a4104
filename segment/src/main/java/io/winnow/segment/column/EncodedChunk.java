package io.winnow.segment.column;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;

/**
 * One column of a row group, in memory and ready to be written. Offsets count from the chunk's first byte. Nobody
 * changes the metadata or the arrays.
 *
 * @param pages headers and bodies, in file order
 * @param columnIndex serialized, and empty if the chunk has none
 */
public record EncodedChunk(ColumnMetaData meta, List<byte[]> pages, byte[] columnIndex, OffsetIndex offsetIndex) {
    public long bytes() {
        return meta.getTotal_compressed_size();
    }

    public ColumnMetaData metaAt(long position) {
        return shift(meta, position);
    }

    public OffsetIndex offsetIndexAt(long position) {
        return shift(offsetIndex, position);
    }

    /** Lets the chunk be read again without a file. */
    public StoredChunk stored(Leaf leaf, int rows) {
        NavigableMap<Long, byte[]> byOffset = new TreeMap<>();
        long offset = 0;
        for (byte[] page : pages) {
            byOffset.put(offset, page);
            offset += page.length;
        }
        ByteSource source = (position, target, length) -> {
            for (int done = 0; done < length; ) {
                Map.Entry<Long, byte[]> page = requireNonNull(byOffset.floorEntry(position + done));
                int from = (int) (position + done - page.getKey());
                int count = Math.min(length - done, page.getValue().length - from);
                Objects.checkIndex(from, page.getValue().length);
                System.arraycopy(page.getValue(), from, target, done, count);
                done += count;
            }
        };
        return new StoredChunk(leaf, source, meta, rows, offsetIndex);
    }

    static ColumnMetaData shift(ColumnMetaData meta, long distance) {
        ColumnMetaData shifted = meta.deepCopy().setData_page_offset(meta.getData_page_offset() + distance);
        return meta.isSetDictionary_page_offset()
                ? shifted.setDictionary_page_offset(meta.getDictionary_page_offset() + distance)
                : shifted;
    }

    static OffsetIndex shift(OffsetIndex index, long distance) {
        OffsetIndex shifted = index.deepCopy();
        shifted.getPage_locations().forEach(page -> page.setOffset(page.getOffset() + distance));
        return shifted;
    }
}
