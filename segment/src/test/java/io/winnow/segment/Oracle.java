package io.winnow.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.segment.io.ParquetFiles;
import io.winnow.spi.data.Bytes;
import io.winnow.spi.data.Column;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.schema.MessageType;

/** Reads a file with parquet-java's column reader, sharing no decoding with the code under test. */
final class Oracle {
    private Oracle() {}

    /** The file must have exactly these columns, in this order. */
    static List<List<Object>> read(Path file, List<Column> columns) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (ParquetFileReader reader = ParquetFiles.open(file)) {
            MessageType schema = reader.getFileMetaData().getSchema();
            for (PageReadStore group = reader.readNextRowGroup(); group != null; group = reader.readNextRowGroup()) {
                ColumnReadStoreImpl store = new ColumnReadStoreImpl(
                        group,
                        new DummyRecordConverter(schema).getRootConverter(),
                        schema,
                        reader.getFileMetaData().getCreatedBy());
                List<List<Object>> cells = new ArrayList<>();
                for (ColumnDescriptor descriptor : schema.getColumns()) {
                    long entries = group.getPageReader(descriptor).getTotalValueCount();
                    cells.add(cells(store.getColumnReader(descriptor), entries, columns.get(cells.size())));
                    assertThat(cells.get(cells.size() - 1).size()).isEqualTo(group.getRowCount());
                }
                IntStream.range(0, (int) group.getRowCount())
                        .forEach(row -> rows.add(
                                cells.stream().map(column -> column.get(row)).toList()));
            }
        }
        return rows;
    }

    static List<List<Object>> read(List<SegmentFile> files, List<Column> columns) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        for (SegmentFile file : files) {
            rows.addAll(read(file.path(), columns));
        }
        return rows;
    }

    private static List<Object> cells(ColumnReader reader, long entries, Column column) {
        List<Object> cells = new ArrayList<>();
        List<Object> list = new ArrayList<>();
        for (long entry = 0; entry < entries; entry++, reader.consume()) {
            int level = reader.getCurrentDefinitionLevel();
            Object value = level == reader.getDescriptor().getMaxDefinitionLevel() ? value(reader, column) : null;
            if (!column.multiValue()) {
                cells.add(value);
                continue;
            }
            if (reader.getCurrentRepetitionLevel() == 0) {
                list = new ArrayList<>();
                cells.add(level == 0 ? null : list);
            }
            if (level >= 2) {
                list.add(value);
            }
        }
        return cells;
    }

    private static Object value(ColumnReader reader, Column column) {
        return switch (column.type()) {
            case INT -> reader.getInteger();
            case LONG -> reader.getLong();
            case FLOAT -> reader.getFloat();
            case DOUBLE -> reader.getDouble();
            case BOOLEAN -> reader.getBoolean();
            case TIMESTAMP -> Instant.EPOCH.plus(reader.getLong(), ChronoUnit.MICROS);
            case STRING, JSON -> reader.getBinary().toStringUsingUTF8();
            case BYTES -> Bytes.copyOf(reader.getBinary().getBytes());
            case UUID -> {
                ByteBuffer bytes = ByteBuffer.wrap(reader.getBinary().getBytes());
                yield new UUID(bytes.getLong(), bytes.getLong());
            }
            case BIG_DECIMAL -> new BigDecimal(new BigInteger(reader.getBinary().getBytes()), column.scale());
        };
    }
}
