package io.winnow.segment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.xerial.snappy.Snappy;

/** Writes inputs with parquet-java's column writer, in encodings and codecs that Winnow does not write itself. */
record ParquetJavaWriter(ParquetProperties properties, CompressionCodecName codec, int groupRows) {
    static final List<CompressionCodecName> CODECS = List.of(
            CompressionCodecName.UNCOMPRESSED,
            CompressionCodecName.SNAPPY,
            CompressionCodecName.GZIP,
            CompressionCodecName.ZSTD,
            CompressionCodecName.LZ4_RAW);

    static ParquetJavaWriter random(RandomData random) {
        ParquetProperties properties = ParquetProperties.builder()
                .withWriterVersion(ParquetProperties.WriterVersion.values()[random.below(2)])
                .withDictionaryEncoding(random.below(3) > 0)
                .withByteStreamSplitEncoding(random.below(3) == 0)
                .withDictionaryPageSize(random.oneOf(300, 4000))
                .withPageSize(8192)
                .withPageRowCountLimit(random.oneOf(17, 100, 1000))
                .withMinRowCountForPageSizeCheck(5)
                .build();
        return new ParquetJavaWriter(properties, CODECS.get(random.below(CODECS.size())), random.oneOf(130, 5000));
    }

    /** The format as its documentation states it, in parquet-java's notation. */
    static MessageType schema(List<Column> columns) {
        StringBuilder text = new StringBuilder("message table {\n");
        for (Column column : columns) {
            String field = switch (column.type()) {
                case INT -> "int32 %s";
                case LONG -> "int64 %s";
                case FLOAT -> "float %s";
                case DOUBLE -> "double %s";
                case BOOLEAN -> "boolean %s";
                case TIMESTAMP -> "int64 %s (TIMESTAMP(MICROS,true))";
                case STRING, JSON -> "binary %s (STRING)";
                case BYTES -> "binary %s";
                case UUID -> "fixed_len_byte_array(16) %s (UUID)";
                case BIG_DECIMAL -> "fixed_len_byte_array(16) %s (DECIMAL(38," + column.scale() + "))";
            };
            text.append(
                    column.multiValue()
                            ? "optional group %s (LIST) = %s { repeated group list { optional %s = %s; } }\n"
                                    .formatted(
                                            column.name(),
                                            column.id(),
                                            field.formatted("element"),
                                            column.id() + 1_000_000)
                            : "optional %s = %s;\n".formatted(field.formatted(column.name()), column.id()));
        }
        return MessageTypeParser.parseMessageType(text + "}");
    }

    Path write(Path file, List<Column> columns, List<List<Object>> rows) throws IOException {
        MessageType schema = schema(columns);
        ParquetFileWriter writer = new ParquetFileWriter(
                new LocalOutputFile(file), schema, ParquetFileWriter.Mode.CREATE, 1 << 20, 0, 64, 64, true);
        writer.start();
        for (int from = 0; from < rows.size(); from += groupRows) {
            List<List<Object>> group = rows.subList(from, Math.min(rows.size(), from + groupRows));
            ColumnChunkPageWriteStore pages = new ColumnChunkPageWriteStore(
                    new Compressor(codec), schema, new HeapByteBufferAllocator(), 64, true);
            ColumnWriteStore store = properties.newColumnWriteStore(schema, pages);
            List<ColumnWriter> writers =
                    schema.getColumns().stream().map(store::getColumnWriter).toList();
            for (List<Object> row : group) {
                for (int i = 0; i < columns.size(); i++) {
                    writeCell(writers.get(i), columns.get(i), row.get(i));
                }
                store.endRecord();
            }
            writer.startBlock(group.size());
            store.flush();
            pages.flushToFileWriter(writer);
            writer.endBlock();
        }
        writer.end(Map.of());
        return file;
    }

    private static void writeCell(ColumnWriter writer, Column column, Object cell) {
        if (cell == null) {
            writer.writeNull(0, 0);
        } else if (!(cell instanceof List<?> list)) {
            writeValue(writer, column, cell, 0, 1);
        } else if (list.isEmpty()) {
            writer.writeNull(0, 1);
        } else {
            for (int i = 0; i < list.size(); i++) {
                if (list.get(i) == null) {
                    writer.writeNull(Math.min(i, 1), 2);
                } else {
                    writeValue(writer, column, list.get(i), Math.min(i, 1), 3);
                }
            }
        }
    }

    private static void writeValue(ColumnWriter writer, Column column, Object value, int repetition, int definition) {
        switch (column.type()) {
            case INT -> writer.write((int) value, repetition, definition);
            case LONG -> writer.write((long) value, repetition, definition);
            case FLOAT -> writer.write((float) value, repetition, definition);
            case DOUBLE -> writer.write((double) value, repetition, definition);
            case BOOLEAN -> writer.write((boolean) value, repetition, definition);
            case TIMESTAMP -> writer.write(micros((Instant) value), repetition, definition);
            default -> writer.write(Binary.fromConstantByteArray(binary(value)), repetition, definition);
        }
    }

    static long micros(Instant instant) {
        return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
    }

    static byte[] binary(Object value) {
        if (value instanceof String text) {
            return text.getBytes(UTF_8);
        }
        if (value instanceof UUID uuid) {
            return HexFormat.of().parseHex(uuid.toString().replace("-", ""));
        }
        if (value instanceof BigDecimal decimal) {
            BigInteger unscaled = decimal.unscaledValue();
            return ByteBuffer.allocate(16)
                    .putLong(unscaled.shiftRight(64).longValue())
                    .putLong(unscaled.longValue())
                    .array();
        }
        return ((Bytes) value).toByteArray();
    }

    /** A codec that it does not know gets the bytes as they are. */
    private record Compressor(CompressionCodecName codec) implements BytesInputCompressor {
        @Override
        public BytesInput compress(BytesInput input) throws IOException {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            try (OutputStream sink = codec == CompressionCodecName.GZIP ? new GZIPOutputStream(out) : out) {
                input.writeAllTo(sink);
            }
            byte[] bytes = out.toByteArray();
            return BytesInput.from(
                    switch (codec) {
                        case SNAPPY -> Snappy.compress(bytes);
                        case ZSTD -> Zstd.compress(bytes);
                        case LZ4_RAW ->
                            LZ4Factory.safeInstance().fastCompressor().compress(bytes);
                        default -> bytes;
                    });
        }

        @Override
        public CompressionCodecName getCodecName() {
            return codec;
        }

        @Override
        public void release() {}
    }
}
