package io.winnow.segment.file;

import io.winnow.segment.column.FormatException;
import io.winnow.segment.column.Thrift;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** An open Parquet file with its footer parsed and checked. */
public final class ParquetInput implements Closeable {
    private static final int TRAILER_BYTES = Integer.BYTES + ParquetOutput.MAGIC.length;

    private static final byte[] ENCRYPTED_MAGIC = {'P', 'A', 'R', 'E'};

    private final FileBytes bytes;
    private final List<StoredGroup> groups = new ArrayList<>();
    private final int rows;
    private final FileMetaData footer;

    private ParquetInput(FileBytes bytes, ColumnLookup.Factory lookup) throws IOException {
        this.bytes = bytes;
        this.footer = readFooter(bytes);
        if (footer.isSetEncryption_algorithm()) {
            throw new FormatException("it is encrypted");
        }
        ColumnLookup schema = lookup.of(footer.getSchema());
        Writer writer = Writer.of(footer);
        long total = 0;
        for (RowGroup group : footer.getRow_groups()) {
            if (group.getNum_rows() < 0 || group.getNum_rows() > Integer.MAX_VALUE - total) {
                throw new FormatException("it has more rows than doc ids can count");
            }
            if (group.getColumnsSize() != schema.leafCount()) {
                throw new FormatException("a row group does not have the columns of the schema");
            }
            if (group.getNum_rows() > 0) {
                groups.add(new StoredGroup(bytes, schema, group, (int) total, writer));
            }
            total += group.getNum_rows();
        }
        if (total != footer.getNum_rows()) {
            throw new FormatException("its footer states " + footer.getNum_rows() + " rows, its row groups " + total);
        }
        this.rows = (int) total;
    }

    /** Opens a segment, whose columns are found by field id. */
    public static ParquetInput open(Path path) throws IOException {
        return open(path, ColumnsById::new);
    }

    public static ParquetInput open(Path path, ColumnLookup.Factory lookup) throws IOException {
        FileChannel channel = FileChannel.open(path);
        try {
            return new ParquetInput(new FileBytes(channel), lookup);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private static FileMetaData readFooter(FileBytes bytes) throws IOException {
        byte[] magic = ParquetOutput.MAGIC;
        if (bytes.size() >= magic.length
                && Arrays.equals(bytes.read(bytes.size() - magic.length, magic.length), ENCRYPTED_MAGIC)) {
            throw new FormatException("it is encrypted");
        }
        if (bytes.size() < magic.length + TRAILER_BYTES
                || !Arrays.equals(bytes.read(bytes.size() - magic.length, magic.length), magic)) {
            throw new FormatException("it is not a Parquet file, or it is cut short");
        }
        long end = bytes.size() - TRAILER_BYTES;
        int length = Integer.reverseBytes(
                ByteBuffer.wrap(bytes.read(end, Integer.BYTES)).getInt());
        ByteArrayInputStream footer = new ByteArrayInputStream(bytes.read(end - length, length));
        // The limit keeps a damaged count from being allocated.
        return Thrift.parse("its footer", footer, in -> Util.readFileMetaData(in, Math.max(1, length)));
    }

    public FileMetaData footer() {
        return footer;
    }

    public int rows() {
        return rows;
    }

    /** The row groups that have rows, in order. */
    public List<StoredGroup> groups() {
        return Collections.unmodifiableList(groups);
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
