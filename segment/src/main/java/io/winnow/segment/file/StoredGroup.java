package io.winnow.segment.file;

import io.winnow.segment.column.ChunkCodec;
import io.winnow.segment.column.ChunkEncoder;
import io.winnow.segment.column.ChunkSource;
import io.winnow.segment.column.ColumnSource;
import io.winnow.segment.column.ConstantSource;
import io.winnow.segment.column.Conversion;
import io.winnow.segment.column.ConvertedSource;
import io.winnow.segment.column.EncodedChunk;
import io.winnow.segment.column.FormatException;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.column.PageCompressor;
import io.winnow.segment.column.PageCopier;
import io.winnow.segment.column.PageIndex;
import io.winnow.segment.column.SplitRowsSource;
import io.winnow.segment.column.StoredChunk;
import io.winnow.segment.column.Thrift;
import io.winnow.spi.data.Codec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.roaringbitmap.RoaringBitmap;

/** A row group of an open file. */
public final class StoredGroup {
    private final FileBytes bytes;
    private final ColumnLookup schema;
    private final RowGroup group;
    private final int firstDocId;
    private final Writer writer;

    StoredGroup(FileBytes bytes, ColumnLookup schema, RowGroup group, int firstDocId, Writer writer) {
        this.bytes = bytes;
        this.schema = schema;
        this.group = group;
        this.firstDocId = firstDocId;
        this.writer = writer;
    }

    public int firstDocId() {
        return firstDocId;
    }

    public int rows() {
        return (int) group.getNum_rows();
    }

    public int endDocId() {
        return firstDocId + rows();
    }

    /** Where its first page starts. */
    public long offset() {
        ColumnMetaData first = group.getColumns().get(0).getMeta_data();
        return first.getDictionary_page_offset() > 0 ? first.getDictionary_page_offset() : first.getData_page_offset();
    }

    public long uncompressedBytes() {
        return group.getTotal_byte_size();
    }

    /** Stored bytes of those of the columns that the file has. */
    public long compressedBytes(List<Leaf> leaves) throws FormatException {
        long total = 0;
        for (Leaf leaf : leaves) {
            total += meta(leaf).map(ColumnMetaData::getTotal_compressed_size).orElse(0L);
        }
        return total;
    }

    /** Other writers' chunks may lack CRCs or indexes, or follow other rules for statistics. */
    public boolean isCopyable(List<Leaf> leaves, Codec codec) throws FormatException {
        boolean copyable = writer == Writer.WINNOW && !schema.needsConversion();
        for (Leaf leaf : leaves) {
            copyable = copyable
                    && meta(leaf).map(meta -> ChunkCodec.isStated(codec, meta)).orElse(true);
        }
        return copyable;
    }

    /** Empty if the file lacks the column. */
    public Optional<ColumnMetaData> meta(Leaf leaf) throws FormatException {
        return schema.find(leaf)
                .map(match -> group.getColumns().get(match.chunk()).getMeta_data());
    }

    public List<ColumnSource> open(List<Leaf> leaves) throws IOException {
        List<ColumnSource> sources = new ArrayList<>();
        for (Leaf leaf : leaves) {
            sources.add(open(leaf));
        }
        return sources;
    }

    /** The size of each column before compression, which is 0 if the file lacks it. */
    public long[] columnBytes(List<Leaf> leaves) throws FormatException {
        long[] sizes = new long[leaves.size()];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = meta(leaves.get(i))
                    .map(ColumnMetaData::getTotal_uncompressed_size)
                    .orElse(0L);
        }
        return sizes;
    }

    /**
     * As {@link #open}, for sources that hand whole pages on to an output where they can.
     *
     * @param valid doc ids in the file. Exactly those of this group must be copied from the sources
     */
    public List<ColumnSource> openToCopy(List<Leaf> leaves, Codec codec, RoaringBitmap valid) throws IOException {
        List<ColumnSource> sources = new ArrayList<>();
        for (Leaf leaf : leaves) {
            ColumnLookup.Match match = schema.find(leaf).orElse(null);
            ColumnSource source = match == null ? new ConstantSource(leaf) : open(match);
            if (match != null && source instanceof ChunkSource pages && hasCodec(match, codec)) {
                source = new PageCopier(
                        pages,
                        leaf,
                        (from, to) -> valid.rangeCardinality(firstDocId + from, firstDocId + to) == to - from,
                        () -> pageIndex(leaf, match));
            }
            sources.add(source);
        }
        return sources;
    }

    private boolean hasCodec(ColumnLookup.Match match, Codec codec) {
        ColumnMetaData meta = group.getColumns().get(match.chunk()).getMeta_data();
        return writer == Writer.WINNOW ? ChunkCodec.isStated(codec, meta) : ChunkCodec.suitsUnstated(codec, meta);
    }

    private PageIndex pageIndex(Leaf leaf, ColumnLookup.Match match) throws IOException {
        ColumnChunk chunk = group.getColumns().get(match.chunk());
        if (!chunk.isSetColumn_index_offset()
                || !writer.hasSoundBounds(match.stored().storage(), leaf.storage())) {
            return PageIndex.NONE;
        }
        try {
            return PageIndex.read(
                    stored(leaf, chunk), bytes.read(chunk.getColumn_index_offset(), chunk.getColumn_index_length()));
        } catch (FormatException unusable) {
            // The rows need no index. Damage to the pages themselves is met again when they are decoded.
            return PageIndex.NONE;
        }
    }

    private ColumnSource open(Leaf leaf) throws IOException {
        Optional<ColumnLookup.Match> match = schema.find(leaf);
        return match.isPresent() ? open(match.get()) : new ConstantSource(leaf);
    }

    private ColumnSource open(ColumnLookup.Match match) throws IOException {
        ColumnChunk chunk = group.getColumns().get(match.chunk());
        Leaf leaf = match.stored();
        ColumnSource source = leaf.isForeign() ? openForeign(leaf, chunk) : new ChunkSource(stored(leaf, chunk));
        Conversion conversion = match.conversion();
        return conversion == null ? source : new ConvertedSource(source, conversion);
    }

    /** Goes by the page headers alone, as every reader can: few writers' offset indexes are ever put to the test. */
    private ColumnSource openForeign(Leaf leaf, ColumnChunk chunk) throws FormatException {
        if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
            throw new FormatException("its column " + leaf.name() + " is stored in another file");
        }
        ColumnMetaData meta = chunk.getMeta_data();
        // Some writers state a dictionary at 0 for a chunk that has none.
        if (meta.getDictionary_page_offset() == 0) {
            meta.unsetDictionary_page_offset();
        }
        bytes.checkRange(StoredChunk.start(meta), meta.getTotal_compressed_size());
        StoredChunk stored = new StoredChunk(leaf, bytes, meta, rows(), null);
        return leaf.isList() ? new SplitRowsSource(stored) : new ChunkSource(stored);
    }

    /** Loads the chunks without decoding them. Only those of added and widened columns are encoded. */
    public EncodedGroup copy(List<Leaf> leaves, Codec codec, Crew crew) throws IOException {
        EncodedChunk[] chunks = new EncodedChunk[leaves.size()];
        crew.forEach(columnBytes(leaves), i -> chunks[i] = copy(leaves.get(i), codec));
        return new EncodedGroup(rows(), List.of(chunks));
    }

    private EncodedChunk copy(Leaf leaf, Codec codec) throws IOException {
        ColumnLookup.Match match = schema.find(leaf).orElse(null);
        if (match == null || match.conversion() != null) {
            return encode(leaf, codec);
        }
        ColumnChunk chunk = group.getColumns().get(match.chunk());
        return stored(leaf, chunk).copy(bytes.read(chunk.getColumn_index_offset(), chunk.getColumn_index_length()));
    }

    private EncodedChunk encode(Leaf leaf, Codec codec) throws IOException {
        ColumnSource source = open(leaf);
        ChunkEncoder encoder = new ChunkEncoder(leaf, new PageCompressor(codec));
        for (int row = 0; row < rows(); row++) {
            int place = source.seek(row);
            encoder.add(source.page(), place);
        }
        source.finish();
        return encoder.snapshot();
    }

    private StoredChunk stored(Leaf leaf, ColumnChunk chunk) throws IOException {
        ColumnMetaData meta = chunk.getMeta_data();
        bytes.checkRange(StoredChunk.start(meta), meta.getTotal_compressed_size());
        OffsetIndex offsetIndex = null;
        if (chunk.isSetOffset_index_offset()) {
            byte[] index = bytes.read(chunk.getOffset_index_offset(), chunk.getOffset_index_length());
            offsetIndex = Thrift.parse("an offset index", new ByteArrayInputStream(index), Util::readOffsetIndex);
        }
        return new StoredChunk(leaf, bytes, meta, rows(), offsetIndex);
    }
}
