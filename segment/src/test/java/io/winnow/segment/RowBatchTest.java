package io.winnow.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roaringbitmap.RoaringBitmap;

class RowBatchTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"1,22,40", "2,22,700", "3,22,700", "4,2,45000", "5,1,45000"})
    void givesTheBytesOfSingleRows(long seed, int width, int count) throws IOException {
        RandomData random = new RandomData(seed);
        List<Column> columns = width == 22 ? RandomData.everyColumn() : random.columns(width);
        List<List<Object>> rows = random.rows(columns, count);
        RowBatch.Maker batches = new RowBatch.Maker(columns);
        List<List<Object>> written = new ArrayList<>();
        try (SegmentWriter writer = SegmentWriter.create(directory.resolve("batches"), columns)) {
            for (int from = 0; from < count; ) {
                List<List<Object>> some = rows.subList(from, Math.min(count, from + random.oneOf(0, 1, 30, count / 3)));
                int[] picked = IntStream.range(0, some.size())
                        .filter(row -> random.below(4) > 0)
                        .toArray();
                writer.write(batches.of(some.stream().map(List::toArray).toList()), picked);
                IntStream.of(picked).mapToObj(some::get).forEach(written::add);
                from += some.size();
            }
            assertThat(writer.finish().path())
                    .hasSameBinaryContentAs(Rows.write(directory.resolve("rows"), columns, written)
                            .path());
        }
    }

    @Test
    void goesOnInTheNextRowGroup() throws IOException {
        List<Column> columns = List.of(Column.of(1, "n", DataType.INT));
        int[] all = IntStream.range(0, 1_000).toArray();
        RowBatch batch = new RowBatch.Maker(columns)
                .of(IntStream.of(all).mapToObj(n -> new Object[] {n}).toList());
        Path file = directory.resolve("long");
        try (SegmentWriter writer = SegmentWriter.create(file, columns)) {
            for (int round = 0; round < 1_049; round++) {
                writer.write(batch, all);
            }
            assertThat(writer.finish().rows()).isEqualTo(1_049_000);
        }
        assertThat(Rows.read(file, columns, RoaringBitmap.bitmapOf(1_048_575, 1_048_576, 1_048_999)))
                .containsExactly(Rows.row(575), Rows.row(576), Rows.row(999));
    }

    @Test
    void refusesWhatItsColumnsCannotHold() {
        RowBatch.Maker batches = new RowBatch.Maker(List.of(Column.of(1, "name", DataType.STRING)));
        for (Object[] row : new Object[][] {{}, {"a", "b"}, {1}, {"a\uD83D"}, {"\uDE00a"}, {"\uD83D\uDE00\uDE00"}}) {
            assertThatIllegalArgumentException().isThrownBy(() -> batches.of(Collections.singletonList(row)));
        }
    }
}
