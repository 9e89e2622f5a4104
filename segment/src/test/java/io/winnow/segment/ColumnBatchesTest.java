package io.winnow.segment;

import static io.winnow.segment.Rows.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.segment.column.ScalarRun;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.PageLocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

class ColumnBatchesTest {
    private static final Column TEXT = Column.of(1, "text", DataType.STRING);
    private static final List<Column> STORED =
            List.of(TEXT, Column.of(2, "count", DataType.INT), Column.of(3, "ratio", DataType.DOUBLE));
    private static final List<Column> READ = List.of(
            TEXT,
            Column.of(2, "count", DataType.LONG),
            Column.of(3, "ratio", DataType.DOUBLE),
            new Column(4, "added", DataType.LONG, false, 0, 9L),
            Column.of(5, "absent", DataType.STRING));

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void batchesHoldWhatACursorReads(int seed) throws IOException {
        RandomData random = new RandomData(seed);
        int count = seed % 3 == 0 ? 25_000 : 900;
        Path file = Rows.write(directory.resolve("file"), STORED, random.rows(STORED, count), count * 9 / 10 / seed * 3)
                .path();
        RoaringBitmap visited = new RoaringBitmap();
        List<List<Object>> rows = new ArrayList<>();

        try (ColumnBatches batches = ColumnBatches.open(file, READ)) {
            for (int from = 0; from < batches.rowsInFile(); from += random.oneOf(0, 0, 1, count / 5)) {
                int size = batches.read(from, Math.min(count, from + random.oneOf(1, 70, count / 3)));
                for (int i = 0; i < size; i++, from++) {
                    visited.add(from);
                    rows.add(values(batches, i));
                }
            }
            batches.finish();
        }

        Rows.assertSame(rows, Rows.read(file, READ, visited));
    }

    @Test
    void damageAndMisuseAreToldApart() throws IOException {
        Path file = Rows.write(directory.resolve("file"), List.of(TEXT), List.of(row("a"), row("b"), row("c")), 1)
                .path();
        byte[] bytes = Files.readAllBytes(file);
        PageLocation last = FileAudit.pages(file, 2, 0).get(0);
        bytes[(int) last.getOffset() + last.getCompressed_page_size() - 1] ^= 1;
        Files.write(file, bytes);

        try (ColumnBatches batches = ColumnBatches.open(file, List.of(TEXT))) {
            batches.read(1, 3);
            assertThatThrownBy(() -> batches.read(0, 3)).isInstanceOf(IllegalArgumentException.class);
            assertThatThrownBy(() -> batches.read(2, 4)).isInstanceOf(IllegalArgumentException.class);
            assertThatThrownBy(() -> batches.read(2, 3)).isInstanceOf(DamagedSegmentException.class);
        }
        assertThatThrownBy(() -> ColumnBatches.open(file, List.of(new Column(1, "l", DataType.INT, true, 0, null))))
                .hasMessage("l is a list");
    }

    private static List<Object> values(ColumnBatches batches, int row) {
        return IntStream.range(0, READ.size())
                .mapToObj(column -> value(batches.column(column), row))
                .toList();
    }

    private static Object value(ScalarRun run, int row) {
        if (run.isNull(row)) {
            return null;
        }
        return switch (run.leaf().column().type()) {
            case LONG -> run.integer(row);
            case DOUBLE -> run.floatingPoint(row);
            default -> new String(run.data(), run.start(row), run.end(row) - run.start(row), UTF_8);
        };
    }
}
