package io.winnow.segment;

import static io.winnow.segment.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.winnow.segment.file.GroupSize;
import io.winnow.spi.data.Codec;
import io.winnow.spi.data.Column;
import io.winnow.spi.data.DataType;
import io.winnow.spi.execute.OutputLimits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that are read and merged under another codec, or after their columns changed. */
class RewrittenLayoutTest {
    private static final int ROWS = 3_000;
    private static final Column TEXT = Column.of(1, "text", DataType.STRING);
    private static final List<Column> BEFORE = List.of(
            TEXT,
            Column.of(2, "count", DataType.INT),
            new Column(3, "weights", DataType.FLOAT, true, 0, null),
            Column.of(4, "secret", DataType.STRING));
    private static final List<Column> AFTER = List.of(
            TEXT,
            Column.of(2, "count", DataType.LONG),
            new Column(3, "weights", DataType.DOUBLE, true, 0, null),
            new Column(5, "secret", DataType.STRING, false, 0, "new"));
    private static final List<List<Object>> STORED = IntStream.range(0, ROWS)
            .mapToObj(i -> row("row " + i * i, i % 9 == 0 ? null : i - 7, row(0.1f, null, -0.0f), "old value"))
            .toList();

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "zstd, zstd, true",
        "zstd:9, zstd:9, true",
        "lz4, lz4, true",
        "zstd, zstd:9, false",
        "zstd:9, zstd, false",
        "zstd:9, zstd:12, false",
        "zstd, snappy, false",
        "gzip, uncompressed, false"
    })
    void pagesAreCopiedOnlyUnderTheSameCodecAndLevel(String from, String to, boolean copied) throws IOException {
        Merge.Result result = merge(write(from), BEFORE, to);

        assertThat(result.copiedRows()).isEqualTo(copied ? ROWS : 0);
        assertThat(result.outputs().get(0).path())
                .hasSameBinaryContentAs(write(to).path());
    }

    @Test
    void theLevelReachesTheCompressor() throws IOException {
        assertThat(write("zstd:19").bytes()).isLessThan(write("zstd:1").bytes());
    }

    @Test
    void aCopiedGroupLosesItsDroppedColumnAndWidensTheOthers() throws IOException {
        SegmentFile input = write("uncompressed");
        List<List<Object>> expected = STORED.stream()
                .map(row ->
                        row(row.get(0), Rows.widened(row.get(1), AFTER.get(1)), row((double) 0.1f, null, -0.0), "new"))
                .toList();

        Merge.Result result = merge(input, AFTER, "uncompressed");

        Rows.assertSame(Rows.read(input.path(), AFTER, null), expected);
        assertThat(result.copiedRows()).isEqualTo(ROWS);
        FileAudit.check(result.outputs(), AFTER, Codec.parse("uncompressed"), OutputLimits.NONE, expected);
        assertThat(input.path()).content(StandardCharsets.ISO_8859_1).contains("old value");
        assertThat(result.outputs().get(0).path())
                .content(StandardCharsets.ISO_8859_1)
                .doesNotContain("old value");
    }

    @Test
    void theRangeOfAWidenedColumnHasTheWiderType() throws IOException {
        try (SegmentReader reader = SegmentReader.open(write("zstd").path())) {
            assertThat(reader.range(AFTER.get(1))).contains(new ValueRange(-6L, ROWS - 8L));
        }
    }

    @ParameterizedTest
    @CsvSource({"LONG, INT", "DOUBLE, FLOAT", "INT, DOUBLE", "FLOAT, LONG", "INT, TIMESTAMP"})
    void noOtherTypeIsTakenForAWidenedOne(DataType stored, DataType wanted) throws IOException {
        Path file = Rows.write(
                        directory.resolve("other"), List.of(Column.of(1, "n", stored)), List.of(row((Object) null)))
                .path();

        assertThatThrownBy(() -> Rows.read(file, List.of(Column.of(1, "n", wanted)), null))
                .isInstanceOf(DamagedSegmentException.class)
                .hasMessageContaining("does not have the type of column n");
    }

    private SegmentFile write(String codec) throws IOException {
        return Rows.write(directory, BEFORE, Codec.parse(codec), STORED, ROWS);
    }

    private Merge.Result merge(SegmentFile input, List<Column> columns, String codec) throws IOException {
        return Merge.run(
                List.of(new MergeInput(input.path(), Rows.all(ROWS))),
                columns,
                new OutputShape(Codec.parse(codec), OutputLimits.NONE, new GroupSize(ROWS, 1 << 20)),
                directory,
                fraction -> {},
                MergeHost.withThreads(1));
    }
}
