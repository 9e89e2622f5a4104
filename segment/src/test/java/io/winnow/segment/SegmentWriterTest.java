package io.winnow.segment;

import static io.winnow.segment.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.segment.file.GroupSize;
import io.winnow.segment.io.ParquetFiles;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.execute.OutputLimits;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SegmentWriterTest {
    private static final List<Column> COLUMNS =
            List.of(Column.of(1, "id", DataType.INT), Column.of(2, "text", DataType.STRING));

    @TempDir
    Path directory;

    @Test
    void everyTypeIsStoredAsDocumented() throws IOException {
        List<Column> columns = RandomData.everyColumn();
        List<List<Object>> rows = new RandomData(2).rows(columns, 300);

        SegmentFile segment = Rows.write(directory.resolve("all"), columns, rows, 128);

        FileAudit.check(List.of(segment), columns, OutputLimits.NONE, rows);
        assertThat(Crc.of(segment.path())).isEqualTo(segment.crc());
        try (ParquetFileReader reader = ParquetFiles.open(segment.path())) {
            // parquet-java prints the classic column order of floats, because its own default is a newer one.
            String schema =
                    reader.getFileMetaData().getSchema().toString().replace(" columnorder(TYPE_DEFINED_ORDER)", "");
            assertThat(schema).isEqualTo(ParquetJavaWriter.schema(columns).toString());
            assertThat(reader.getRowGroups()).hasSize(3).allSatisfy(group -> {
                assertThat(group.getColumns().get(0).getStatistics().isEmpty()).isFalse();
                assertThat(reader.readColumnIndex(group.getColumns().get(0))).isNotNull();
            });
        }
    }

    @Test
    void theEndsOfEachRangeAreKept() throws IOException {
        List<Column> columns = List.of(
                Column.of(1, "time", DataType.TIMESTAMP),
                new Column(2, "amount", DataType.BIG_DECIMAL, false, 2, null));
        BigDecimal largest = new BigDecimal("9".repeat(36) + ".99");
        List<List<Object>> rows = List.of(
                row(Instant.EPOCH.plus(Long.MIN_VALUE, ChronoUnit.MICROS), largest.negate()),
                row(Instant.EPOCH.plus(Long.MAX_VALUE, ChronoUnit.MICROS), largest),
                row(Instant.EPOCH.minusNanos(1000), new BigDecimal("-0.01")));

        SegmentFile segment = Rows.write(directory.resolve("ends"), columns, rows);

        FileAudit.check(List.of(segment), columns, OutputLimits.NONE, rows);
        Rows.assertSame(Rows.read(segment.path(), columns, null), rows);
    }

    @Test
    void aNaNInOnePageRemovesTheBoundsOfTheWholeChunk() throws IOException {
        List<Column> columns = List.of(Column.of(1, "number", DataType.DOUBLE));
        List<List<Object>> rows = new ArrayList<>(Collections.nCopies(45_000, row(1.5)));
        rows.set(30_000, row(Double.NaN));

        SegmentFile segment = Rows.write(directory.resolve("nan"), columns, rows);

        assertThat(FileAudit.pages(segment.path(), 0, 0)).hasSize(3);
        FileAudit.check(List.of(segment), columns, OutputLimits.NONE, rows);
    }

    @Test
    void aValueThatWouldBeAlteredIsRefusedAndLeavesNoPartOfItsRow() throws IOException {
        List<Column> columns = List.of(
                COLUMNS.get(0),
                COLUMNS.get(1),
                Column.of(3, "time", DataType.TIMESTAMP),
                new Column(4, "amount", DataType.BIG_DECIMAL, false, 2, null),
                new Column(5, "tags", DataType.INT, true, 0, null));
        List<List<Object>> refused = List.of(
                row(1),
                row(1, 2, null, null, null),
                row(1, "half \ud83d", null, null, null),
                row(1, "\ude00 half", null, null, null),
                row(1, "a", Instant.ofEpochSecond(0, 1), null, null),
                row(1, "a", Instant.parse("+999999-01-01T00:00:00Z"), null, null),
                row(1, "a", null, new BigDecimal("0.001"), null),
                row(1, "a", null, BigDecimal.TEN.pow(36), null),
                row(1, "a", null, null, 3),
                row(1, "a", null, null, List.of(1, 2L)));
        List<Object> good = row(2, "😀", null, null, List.of(1));

        try (SegmentWriter writer = SegmentWriter.create(directory.resolve("file"), columns)) {
            assertThat(refused)
                    .allSatisfy(row -> assertThatThrownBy(() -> writer.write(row.toArray()))
                            .isInstanceOf(IllegalArgumentException.class));
            writer.write(good.toArray());
            FileAudit.check(List.of(writer.finish()), columns, OutputLimits.NONE, List.of(good));
        }
    }

    @Test
    void flushingFreesTheBufferAndClosingWithoutFinishDeletesTheFile() throws IOException {
        try (SegmentWriter writer = SegmentWriter.create(directory.resolve("file"), COLUMNS)) {
            writer.write(new Object[] {1, "x".repeat(1000)});
            assertThat(writer.bufferedBytes()).isGreaterThan(1000);
            writer.flushRowGroup();
            assertThat(writer.bufferedBytes()).isZero();
            assertThat(writer.rows()).isEqualTo(1);
            assertThat(directory).isNotEmptyDirectory();
        }
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void aStreamWithoutRowsIsAValidFileAndStaysOpen() throws IOException {
        Path file = directory.resolve("export");
        try (OutputStream out = Files.newOutputStream(file)) {
            try (ParquetStreamWriter writer = ParquetStreamWriter.to(out, COLUMNS)) {
                writer.finish();
            }
            assertThat(Oracle.read(file, COLUMNS)).isEmpty();
            assertThat(Rows.read(file, COLUMNS, null)).isEmpty();
            long size = Files.size(file);
            out.write(0);
            assertThat(file).hasSize(size + 1);
        }
    }

    @Test
    void aStreamGetsFullRowGroupsAtOnceButNoFooterWithoutFinish() throws IOException {
        Path file = directory.resolve("export");
        try (OutputStream out = Files.newOutputStream(file);
                ParquetStreamWriter writer = ParquetStreamWriter.to(out, COLUMNS)) {
            for (int i = 0; i < GroupSize.DEFAULT.rows(); i++) {
                writer.write(new Object[] {1, null});
            }
            assertThat(file).isNotEmptyFile();
        }
        assertThatThrownBy(() -> ParquetFiles.open(file)).isInstanceOf(IOException.class);
    }
}
