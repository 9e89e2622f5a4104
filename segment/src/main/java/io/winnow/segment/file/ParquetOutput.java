package io.winnow.segment.file;

import io.winnow.segment.column.EncodedChunk;
import io.winnow.segment.column.Leaf;
import io.winnow.segment.column.Thrift;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes whole row groups to a stream, and knows to the byte how large the finished file would be. */
public final class ParquetOutput {
    static final byte[] MAGIC = {'P', 'A', 'R', '1'};
    /** The version is that of the file layout, not of the product. */
    static final String CREATED_BY = "winnow version 1.0.0";

    private final List<Leaf> leaves;
    private final Map<String, String> metadata;
    private final List<PlacedGroup> groups = new ArrayList<>();
    private long position = MAGIC.length;
    private long rows;

    public ParquetOutput(List<Leaf> leaves) {
        this(leaves, Map.of());
    }

    public ParquetOutput(List<Leaf> leaves, Map<String, String> metadata) {
        this.leaves = leaves;
        this.metadata = new TreeMap<>(metadata);
    }

    public long rows() {
        return rows;
    }

    /** The size of the file if it were finished after this group. */
    public long sizeWith(EncodedGroup group) {
        List<PlacedGroup> all = new ArrayList<>(groups);
        all.add(place(group));
        long end = position + group.bytes();
        return end + tail(all, end).stream().mapToLong(part -> part.length).sum();
    }

    /** Every call must be given the same stream, which holds nothing else. */
    public void write(EncodedGroup group, OutputStream out) throws IOException {
        drain(append(group), out);
    }

    /** Counts a group as written, and returns the bytes that the caller must {@link #drain} before any others. */
    public List<byte[]> append(EncodedGroup group) {
        List<byte[]> parts = new ArrayList<>();
        if (groups.isEmpty()) {
            parts.add(MAGIC);
        }
        group.chunks().forEach(chunk -> parts.addAll(chunk.pages()));
        groups.add(place(group));
        position += group.bytes();
        rows += group.rows();
        return parts;
    }

    /** Writes the parts and empties the list, so that whoever still holds it holds no pages. */
    public static void drain(List<byte[]> parts, OutputStream out) throws IOException {
        for (byte[] part : parts) {
            out.write(part);
        }
        parts.clear();
    }

    /** Writes the page indexes and the footer, and returns the size of the file. */
    public long finish(OutputStream out) throws IOException {
        if (groups.isEmpty()) {
            out.write(MAGIC);
        }
        long size = position;
        for (byte[] part : tail(groups, position)) {
            out.write(part);
            size += part.length;
        }
        out.flush();
        return size;
    }

    private PlacedGroup place(EncodedGroup group) {
        List<PlacedChunk> chunks = new ArrayList<>();
        long offset = position;
        for (EncodedChunk chunk : group.chunks()) {
            byte[] offsetIndex = Thrift.bytes(chunk.offsetIndexAt(offset), Util::writeOffsetIndex);
            chunks.add(new PlacedChunk(chunk.metaAt(offset), chunk.columnIndex(), offsetIndex));
            offset += chunk.bytes();
        }
        return new PlacedGroup(group.rows(), position, group.bytes(), chunks);
    }

    /** All that follows the last page: the column indexes, the offset indexes and the footer. */
    private List<byte[]> tail(List<PlacedGroup> all, long start) {
        List<byte[]> parts = new ArrayList<>();
        List<byte[]> offsetIndexes = new ArrayList<>();
        long columnIndexAt = start;
        long offsetIndexAt = start
                + all.stream()
                        .flatMap(group -> group.chunks().stream())
                        .mapToLong(chunk -> chunk.columnIndex().length)
                        .sum();
        List<RowGroup> rowGroups = new ArrayList<>();
        for (PlacedGroup group : all) {
            List<ColumnChunk> columns = new ArrayList<>();
            long uncompressed = 0;
            for (PlacedChunk chunk : group.chunks()) {
                ColumnChunk column = new ColumnChunk(0)
                        .setMeta_data(chunk.meta())
                        .setOffset_index_offset(offsetIndexAt)
                        .setOffset_index_length(chunk.offsetIndex().length);
                if (chunk.columnIndex().length > 0) {
                    column.setColumn_index_offset(columnIndexAt).setColumn_index_length(chunk.columnIndex().length);
                }
                columns.add(column);
                parts.add(chunk.columnIndex());
                offsetIndexes.add(chunk.offsetIndex());
                columnIndexAt += chunk.columnIndex().length;
                offsetIndexAt += chunk.offsetIndex().length;
                uncompressed += chunk.meta().getTotal_uncompressed_size();
            }
            rowGroups.add(new RowGroup(columns, uncompressed, group.rows())
                    .setFile_offset(group.position())
                    .setTotal_compressed_size(group.bytes()));
        }
        parts.addAll(offsetIndexes);
        byte[] footer = Thrift.bytes(footer(rowGroups), Util::writeFileMetaData);
        parts.add(footer);
        parts.add(ByteBuffer.allocate(Integer.BYTES + MAGIC.length)
                .putInt(Integer.reverseBytes(footer.length))
                .put(MAGIC)
                .array());
        return parts;
    }

    private FileMetaData footer(List<RowGroup> rowGroups) {
        List<SchemaElement> schema = new ArrayList<>();
        long fields = leaves.stream().map(leaf -> leaf.path().get(0)).distinct().count();
        schema.add(new SchemaElement("table").setNum_children((int) fields));
        leaves.forEach(leaf -> schema.addAll(leaf.schema()));
        long totalRows = rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum();
        FileMetaData footer = new FileMetaData(1, schema, totalRows, rowGroups);
        metadata.forEach((key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
        return footer.setCreated_by(CREATED_BY)
                .setColumn_orders(Collections.nCopies(leaves.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    }

    private record PlacedGroup(int rows, long position, long bytes, List<PlacedChunk> chunks) {}

    private record PlacedChunk(ColumnMetaData meta, byte[] columnIndex, byte[] offsetIndex) {}
}
