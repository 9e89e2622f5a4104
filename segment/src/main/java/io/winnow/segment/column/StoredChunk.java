package io.winnow.segment.column;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.jspecify.annotations.Nullable;

/**
 * Where one column of a row group can be read.
 *
 * @param offsetIndex lets the pages of a list be passed over without decoding them to count their rows
 */
public record StoredChunk(
        Leaf leaf,
        ByteSource source,
        ColumnMetaData meta,
        int rows,
        @Nullable OffsetIndex offsetIndex) {
    /** The position of the first page. */
    public static long start(ColumnMetaData meta) {
        return meta.isSetDictionary_page_offset() ? meta.getDictionary_page_offset() : meta.getData_page_offset();
    }

    /** Loads the pages as they are, after checking their CRCs and that they agree with the offset index. */
    public EncodedChunk copy(byte[] columnIndex) throws IOException {
        OffsetIndex index = requireNonNull(offsetIndex);
        List<PageLocation> locations = index.getPage_locations();
        List<byte[]> pages = new ArrayList<>();
        int dataPages = 0;
        long entries = 0;
        PageScanner scanner = new PageScanner(this);
        while (scanner.next()) {
            if (scanner.isData()) {
                PageLocation location = dataPages < locations.size() ? locations.get(dataPages) : null;
                if (location == null
                        || location.getOffset() != scanner.position()
                        || (!leaf.isList() && location.getFirst_row_index() != entries)) {
                    throw scanner.damage("the offset index does not match the pages");
                }
                dataPages++;
                entries += scanner.entries();
            }
            pages.add(scanner.readWholePage());
        }
        if (dataPages != locations.size() || entries != meta.getNum_values() || (!leaf.isList() && entries != rows)) {
            throw scanner.damage("the pages do not hold the values that the footer states");
        }
        long start = start(meta);
        return new EncodedChunk(
                EncodedChunk.shift(meta, -start).setPath_in_schema(leaf.path()),
                pages,
                columnIndex,
                EncodedChunk.shift(index, -start));
    }
}
