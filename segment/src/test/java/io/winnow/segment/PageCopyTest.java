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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

/** Merges that are large enough to copy pages and to be shared among threads. */
class PageCopyTest {
    private static final Codec UNCOMPRESSED = Codec.parse("uncompressed");
    private static final int COUNT = 70_000;
    private static final int DEAD = 25_000;
    private static final List<Column> COLUMNS = List.of(
            Column.of(1, "text", DataType.STRING),
            Column.of(2, "number", DataType.DOUBLE),
            new Column(3, "list", DataType.INT, true, 0, null),
            Column.of(4, "kind", DataType.STRING));
    private static final List<List<Object>> ROWS =
            IntStream.range(0, COUNT).mapToObj(PageCopyTest::rowAt).toList();

    @TempDir
    static Path inputs;

    private static Path own;
    private static Path foreign;

    @TempDir
    Path out;

    /** The dead row holds the largest value of both strings. The pages after it have a NaN, and a bound that is cut. */
    private static List<Object> rowAt(int i) {
        if (i == DEAD) {
            return row("~erased", 1.0, null, "~erased");
        }
        return row(
                i == 45_000 ? "z".repeat(200) : i % 11 == 0 ? null : "t" + i,
                i == 47_000 ? Double.NaN : i * 0.5,
                i % 13 == 0 ? List.of() : i % 7 == 0 ? row(i, null) : row(-i),
                "kind" + i % 3);
    }

    @BeforeAll
    static void writeInputs() throws IOException {
        own = Rows.write(inputs, COLUMNS, UNCOMPRESSED, ROWS, COUNT).path();
        foreign = writeForeign(inputs.resolve("foreign"), COLUMNS, ROWS, 15_000);
    }

    @ParameterizedTest
    @CsvSource({"true, 4", "false, 7"})
    void wholePagesAreCopiedAndADeadRowLeavesNoTrace(boolean byWinnow, int pages) throws IOException {
        MergeInput input = withoutTheDeadRow(byWinnow ? own : foreign);

        Merge.Result result = merge(input, COLUMNS, shape(OutputLimits.NONE, GroupSize.DEFAULT), 2);

        assertThat(result.copiedPages()).isGreaterThanOrEqualTo(pages);
        FileAudit.check(
                result.outputs(), COLUMNS, UNCOMPRESSED, OutputLimits.NONE, Rows.select(ROWS, input.validDocIds()));
        assertThat(Files.readString(result.outputs().get(0).path(), StandardCharsets.ISO_8859_1))
                .doesNotContain("erased");
    }

    @ParameterizedTest(name = "files of {0} rows and {1} bytes, groups of {2} bytes")
    @CsvSource({"52000, 9999999, 9999999", "99999, 1100000, 9999999", "99999, 9999999, 1000000"})
    void limitsMayCutAPageAndThreadsChangeNoByte(long rows, long bytes, long groupBytes) throws IOException {
        OutputShape shape = shape(new OutputLimits(rows, bytes), new GroupSize(COUNT, groupBytes));
        MergeInput input = withoutTheDeadRow(foreign);
        AtomicInteger asked = new AtomicInteger();
        MergeHost changing = new MergeHost(() -> 3 - asked.getAndIncrement() % 3, pages -> {});

        List<SegmentFile> alone = merge(input, COLUMNS, shape, 1).outputs();
        Merge.Result result = Merge.run(List.of(input), COLUMNS, shape, out, fraction -> {}, changing);
        List<SegmentFile> shared = result.outputs();

        assertThat(asked).hasValueGreaterThan(3);
        assertThat(shared.stream().map(SegmentFile::crc))
                .isEqualTo(alone.stream().map(SegmentFile::crc).toList());
        assertThat(result.copiedPages()).isPositive();
        FileAudit.check(shared, COLUMNS, shape.codec(), shape.limits(), Rows.select(ROWS, input.validDocIds()));
    }

    @Test
    void smallPagesAreJoinedAndAnotherCodecIsAppliedToEveryPage() throws IOException {
        List<Column> text = COLUMNS.subList(0, 1);
        List<List<Object>> rows = ROWS.stream().map(row -> row.subList(0, 1)).toList();
        MergeInput small = new MergeInput(writeForeign(out.resolve("small"), text, rows, 5_000), Rows.all(COUNT));

        Merge.Result joined = merge(small, text, shape(OutputLimits.NONE, GroupSize.DEFAULT), 1);
        Merge.Result recoded = merge(
                withoutTheDeadRow(foreign),
                text,
                new OutputShape(Codec.DEFAULT, OutputLimits.NONE, GroupSize.DEFAULT),
                1);

        assertThat(FileAudit.pages(joined.outputs().get(0).path(), 0, 0)).hasSize(4);
        assertThat(recoded.copiedPages()).isZero();
    }

    @Test
    void aPageThatFailsItsCrcIsNotCopiedByAnyThread() throws IOException {
        PageLocation page = FileAudit.pages(foreign, 0, 0).get(3);
        Path damaged = overwritten(page.getOffset() + page.getCompressed_page_size() - 1);

        assertThatThrownBy(() -> merge(
                        withoutTheDeadRow(damaged),
                        COLUMNS,
                        shape(new OutputLimits(30_000, 1 << 30), GroupSize.DEFAULT),
                        2))
                .isInstanceOf(DamagedSegmentException.class)
                .hasMessageContainingAll(damaged.toString(), "CRC", "text");
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void anIndexThatCannotBeReadIsDoneWithout() throws IOException {
        ColumnChunk chunk =
                FileAudit.footer(foreign).getRow_groups().get(0).getColumns().get(0);
        MergeInput input = withoutTheDeadRow(overwritten(chunk.getColumn_index_offset()));
        List<Column> text = COLUMNS.subList(0, 1);

        Merge.Result result = merge(input, text, shape(OutputLimits.NONE, GroupSize.DEFAULT), 1);

        assertThat(result.copiedPages()).isPositive();
        List<List<Object>> expected = Rows.select(ROWS, input.validDocIds()).stream()
                .map(row -> row.subList(0, 1))
                .toList();
        FileAudit.check(result.outputs(), text, UNCOMPRESSED, OutputLimits.NONE, expected);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.4, 1})
    void cancellingOnTwoThreadsLeavesNoOutput(double at) {
        RuntimeException cancelled = new CancellationException();
        Progress progress = fraction -> {
            if (fraction >= at) {
                throw cancelled;
            }
        };

        assertThatThrownBy(() -> Merge.run(
                        List.of(withoutTheDeadRow(own)),
                        COLUMNS,
                        shape(OutputLimits.NONE, new GroupSize(10_000, 1 << 20)),
                        out,
                        progress,
                        MergeHost.withThreads(2)))
                .isSameAs(cancelled);
        assertThat(out).isEmptyDirectory();
    }

    private static Path overwritten(long position) throws IOException {
        byte[] bytes = Files.readAllBytes(foreign);
        bytes[(int) position] = 0;
        return Files.write(inputs.resolve("damaged-" + position), bytes);
    }

    private static Path writeForeign(Path file, List<Column> columns, List<List<Object>> rows, int pageRows)
            throws IOException {
        ParquetProperties properties =
                ParquetProperties.builder().withPageRowCountLimit(pageRows).build();
        return new ParquetJavaWriter(properties, CompressionCodecName.UNCOMPRESSED, COUNT).write(file, columns, rows);
    }

    private static MergeInput withoutTheDeadRow(Path file) {
        RoaringBitmap valid = Rows.all(COUNT);
        valid.remove(DEAD);
        return new MergeInput(file, valid);
    }

    private static OutputShape shape(OutputLimits limits, GroupSize groupSize) {
        return new OutputShape(UNCOMPRESSED, limits, groupSize);
    }

    private Merge.Result merge(MergeInput input, List<Column> columns, OutputShape shape, int threads)
            throws IOException {
        return Merge.run(List.of(input), columns, shape, out, fraction -> {}, MergeHost.withThreads(threads));
    }
}
