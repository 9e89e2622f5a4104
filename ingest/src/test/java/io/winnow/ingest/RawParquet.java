package io.winnow.ingest;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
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

/** Builds a file of one leaf column and one page, in forms that no writer at hand produces. */
final class RawParquet {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    private RawParquet() {}

    /**
     * @param page as stored, in hex
     * @param path the schema from the top-level column down to the leaf
     */
    static byte[] file(int rows, int values, String page, SchemaElement... path) throws IOException {
        return file(rows, values, Encoding.PLAIN, CompressionCodec.UNCOMPRESSED, page.length() / 2, page, path);
    }

    static byte[] file(
            int rows,
            int values,
            Encoding encoding,
            CompressionCodec codec,
            int unpackedSize,
            String page,
            SchemaElement... path)
            throws IOException {
        byte[] body = HexFormat.of().parseHex(page);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(MAGIC);
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, unpackedSize, body.length)
                        .setData_page_header(new DataPageHeader(values, encoding, Encoding.RLE, Encoding.RLE)),
                out);
        out.write(body);
        int footerStart = out.size();
        long size = footerStart - MAGIC.length;
        List<String> names = Arrays.stream(path).map(SchemaElement::getName).toList();
        ColumnChunk chunk = new ColumnChunk(MAGIC.length)
                .setMeta_data(new ColumnMetaData(
                        path[path.length - 1].getType(),
                        List.of(encoding),
                        names,
                        codec,
                        values,
                        size,
                        size,
                        MAGIC.length));
        List<SchemaElement> schema = new ArrayList<>(List.of(path));
        schema.add(0, new SchemaElement("root").setNum_children(1));
        Util.writeFileMetaData(
                new FileMetaData(1, schema, rows, List.of(new RowGroup(List.of(chunk), size, rows))), out);
        out.write(littleEndian(out.size() - footerStart));
        out.write(MAGIC);
        return out.toByteArray();
    }

    /** Repetition or definition levels, each as a run of one. */
    static String levels(int... levels) {
        return ints(levels.length * 2)
                + Arrays.stream(levels).mapToObj("020%x"::formatted).collect(Collectors.joining());
    }

    static String ints(int... values) {
        return Arrays.stream(values)
                .mapToObj(value -> HexFormat.of().formatHex(littleEndian(value)))
                .collect(Collectors.joining());
    }

    private static byte[] littleEndian(int value) {
        return ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(value)
                .array();
    }
}
