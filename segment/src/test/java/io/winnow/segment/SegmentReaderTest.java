package io.winnow.segment;

import static io.winnow.segment.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.PageLocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

class SegmentReaderTest {
    private static final Column ID = Column.of(1, "id", DataType.INT);
    private static final Column TAGS = new Column(2, "tags", DataType.INT, true, 0, null);

    @TempDir
    Path directory;

    @Test
    void rowGroupsAndPagesWithoutAWantedRowAreNotRead() throws IOException {
        List<Column> columns = List.of(ID, TAGS);
        List<List<Object>> rows =
                IntStream.range(0, 50_000).mapToObj(i -> row(i, List.of(i, -i))).toList();
        Path file = Rows.write(directory.resolve("file"), columns, rows, 45_000).path();
        byte[] bytes = Files.readAllBytes(file);
        for (int column = 0; column < 2; column++) {
            PageLocation middle = FileAudit.pages(file, 0, column).get(1);
            bytes[(int) middle.getOffset() + middle.getCompressed_page_size() - 1] ^= 1;
            bytes[(int) FileAudit.pages(file, 1, column).get(0).getOffset()] = -1;
        }
        Files.write(file, bytes);
        RoaringBitmap wanted = RoaringBitmap.bitmapOf(0, 19_999, 40_000, 44_999);

        Rows.assertSame(Rows.read(file, columns, wanted), Rows.select(rows, wanted));
        for (int docId : new int[] {20_000, 45_000}) {
            assertThatThrownBy(() -> Rows.read(file, columns, RoaringBitmap.bitmapOf(docId)))
                    .isInstanceOf(DamagedSegmentException.class);
        }
    }

    @Test
    void cursorsAreIndependentAndKnowTheirDocIds() throws IOException {
        try (SegmentReader reader = open(List.of(ID), List.of(row(10), row(11), row(12)))) {
            RowCursor sparse = reader.read(List.of(TAGS, ID), RoaringBitmap.bitmapOf(2));
            RowCursor bare = reader.read(List.of(), null);

            assertThat(sparse.next() && bare.next()).isTrue();
            assertThat(List.of(sparse.docId(), bare.docId())).containsExactly(2, 0);
            assertThat(sparse.row()).containsExactly(null, 12).isNotSameAs(sparse.row());
            assertThat(sparse.next()).isFalse();
            assertThatThrownBy(() -> sparse.get(1)).isInstanceOf(IllegalStateException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, -1})
    void aDocIdPastTheEndIsRefused(int docId) throws IOException {
        try (SegmentReader reader = open(List.of(ID), List.of(row(10)))) {
            assertThatThrownBy(() -> reader.read(List.of(ID), RoaringBitmap.bitmapOf(0, docId)))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("past the end");
        }
    }

    @Test
    void rangesSpanRowGroupsAndHonourInitialValues() throws IOException {
        Column time = Column.of(2, "time", DataType.TIMESTAMP);
        Column nulls = new Column(3, "nulls", DataType.LONG, false, 0, 9L);
        Instant early = Instant.parse("1969-12-31T23:59:59.999999Z");
        Instant late = Instant.parse("2030-01-01T00:00:00Z");
        List<List<Object>> rows = List.of(row(5, late, null), row(null, null, null), row(-7, early, null));

        try (SegmentReader reader = open(List.of(ID, time, nulls), rows)) {
            assertThat(reader.range(ID)).contains(new ValueRange(-7, 5));
            assertThat(reader.range(time)).contains(new ValueRange(early, late));
            assertThat(reader.range(nulls)).isEmpty();
            assertThat(reader.range(Column.of(4, "added", DataType.LONG))).isEmpty();
            assertThat(reader.range(new Column(4, "added", DataType.LONG, false, 0, 3L)))
                    .contains(new ValueRange(3L, 3L));
            assertThatThrownBy(() -> reader.range(TAGS)).isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void aFieldOfAnotherTypeIsNeverReinterpreted() throws IOException {
        List<Column> stored = List.of(Column.of(1, "a", DataType.LONG), Column.of(2, "b", DataType.BIG_DECIMAL));
        List<Column> wrong = List.of(
                Column.of(1, "a", DataType.DOUBLE),
                Column.of(1, "a", DataType.TIMESTAMP),
                new Column(1, "a", DataType.LONG, true, 0, null),
                Column.of(2, "b", DataType.UUID),
                new Column(2, "b", DataType.BIG_DECIMAL, false, 1, null));

        try (SegmentReader reader = open(stored, List.of(row(1L, BigDecimal.ONE)))) {
            assertThat(wrong)
                    .allSatisfy(column -> assertThatThrownBy(
                                    () -> reader.read(List.of(column), null).next())
                            .isInstanceOf(DamagedSegmentException.class)
                            .hasMessageContaining("type of column " + column.name()));
        }
    }

    /** Each row gets a row group of its own. */
    private SegmentReader open(List<Column> columns, List<List<Object>> rows) throws IOException {
        return SegmentReader.open(
                Rows.write(directory.resolve("file"), columns, rows, 1).path());
    }
}
