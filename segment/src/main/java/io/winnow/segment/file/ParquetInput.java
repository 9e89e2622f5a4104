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

/** An open segment file with its footer parsed and checked. */
public final class ParquetInput implements Closeable {
    private static final int TRAILER_BYTES = Integer.BYTES + ParquetOutput.MAGIC.length;

    private final FileBytes bytes;
    private final List<StoredGroup> groups = new ArrayList<>();
    private final int rows;

    private ParquetInput(FileBytes bytes) throws IOException {
        this.bytes = bytes;
        FileMetaData footer = readFooter(bytes);
        FileSchema schema = new FileSchema(footer.getSchema());
        boolean ours = ParquetOutput.CREATED_BY.equals(footer.getCreated_by());
        long total = 0;
        for (RowGroup group : footer.getRow_groups()) {
            if (group.getNum_rows() < 0 || group.getNum_rows() > Integer.MAX_VALUE - total) {
                throw new FormatException("it has more rows than doc ids can count");
            }
            if (group.getColumnsSize() != schema.leafCount()) {
                throw new FormatException("a row group does not have the columns of the schema");
            }
            if (group.getNum_rows() > 0) {
                groups.add(new StoredGroup(bytes, schema, group, (int) total, ours));
            }
            total += group.getNum_rows();
        }
        if (total != footer.getNum_rows()) {
            throw new FormatException("its footer states " + footer.getNum_rows() + " rows, its row groups " + total);
        }
        this.rows = (int) total;
    }

    public static ParquetInput open(Path path) throws IOException {
        FileChannel channel = FileChannel.open(path);
        try {
            return new ParquetInput(new FileBytes(channel));
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private static FileMetaData readFooter(FileBytes bytes) throws IOException {
        byte[] magic = ParquetOutput.MAGIC;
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
