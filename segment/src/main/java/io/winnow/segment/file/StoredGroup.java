package io.winnow.segment.file;

import io.winnow.segment.column.ChunkEncoder;
import io.winnow.segment.column.ChunkSource;
import io.winnow.segment.column.ColumnSource;
import io.winnow.segment.column.ConstantSource;
import io.winnow.segment.column.Conversion;
import io.winnow.segment.column.ConvertedSource;
import io.winnow.segment.column.DecodedPage;
import io.winnow.segment.column.EncodedChunk;
import io.winnow.segment.column.FormatException;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.column.PageCompressor;
import io.winnow.segment.column.SplitRowsSource;
import io.winnow.segment.column.StoredChunk;
import io.winnow.segment.column.Thrift;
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

/** A row group of an open file. */
public final class StoredGroup {
    private final FileBytes bytes;
    private final ColumnLookup schema;
    private final RowGroup group;
    private final int firstDocId;
    private final boolean writtenByWinnow;

    StoredGroup(FileBytes bytes, ColumnLookup schema, RowGroup group, int firstDocId, boolean writtenByWinnow) {
        this.bytes = bytes;
        this.schema = schema;
        this.group = group;
        this.firstDocId = firstDocId;
        this.writtenByWinnow = writtenByWinnow;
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
    public boolean isCopyable() {
        return writtenByWinnow && !schema.needsConversion();
    }

    /** Empty if the file lacks the column. */
    public Optional<ColumnMetaData> meta(Leaf leaf) throws FormatException {
        return find(leaf).map(ColumnChunk::getMeta_data);
    }

    public List<ColumnSource> open(List<Leaf> leaves) throws IOException {
        List<ColumnSource> sources = new ArrayList<>();
        for (Leaf leaf : leaves) {
            Optional<ColumnLookup.Match> match = schema.find(leaf);
            sources.add(match.isPresent() ? open(match.get()) : new ConstantSource(leaf));
        }
        return sources;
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

    /** Loads the chunks without decoding them. Only those of added columns are encoded. */
    public EncodedGroup copy(List<Leaf> leaves) throws IOException {
        List<EncodedChunk> chunks = new ArrayList<>();
        for (Leaf leaf : leaves) {
            ColumnChunk chunk = find(leaf).orElse(null);
            if (chunk == null) {
                chunks.add(constant(leaf));
            } else {
                byte[] columnIndex = bytes.read(chunk.getColumn_index_offset(), chunk.getColumn_index_length());
                chunks.add(stored(leaf, chunk).copy(columnIndex));
            }
        }
        return new EncodedGroup(rows(), chunks);
    }

    private EncodedChunk constant(Leaf leaf) {
        DecodedPage value = new ConstantSource(leaf).page();
        ChunkEncoder encoder = new ChunkEncoder(leaf, new PageCompressor());
        for (int row = 0; row < rows(); row++) {
            encoder.add(value, 0);
        }
        return encoder.snapshot();
    }

    private Optional<ColumnChunk> find(Leaf leaf) throws FormatException {
        return schema.find(leaf).map(match -> group.getColumns().get(match.chunk()));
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
