package io.winnow.compact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** Writes a file of one leaf page by page, for the layouts that DuckDB never writes. */
final class RawFile {
    private RawFile() {}

    /** Levels are digits, and are left empty where the column has none. Values are plain, in 32-bit words. */
    record Page(String repetitions, String definitions, int entries, int... words) {}

    /** @param path from the top-level field down to the leaf */
    static void write(Path file, int rows, List<SchemaElement> path, Page... pages) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write("PAR1".getBytes(UTF_8));
        long entries = 0;
        for (Page page : pages) {
            ByteBuffer body = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);
            addLevels(page.repetitions(), body);
            addLevels(page.definitions(), body);
            IntStream.of(page.words()).forEach(body::putInt);
            Util.writePageHeader(
                    new PageHeader(PageType.DATA_PAGE, body.position(), body.position())
                            .setData_page_header(
                                    new DataPageHeader(page.entries(), Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
                    out);
            out.write(body.array(), 0, body.position());
            entries += page.entries();
        }
        long size = out.size() - 4;
        List<String> names = path.stream().map(SchemaElement::getName).toList();
        ColumnMetaData meta = new ColumnMetaData(
                path.get(path.size() - 1).getType(),
                List.of(Encoding.PLAIN),
                names,
                CompressionCodec.UNCOMPRESSED,
                entries,
                size,
                size,
                4);
        List<SchemaElement> schema = new ArrayList<>(List.of(new SchemaElement("root").setNum_children(1)));
        schema.addAll(path);
        RowGroup group = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(meta)), size, rows);
        Util.writeFileMetaData(new FileMetaData(1, schema, rows, List.of(group)), out);
        out.write(ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt((int) (out.size() - 4 - size))
                .array());
        out.write("PAR1".getBytes(UTF_8));
        Files.write(file, out.toByteArray());
    }

    /** Each level is a run of its own. */
    private static void addLevels(String levels, ByteBuffer body) {
        if (!levels.isEmpty()) {
            body.putInt(levels.length() * 2);
            levels.chars().forEach(level -> body.put((byte) 2).put((byte) (level - '0')));
        }
    }
}
