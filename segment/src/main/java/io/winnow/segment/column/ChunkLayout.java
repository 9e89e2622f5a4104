package io.winnow.segment.column;

import io.winnow.spi.data.Codec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Puts pages together as a chunk, and derives its statistics and page indexes from theirs. */
final class ChunkLayout {
    private ChunkLayout() {}

    static EncodedChunk assemble(Leaf leaf, Codec codec, @Nullable EncodedPage dictionary, List<DataPage> pages) {
        List<byte[]> pieces = new ArrayList<>();
        ColumnMetaData meta = ChunkCodec.state(codec, new ColumnMetaData())
                .setType(leaf.storage().type)
                .setPath_in_schema(leaf.path())
                .setStatistics(statistics(leaf.storage(), pages));
        Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
        long offset = 0;
        long uncompressed = 0;
        if (dictionary != null) {
            pieces.add(dictionary.bytes());
            meta.setDictionary_page_offset(0);
            meta.addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
            encodings.add(Encoding.PLAIN);
            offset = dictionary.bytes().length;
            uncompressed = dictionary.uncompressedSize();
        }
        meta.setData_page_offset(offset);
        Map<Encoding, Integer> pagesByEncoding = new EnumMap<>(Encoding.class);
        List<PageLocation> locations = new ArrayList<>();
        long rows = 0;
        long entries = 0;
        for (DataPage page : pages) {
            byte[] bytes = page.encoded().bytes();
            pieces.add(bytes);
            locations.add(new PageLocation(offset, bytes.length, rows));
            pagesByEncoding.merge(page.encoding(), 1, Integer::sum);
            offset += bytes.length;
            uncompressed += page.encoded().uncompressedSize();
            rows += page.rows();
            entries += page.entries();
        }
        pagesByEncoding.forEach((encoding, count) ->
                meta.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, encoding, count)));
        encodings.addAll(pagesByEncoding.keySet());
        meta.setEncodings(List.copyOf(encodings))
                .setNum_values(entries)
                .setTotal_compressed_size(offset)
                .setTotal_uncompressed_size(uncompressed);
        return new EncodedChunk(meta, pieces, columnIndex(leaf.storage(), pages), new OffsetIndex(locations));
    }

    /** Engines sort NaN above every number, so bounds that left one out would make their filters miss rows. */
    private static Statistics statistics(Storage storage, List<DataPage> pages) {
        Statistics statistics = new Statistics();
        Bounds all = null;
        long nulls = 0;
        boolean unbounded = false;
        for (DataPage page : pages) {
            nulls += page.nulls();
            unbounded |= page.isUnbounded();
            Bounds bounds = page.bounds();
            if (bounds != null) {
                all = all == null ? bounds : all.union(storage, bounds);
            }
        }
        if (all != null && !unbounded) {
            statistics
                    .setMin_value(all.min())
                    .setIs_min_value_exact(all.minExact())
                    .setMax_value(all.max())
                    .setIs_max_value_exact(all.maxExact());
        }
        return statistics.setNull_count(nulls);
    }

    /** Empty for a chunk with a NaN: a column index must bound every page that has a value. */
    private static byte[] columnIndex(Storage storage, List<DataPage> pages) {
        ColumnIndex index = new ColumnIndex();
        boolean ascending = true;
        boolean descending = true;
        Bounds previous = null;
        for (DataPage page : pages) {
            if (page.isUnbounded()) {
                return new byte[0];
            }
            Bounds bounds = page.bounds();
            index.addToNull_pages(bounds == null);
            index.addToNull_counts(page.nulls());
            index.addToMin_values(ByteBuffer.wrap(bounds == null ? new byte[0] : bounds.min()));
            index.addToMax_values(ByteBuffer.wrap(bounds == null ? new byte[0] : bounds.max()));
            if (bounds == null) {
                continue;
            }
            if (previous != null) {
                int minStep = storage.compare(bounds.min(), previous.min());
                int maxStep = storage.compare(bounds.max(), previous.max());
                ascending &= Math.min(minStep, maxStep) >= 0;
                descending &= Math.max(minStep, maxStep) <= 0;
            }
            previous = bounds;
        }
        BoundaryOrder otherwise = descending ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED;
        index.setBoundary_order(ascending ? BoundaryOrder.ASCENDING : otherwise);
        return Thrift.bytes(index, Util::writeColumnIndex);
    }
}
