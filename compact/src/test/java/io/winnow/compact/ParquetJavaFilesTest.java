package io.winnow.compact;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.GroupWriter;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kinds of file in {@link ParquetTestingTest} that DuckDB does not write. */
class ParquetJavaFilesTest extends Workbench {
    private static final int ROWS = 300;
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
            message m {
              required int64 id;
              optional boolean flag;
              optional int32 sparse;
              required double number;
              required binary text (STRING);
              required binary bytes;
              required int96 at;
              required binary varying (DECIMAL(9,2));
              required fixed_len_byte_array(3) fixed (DECIMAL(5,2));
              required int64 counted (DECIMAL(10,2));
              optional group old (LIST) { repeated int32 array; }
              optional group outer (MAP) {
                repeated group key_value {
                  required binary key (STRING);
                  optional group value (MAP) { repeated group key_value { required int32 key; optional boolean value; } }
                }
              }
            }""");

    @ParameterizedTest
    @CsvSource({
        "PARQUET_1_0, true, LZ4, PLAIN_DICTIONARY",
        "PARQUET_1_0, false, LZ4_RAW, BYTE_STREAM_SPLIT",
        "PARQUET_2_0, true, LZ4_RAW, RLE_DICTIONARY",
        "PARQUET_2_0, false, LZ4, DELTA_BYTE_ARRAY"
    })
    void aFileAndItsCopyGiveItsRowsTwiceInItsTypes(
            WriterVersion version, boolean dictionary, CompressionCodecName codec, String encoding) throws Exception {
        Path plain = write(home.resolve("plain"), ParquetProperties.builder(), CompressionCodecName.UNCOMPRESSED);
        Path file = write(
                in.resolve("a.parquet"),
                ParquetProperties.builder()
                        .withWriterVersion(version)
                        .withDictionaryEncoding(dictionary)
                        .withByteStreamSplitEncoding(!dictionary)
                        .withPageRowCountLimit(40)
                        .withMinRowCountForPageSizeCheck(5),
                codec);
        assertThat(query("SELECT encodings FROM parquet_metadata('" + file + "')"))
                .anyMatch(used -> used.contains(encoding));
        Files.write(in.resolve("b.parquet"), withDictionaryOffsetsOfZero(Files.readAllBytes(file)));

        compact(settings());

        List<String> once = query("FROM read_parquet('" + plain + "')");
        assertThat(query(output()))
                .hasSize(2 * ROWS)
                .isEqualTo(Stream.concat(once.stream(), once.stream()).toList());
        assertThat(schema(out.resolve("part-00000.parquet"))).isEqualTo(schema(file));
    }

    private static Group row(int i) {
        Group row = new SimpleGroup(SCHEMA)
                .append("id", (long) i * i)
                .append("number", i % 7 == 0 ? Double.NaN : i % 5 / 3.0)
                .append("text", "prefix " + i % 9)
                .append("bytes", Binary.fromConstantByteArray(new byte[] {0, (byte) i}))
                .append("at", new NanoTime(2_450_000 + i % 3, i * 1_000L))
                .append(
                        "varying",
                        Binary.fromConstantByteArray(
                                BigInteger.valueOf(i * 7L - 200).toByteArray()))
                .append("fixed", Binary.fromConstantByteArray(new byte[] {-1, 0, (byte) i}))
                .append("counted", i - 100L);
        if (i % 3 > 0) {
            row.append("flag", i % 11 > 0);
            Group list = row.addGroup("old");
            for (int item = 0; item < i % 4; item++) {
                list.append("array", item);
            }
            Group inner = row.addGroup("outer")
                    .addGroup("key_value")
                    .append("key", "k" + i)
                    .addGroup("value");
            inner.addGroup("key_value").append("key", i).append("value", i % 2 == 0);
            inner.addGroup("key_value").append("key", -i);
        }
        // Whole pages of nulls come first.
        return i < 200 ? row : row.append("sparse", i);
    }

    private static Path write(Path file, ParquetProperties.Builder properties, CompressionCodecName codec)
            throws IOException {
        ColumnChunkPageWriteStore pages =
                new ColumnChunkPageWriteStore(new Lz4(codec), SCHEMA, new HeapByteBufferAllocator(), 64, true);
        ColumnWriteStore columns = properties.build().newColumnWriteStore(SCHEMA, pages);
        RecordConsumer records = new ColumnIOFactory().getColumnIO(SCHEMA).getRecordWriter(columns);
        for (int i = 0; i < ROWS; i++) {
            new GroupWriter(records, SCHEMA).write(row(i));
        }
        records.flush();
        ParquetFileWriter writer = new ParquetFileWriter(
                new LocalOutputFile(file), SCHEMA, ParquetFileWriter.Mode.CREATE, 1 << 20, 0, 64, 64, true);
        writer.start();
        writer.startBlock(ROWS);
        columns.flush();
        pages.flushToFileWriter(writer);
        writer.endBlock();
        writer.end(Map.of());
        return file;
    }

    /** Some writers state this offset as 0, and let the data's offset point at the chunk's first page of any kind. */
    private static byte[] withDictionaryOffsetsOfZero(byte[] file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        int start = file.length - 8 - bytes.getInt(file.length - 8);
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(file, start, file.length - start));
        footer.getRow_groups().get(0).getColumns().stream()
                .map(chunk -> chunk.getMeta_data())
                .forEach(meta -> meta.setData_page_offset(
                                meta.isSetDictionary_page_offset()
                                        ? meta.getDictionary_page_offset()
                                        : meta.getData_page_offset())
                        .setDictionary_page_offset(0));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(file, 0, start);
        Util.writeFileMetaData(footer, out);
        out.write(bytes.putInt(file.length - 8, out.size() - start).array(), file.length - 8, 8);
        return out.toByteArray();
    }

    /** Hadoop's kind puts two sizes before the block. */
    private record Lz4(CompressionCodecName codec) implements BytesInputCompressor {
        @Override
        public BytesInput compress(BytesInput input) throws IOException {
            if (codec == CompressionCodecName.UNCOMPRESSED) {
                return input;
            }
            ByteArrayOutputStream page = new ByteArrayOutputStream();
            input.writeAllTo(page);
            byte[] block = LZ4Factory.safeInstance().fastCompressor().compress(page.toByteArray());
            ByteBuffer sizes = ByteBuffer.allocate(8).putInt(page.size()).putInt(block.length);
            return codec == CompressionCodecName.LZ4
                    ? BytesInput.concat(BytesInput.from(sizes.array()), BytesInput.from(block))
                    : BytesInput.from(block);
        }

        @Override
        public CompressionCodecName getCodecName() {
            return codec;
        }

        @Override
        public void release() {}
    }
}
